// After another phone's entry the keys are held, so that a second scorer, a little behind with the
// same dice, cannot spill into the next turn.
/** @import { Action } from "../engine/entries.js" */
/** @import { History } from "../engine/history.js" */
import { attempt, Refusal } from "../engine/errors.js";
import { isLine } from "../engine/record.js";

const AT_FIRST = 3000;
const AFTER_A_TAP = 2000;
const ECHOES_FOR = 10_000;

/** @param {History} history */
function justBanked({ game: { openRecord, past } }) {
  return !openRecord && past && isLine(past.top) ? past.top.settlement.points : 0;
}

/**
 * The last word of the latest entry, if a table camera made that: its throw.
 * @param {History} history
 */
export function readByCamera({ log }) {
  const entry = log?.top;
  const own = entry?.do === "play" && entry.camera === entry.key;
  return own ? (entry.play.split(" ").at(-1) ?? "") : "";
}

export class Hold {
  #until = 0;
  #echoesUntil = 0;
  #timer = 0;

  /** @param {() => void} onEnd */
  constructor(onEnd) {
    this.onEnd = onEnd;
  }

  get on() {
    return this.#timer !== 0;
  }

  begin() {
    this.#echoesUntil = performance.now() + ECHOES_FOR;
    this.#lastFor(AT_FIRST);
  }

  /** Someone who is still tapping has not seen the notice yet. */
  prolong() {
    if (this.on) this.#lastFor(Math.max(AFTER_A_TAP, this.#until - performance.now()));
  }

  /**
   * Whether a scorer who is further behind than the hold may be entering the last turn again.
   * @param {History} history
   * @param {Action} action
   */
  isEcho(history, action) {
    const banked = justBanked(history);
    const zilched = !banked && !history.game.openRecord && "camera" in (history.log?.top ?? {});
    if (!(banked || zilched) || action.do !== "play" || performance.now() > this.#echoesUntil)
      return false;
    const after = attempt(() => history.enter(action));
    if (after instanceof Refusal || after.game.openRecord) return false;
    return zilched ? /zilch/.test(action.play) : justBanked(after) === banked;
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = this.#echoesUntil = 0;
  }

  /** The scorer has seen whose turn it is. */
  release() {
    this.stop();
    this.onEnd();
  }

  /** @param {number} time */
  #lastFor(time) {
    clearTimeout(this.#timer);
    this.#until = performance.now() + time;
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.onEnd();
    }, time);
  }
}
