// The ways to read what is on the pad. Dice that were tapped across a pause may be one throw or
// several, and a typed number may be the turn's points or the player's new total.
/** @import { Step } from "../../engine/notation.js" */
/** @import { Turn } from "../../engine/turn.js" */
import { sorted } from "../../engine/dice.js";
import { attempt, Refusal } from "../../engine/errors.js";
import { step } from "../../engine/notation.js";

/** Below this total, most turns are worth more than it, so a larger number says nothing. */
const MIN_TOTAL_TO_ASK = 1000;
const SHORTCUTS = 8;
const FIRST_SHORTCUT = 300;

/**
 * What the pad knows of the thrower beyond the turn.
 * @typedef {object} Standing
 * @property {number | null} total null where the pad has no game around it
 * @property {"points" | "totals" | null} types what the table types, once it has been asked
 * @property {number | null} totalIfTyped the total, if it is another because every number that the
 *   table has typed may have been a total
 */

/** @typedef {{earlier: Step[], turn: Turn, last: string}} Throws all but the last, and its dice */

/**
 * Split dice at as many of the pauses as the rules allow. Each throw but the last must be a keep.
 * @param {Turn} turn
 * @param {string} dice
 * @param {number[]} pauses the places of the dice that came after a pause
 * @param {(turn: Turn, dice: string) => boolean} canBeLast
 * @returns {Throws | null} null if they cannot be several throws
 */
export function asSeparateThrows(turn, dice, pauses, canBeLast) {
  /** @type {Throws | null} */
  let best = null;
  for (const at of pauses.filter((place) => place > 0 && place < dice.length)) {
    const keep = step("keep", { keep: sorted(dice.slice(0, at)) });
    const after = attempt(() => turn.play(keep));
    if (after instanceof Refusal || !after.mayThrow) continue;
    const [last, later] = [dice.slice(at), pauses.map((place) => place - at)];
    const rest =
      asSeparateThrows(after, last, later, canBeLast) ??
      (canBeLast(after, last) ? { earlier: [], turn: after, last } : null);
    if (rest && rest.earlier.length >= (best?.earlier.length ?? 0)) {
      best = { ...rest, earlier: [keep, ...rest.earlier] };
    }
  }
  return best;
}

/** @typedef {{kind: "turn" | "added" | "total", points: number}} Meaning the turn's points if so */

/**
 * List what a typed number can mean. With more than one meaning, the scorer is asked.
 * @param {number} typed
 * @param {Turn} turn
 * @param {Standing} standing
 * @param {boolean} isShortcut a shortcut is never a total
 * @returns {Meaning[]}
 */
export function meaningsOf(typed, turn, { total, types, totalIfTyped }, isShortcut) {
  /** @type {Meaning} */
  const wholeTurn = { kind: "turn", points: typed };
  /** @type {Meaning} */
  const newTotal = { kind: "total", points: typed - (totalIfTyped ?? total ?? 0) };
  if (types === "totals" && !isShortcut) return [newTotal];
  const soFar = turn.points + turn.bonus;
  /** @type {Meaning[]} */
  const added = soFar ? [{ kind: "added", points: soFar + typed }] : [];
  const isHighEnough = totalIfTyped !== null || asksAt(total ?? 0, turn);
  const mayBeTotal = !types && !isShortcut && isHighEnough && newTotal.points > 0;
  // A turn that has taken high stakes is worth more than their bonus.
  return [...(typed > turn.bonus ? [wholeTurn] : []), ...added, ...(mayBeTotal ? [newTotal] : [])];
}

/**
 * Tell whether the pad asks about a number that is higher than this total.
 * @param {number} total
 * @param {Turn} turn
 */
export function asksAt(total, { rules }) {
  // Where it takes 1 000 to get in, only a penalty or an adjustment gives a lower total.
  return total !== 0 && (total >= MIN_TOTAL_TO_ASK || rules.opening >= MIN_TOTAL_TO_ASK);
}

/**
 * List a few usual totals that the turn can be banked at.
 * @param {Turn} turn
 */
export function shortcutsFor(turn) {
  const { bankStep } = turn.rules;
  const least = turn.smallestBank(turn.points + (turn.bonus && turn.bonus + 1));
  const room = turn.room ?? Infinity;
  const usual = Math.min(Math.max(least, FIRST_SHORTCUT), room - (SHORTCUTS - 1) * bankStep);
  const first = turn.smallestBank(Math.max(least, usual));
  const all = Array.from({ length: SHORTCUTS }, (_, index) => first + index * bankStep);
  const below = all.filter((points) => points < room);
  return room > turn.points && room <= all[SHORTCUTS - 1] ? [...below, room] : below;
}
