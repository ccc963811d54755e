// The games on this phone: beginning one, moving entries between them, and forgetting old ones.
/** @import { Done } from "../engine/history.js" */
/** @import { Seat } from "../engine/players.js" */
/** @import { RulePack } from "../engine/rules.js" */
/** @import { Beginning } from "./replica.js" */
/** @import { Shelf } from "./storage.js" */
import { sameSettings } from "../engine/rules.js";
import { sharedLength } from "../engine/values.js";
import { sameEntry } from "./replay.js";
import { Replica } from "./replica.js";

const GAMES_KEPT = 20;
const GAMES_KEPT_WHEN_FULL = 2;

/**
 * Whether entries wait in one copy of a game that another's log lacks.
 * @param {Replica} copy
 * @param {Replica} other
 */
function hasMore({ waiting, entries }, other) {
  return waiting > 0 && sharedLength(entries, other.held.log, sameEntry) < entries.length;
}

export class Games {
  /** @type {Map<string, Replica>} */
  #replicas = new Map();
  /** @type {(replica: Replica, done: Done) => void} an entry turned out to be on the server */
  onRepeated = () => {};

  /**
   * @param {Shelf} shelf
   * @param {() => string} now in ISO 8601
   * @param {() => string} newKey random, and fit to be a game's secret
   */
  constructor(shelf, now, newKey) {
    this.shelf = shelf;
    this.now = now;
    this.newKey = newKey;
    shelf.makeRoom = () => this.tidy(GAMES_KEPT_WHEN_FULL);
  }

  /**
   * The game with this scoring secret, whether or not the phone knows anything of it yet.
   * @param {string} secret
   * @returns {Replica}
   */
  get(secret) {
    const replica = this.#at(secret);
    return replica.held.movedTo ? this.get(replica.held.movedTo) : replica;
  }

  /** The one begun first comes first, so a game comes before its rematch. */
  all() {
    const started = (/** @type {Replica} */ { held }) => Date.parse(held.beginning?.started ?? "");
    return this.#stored()
      .filter(({ held }) => !held.movedTo)
      .sort((a, b) => (started(a) || 0) - (started(b) || 0));
  }

  /**
   * @param {RulePack} pack
   * @param {Seat[]} players
   * @param {{secret?: string, rematchOf?: string, club?: string}} origin
   */
  begin(pack, players, { secret, ...origin } = {}) {
    const unused = secret && !this.#at(secret).held.beginning ? secret : this.newKey();
    const beginning = { started: this.now(), rules: pack.settings, players, ...origin };
    return this.#begun(unused, beginning, [pack]);
  }

  /**
   * The rematch that this or another phone has begun, or else a new one.
   * @param {Replica} previous
   */
  rematch(previous) {
    const { position, rules } = previous.history.game;
    const { rematch, ownRematch } = previous.held;
    const offered = rematch && this.get(rematch);
    if (offered && offered.known && !offered.held.gone) return offered;

    const players = position.rematchSeats();
    const own = ownRematch && this.get(ownRematch);
    // An unplayed one that the server no longer offers is begun anew, which calls the TV to it.
    if (own && own.known && !own.held.gone && (own.unsent || own.history.revision > 0)) {
      const { first } = own.history;
      const sameTable = JSON.stringify(first.seats) === JSON.stringify(players);
      if (sameTable && sameSettings(first.rules.pack.settings, rules.pack.settings)) return own;
    }
    const begun = this.begin(rules.pack, players, { rematchOf: previous.secret });
    const { coach, earlierWinners = [] } = previous.held;
    begun.hold({ coach, earlierWinners: [...earlierWinners, ...position.wins] });
    previous.hold({ ownRematch: begun.secret });
    return begun;
  }

  /**
   * This phone's version of a game becomes a game of its own.
   * @param {Replica} replica
   */
  separate(replica) {
    const { beginning, packs } = replica.held;
    const { started, rules, players } = /** @type {Beginning} */ (beginning);
    const own = this.#begun(this.newKey(), { started, rules, players }, packs);
    own.setOutbox({ base: 0, entries: replica.history.entries() });
    replica.setOutbox({ entries: [] });
    return own;
  }

  /**
   * Give a game that was begun here the secret that the server has for it.
   * @param {Replica} replica
   * @param {string} secret
   */
  move(replica, secret) {
    const target = this.get(secret);
    const { beginning, packs } = replica.held;
    if (target.waiting && replica.waiting && beginning) {
      // Both have been played here, so they are two games.
      replica.hold({ beginning: { ...beginning, rematchOf: undefined } });
      return;
    }
    if (!target.held.beginning) target.hold({ beginning, packs, begunHere: true });
    this.handOver(replica, target);
    replica.hold({ movedTo: target.secret, begunHere: false, packs: [] });
  }

  /**
   * The same game under a link that no longer works, with entries that never reached the server.
   * @param {Replica} replica
   */
  strandedFor(replica) {
    const { beginning, gone } = replica.held;
    if (!beginning || gone || replica.waiting) return undefined;
    return this.all().find(
      (old) => old.held.gone && old.held.beginning?.id === beginning.id && hasMore(old, replica),
    );
  }

  /** A link that no longer works leads on to the game's new one, if this phone has that. */
  followReplacedLinks() {
    const replicas = this.all().filter(({ held }) => held.beginning);
    for (const old of replicas.filter(({ held }) => held.gone)) {
      const id = old.held.beginning?.id;
      const working = replicas.find(({ held }) => !held.gone && held.beginning?.id === id);
      if (!working || hasMore(old, working)) continue;
      old.setOutbox({ entries: [] });
      old.hold({ movedTo: working.secret, log: [], packs: [] });
    }
  }

  /**
   * Move what waits in one copy of a game to another, which has nothing waiting.
   * @param {Replica} from
   * @param {Replica} to
   */
  handOver(from, to) {
    if (!from.waiting) return;
    const base = sharedLength(from.entries, to.held.log, sameEntry);
    to.setOutbox({ base, entries: from.entries.slice(base) });
    from.setOutbox({ entries: [] });
    to.reconcile();
  }

  /** Forget all but the last few games used. What is unsent is never forgotten. */
  tidy(kept = GAMES_KEPT) {
    const safe = this.#stored().filter(({ unsent }) => !unsent);
    safe.sort((a, b) => b.held.used.localeCompare(a.held.used));
    for (const { secret } of safe.slice(kept)) {
      for (const kind of ["game", "outbox", "draft"]) this.shelf.remove(`${kind}:${secret}`);
    }
  }

  /** @param {string} secret */
  #at(secret) {
    const replica = this.#replicas.get(secret) ?? new Replica(secret, this);
    this.#replicas.set(secret, replica);
    return replica;
  }

  #stored() {
    const secrets = [...this.shelf.namesAfter("game:"), ...this.shelf.namesAfter("outbox:")];
    return [...new Set(secrets)].map((secret) => this.#at(secret));
  }

  /**
   * @param {string} secret
   * @param {Omit<Beginning, "id">} beginning
   * @param {RulePack[]} packs
   */
  #begun(secret, beginning, packs) {
    const replica = this.#at(secret);
    replica.hold({ beginning: { ...beginning, id: this.newKey() }, packs, begunHere: true });
    return replica;
  }
}
