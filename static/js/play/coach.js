// The coach's advice, which the server works out for the game as it has it.
/** @import { Advice } from "./pad/drawing.js" */
/** @import { Chances } from "./chances.js" */
/** @import { Replica } from "../sync/replica.js" */
import { gameAddress } from "../app/addresses.js";
import { askForJson } from "../app/http.js";
import { courier } from "../app/phone.js";
import { text } from "../engine/wording.js";

export class Coach {
  #asked = "";
  /** @type {(Advice & Chances & {stamp: string}) | null} */
  #answer = null;

  /**
   * @param {Replica} replica
   * @param {() => void} onAdvice
   */
  constructor(replica, onAdvice) {
    this.replica = replica;
    this.onAdvice = onAdvice;
  }

  /** The latest that have come. */
  get chances() {
    return this.replica.held.coach && !courier.trouble ? this.#answer : null;
  }

  /**
   * The advice for where the game stands. If there is none yet, it is asked for.
   * @returns {Advice | null}
   */
  advice() {
    const { held, unsent, history } = this.replica;
    if (!held.coach || history.game.over) return null;
    if (!unsent && this.#answer?.stamp === held.stamp) return this.#answer;
    if (courier.trouble) return { now: text("The coach needs the server."), keeps: {} };
    if (!unsent && this.#asked !== held.stamp) this.#ask(held.stamp);
    return null;
  }

  /** @param {string} stamp */
  async #ask(stamp) {
    this.#asked = stamp;
    const answer = await askForJson(gameAddress(this.replica.secret, "coach/"));
    if (this.#asked !== stamp) return;
    if (!answer?.body?.keeps) {
      this.#asked = ""; // the next news asks again
      return;
    }
    this.#answer = answer.body;
    this.onAdvice();
  }
}
