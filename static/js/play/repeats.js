// Notices a second scorer: someone who enters what another phone has just entered. Their keep would
// count twice, or their turn would go to the next player. It uses nothing of the browser.
/** @import { Action, Entry, Play } from "../engine/entries.js" */
/** @import { Done, History } from "../engine/history.js" */
/** @import { Step } from "../engine/notation.js" */
/** @import { Line } from "../engine/record.js" */
import { holds } from "../engine/dice.js";
import { attempt, Refusal } from "../engine/errors.js";
import { readSteps } from "../engine/notation.js";
import { newsBetween } from "./differences.js";

/** How long after another phone's entry a scorer may begin to repeat it. */
const WINDOW_MS = 13_000;

/** @typedef {{done: Done, at: number}} Heard another phone's play, and when this phone got it */

export class Repeats {
  /** @type {Heard[]} */
  #heard = [];
  /** @type {number | null} when the scorer began to tap the turn under way */
  #begun = null;
  /** @type {Entry[]} what this phone has entered in the turn under way, since it last heard */
  #own = [];
  /** Whether the scorer may be in the middle of that turn, so that any entry may be part of it. */
  #interrupted = false;
  /** @type {Heard | null} the entry that another phone has just undone */
  #undone = null;

  /**
   * Note the plays by which another phone has moved the game on.
   * @param {History} before
   * @param {History} after
   * @param {boolean} hadInput whether the pad had dice or a number on it
   * @param {number} now
   */
  hear(before, after, hadInput, now) {
    const { undone, added } = newsBetween(before, after);
    const plays = added.filter(({ entry }) => entry.do === "play");
    const recent = undone.length ? [] : this.#heard.filter(({ at }) => now - at < WINDOW_MS);
    const stillInterrupted = this.#interrupted && recent.length > 0;
    this.#interrupted = plays.length > 0 && (hadInput || this.#own.length > 0 || stillInterrupted);
    this.#heard = [...recent, ...plays.map((done) => ({ done, at: now }))];
    this.#undone = undone.length && !added.length ? { done: undone[0], at: now } : null;
    [this.#begun, this.#own] = [null, []];
  }

  /**
   * Note a tap on the pad.
   * @param {number} now
   * @param {boolean} wasHeld the keys were locked, so that what follows is only part of a turn
   */
  tap(now, wasHeld = false) {
    if (wasHeld) this.#interrupted = true;
    else this.#begun ??= now;
  }

  /**
   * Note this phone's own entry. Once it has ended a turn, nothing can be a repeat.
   * @param {History} after
   */
  entered(after) {
    if (after.log?.top.do === "play" && after.game.openRecord) this.#own.push(after.log.top);
    else this.clear();
  }

  clear() {
    [this.#heard, this.#begun, this.#own, this.#interrupted] = [[], null, [], false];
    this.#undone = null;
  }

  /**
   * The scorer has said that it was a repeat. Return how many of their entries must be undone.
   * Unless it ended a turn, they may well go on with the rest of that turn, however late.
   * @param {Action} action
   * @param {number} now
   */
  admit(action, now) {
    const entered = this.#own.length;
    const last = action.do === "play" && readSteps(action.play).at(-1);
    this.#interrupted = last !== false && ["keep", "stakes"].includes(last?.kind ?? "");
    if (this.#interrupted) this.#heard = this.#heard.map(({ done }) => ({ done, at: now }));
    [this.#begun, this.#own, this.#undone] = [null, [], null];
    return entered;
  }

  /**
   * Find the other phone's play that an action may repeat, or for an undo, the one that it undid.
   * Once there is one, whatever is entered in place of an answer is asked about too.
   * @param {History} history
   * @param {Action} action
   * @param {number} now
   * @returns {Done | undefined}
   */
  repeated(history, action, now) {
    const undone = this.#undone;
    if (action.do === "undo")
      return undone && now - undone.at < WINDOW_MS ? undone.done : undefined;
    const theirs = action.do === "play" ? this.#repeatedPlay(history, action, now) : undefined;
    if (theirs) this.#interrupted = true;
    return theirs;
  }

  /**
   * @param {History} history
   * @param {Play} action
   * @param {number} now
   */
  #repeatedPlay(history, action, now) {
    const begun = this.#begun ?? now;
    const recent = this.#heard.filter(({ at }) => begun - at < WINDOW_MS).map(({ done }) => done);
    const latest = recent.at(-1);
    if (!latest) return undefined;
    // A play that the rules refuse here may be the same dice too, but the refusal already stops it.
    const after = attempt(() => history.enter(action));
    if (after instanceof Refusal) return undefined;
    const [first] = readSteps(action.play);
    const isFirst = !this.#own.length;
    const inTheirTurn = Boolean(latest.after.openRecord) && first.kind === "keep";
    if (this.#interrupted || (isFirst && inTheirTurn)) return latest;
    const ended = after.game.lineJustEnded;
    return recent.reverse().find(({ entry, after: theirs }) => {
      if (ended && theirs.lineJustEnded && sameResult(ended, theirs.lineJustEnded)) return true;
      return isFirst && "play" in entry && readSteps(entry.play).some((s) => sameDice(first, s));
    });
  }
}

/**
 * Compare two turns by their points, or by their totals for a table that types those.
 * @param {Line} one
 * @param {Line} other
 */
function sameResult(one, other) {
  if (one.turn.result !== other.turn.result) return false;
  const total = (/** @type {Line} */ { after, player }) => after.sideOf(player).total;
  const sameTotal = one.turn.typed && [total(one), one.turn.points].includes(total(other));
  return one.turn.result !== "bank" || one.turn.points === other.turn.points || sameTotal;
}

/**
 * Compare two keeps. One scorer may tap the whole throw, and get a larger keep than was taken.
 * @param {Step} one
 * @param {Step} other
 */
function sameDice(one, other) {
  if (one.kind !== "keep" || other.kind !== "keep")
    return one.kind === "stakes" && one.kind === other.kind;
  if (one.thrown && other.thrown) return one.thrown === other.thrown;
  return one.keep === other.keep || (one.thrown !== "" && holds(one.thrown, other.keep));
}
