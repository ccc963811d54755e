// Carries every game's unsent entries to the server, and its news back, one request at a time.
/** @import { Games } from "./games.js" */
/** @import { Batch, Replica } from "./replica.js" */

const RETRY_STEP = 500;
const LONGEST_RETRY = 3000;

/**
 * @typedef {{status: number, body: any} | null} Answer null unless this server itself answered
 * @typedef {(secret: string, batch: Batch) => Promise<Answer>} Post
 */

export class Courier {
  /** @type {"line" | "server" | null} what stopped the last try */
  trouble = null;
  /** Called after each answer, and after each failure to get one. */
  onChange = () => {};
  /** @type {Set<string>} games to ask about even if nothing waits */
  #wanted = new Set();
  /** @type {Promise<void> | null} */
  #round = null;
  #failures = 0;
  #retryIsDue = false;

  /**
   * @param {Games} games
   * @param {Post} post
   * @param {(work: () => void, delay: number) => void} later
   */
  constructor(games, post, later) {
    this.games = games;
    this.post = post;
    this.later = later;
  }

  /**
   * Ask for a game's news.
   * @param {string} secret
   */
  look(secret) {
    this.#wanted.add(secret);
    return this.send();
  }

  /** Resolves once everything is sent, or has failed for now. */
  send() {
    this.#round ??= this.#sendAll().finally(() => {
      this.#round = null;
      if (!this.trouble && this.#next(new Set())) this.send();
    });
    return this.#round;
  }

  async #sendAll() {
    /** @type {Set<Replica>} */
    const failed = new Set();
    for (let replica = this.#next(failed); replica; replica = this.#next(failed)) {
      for (const secret of this.#wanted) {
        if (this.games.get(secret) === replica) this.#wanted.delete(secret);
      }
      const batch = replica.batch();
      const answer = await this.post(replica.secret, batch);
      if (!answer || !this.#take(replica, batch, answer)) {
        this.#wanted.add(replica.secret);
        failed.add(replica);
      }
      this.trouble = answer ? (failed.size ? "server" : null) : "line";
      this.onChange();
      if (!answer) break;
    }
    this.#failures = failed.size ? this.#failures + 1 : 0;
    if (failed.size) this.#retryLater();
  }

  /** @param {Set<Replica>} failed */
  #next(failed) {
    const due = this.games.all().filter(isDue);
    const wanted = [...this.#wanted].map((secret) => this.games.get(secret));
    return [...due, ...wanted].find((replica) => !failed.has(replica));
  }

  /**
   * False if the server could not deal with the batch.
   * @param {Replica} replica
   * @param {Batch} batch
   * @param {NonNullable<Answer>} answer
   */
  #take(replica, batch, { status, body }) {
    if (replica.held.movedTo) return true; // by another tab, meanwhile
    if (status === 403 || status === 404) replica.hold({ gone: true });
    else if (status === 422 && body?.refusal) replica.setOutbox({ refusal: body.refusal });
    else if (status !== 200 || !body) return false;
    else if (body.moved) this.games.move(replica, body.moved);
    else replica.receive(body, batch);
    this.games.followReplacedLinks();
    return true;
  }

  #retryLater() {
    if (this.#retryIsDue) return;
    this.#retryIsDue = true;
    const retry = () => {
      this.#retryIsDue = false;
      this.send();
    };
    this.later(retry, Math.min(RETRY_STEP * this.#failures, LONGEST_RETRY));
  }
}

/** @param {Replica} replica */
function isDue(replica) {
  if (!replica.unsent || replica.obstacle) return false;
  // One that is still unknown after all the server's news needs a newer script.
  return replica.known || !replica.held.beginning || replica.outbox.base > replica.held.log.length;
}
