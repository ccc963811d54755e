// Disables the pad briefly after another phone's entry. Otherwise a second scorer, who is entering
// the same dice a little later, would enter them in the next player's turn.
/** @import { Action } from "../engine/entries.js" */
/** @import { History } from "../engine/history.js" */
import { attempt, Refusal } from "../engine/errors.js";

const HOLD_MS = 3000;
const HOLD_AFTER_TAP_MS = 2000;
const REPEAT_WINDOW_MS = 10_000;

/** @param {History} history */
function justBanked({ game }) {
  return game.lineJustEnded?.settlement.points ?? 0;
}

/**
 * Return the throw in the latest entry if a table camera made that entry, or else "".
 * @param {History} history
 */
export function readByCamera({ log }) {
  const entry = log?.top;
  const own = entry?.do === "play" && entry.camera === entry.key;
  return own ? (entry.play.split(" ").at(-1) ?? "") : "";
}

export class KeyHold {
  #until = 0;
  #repeatsUntil = 0;
  #timer = 0;

  /** @param {() => void} onEnd */
  constructor(onEnd) {
    this.onEnd = onEnd;
  }

  get active() {
    return this.#timer !== 0;
  }

  begin() {
    this.#repeatsUntil = performance.now() + REPEAT_WINDOW_MS;
    this.#holdFor(HOLD_MS);
  }

  /** Extend the hold. Someone who is still tapping has not seen the notice yet. */
  prolong() {
    if (this.active) this.#holdFor(Math.max(HOLD_AFTER_TAP_MS, this.#until - performance.now()));
  }

  /**
   * Tell whether an action may repeat the last turn, from a scorer too slow for the hold to catch.
   * @param {History} history
   * @param {Action} action
   */
  mayBeRepeat(history, action) {
    const banked = justBanked(history);
    const zilched = !banked && !history.game.openRecord && "camera" in (history.log?.top ?? {});
    if (!(banked || zilched) || action.do !== "play" || performance.now() > this.#repeatsUntil)
      return false;
    const after = attempt(() => history.enter(action));
    if (after instanceof Refusal || after.game.openRecord) return false;
    return zilched ? /zilch/.test(action.play) : justBanked(after) === banked;
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = this.#repeatsUntil = 0;
  }

  /** End the hold, because the scorer has confirmed whose turn it is. */
  release() {
    this.stop();
    this.onEnd();
  }

  /** @param {number} time */
  #holdFor(time) {
    clearTimeout(this.#timer);
    this.#until = performance.now() + time;
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.onEnd();
    }, time);
  }
}
