// The items in a game's past: turns as entered, their lines on the sheet, and other changes.
/** @import { Correction, Stamp, TableChange } from "./entries.js" */
/** @import { Refusal } from "./errors.js" */
/** @import { Step } from "./notation.js" */
/** @import { Position } from "./position.js" */
/** @import { Settlement } from "./settlement.js" */
/** @import { Turn } from "./turn.js" */
/** @import { Stack } from "./values.js" */

/**
 * A record of a contested or corrected turn, or a change of rules, with the old values.
 * @typedef {object} Amendment
 * @property {Correction & Stamp} action
 * @property {number} round
 * @property {number | null} player
 * @property {Line | null} old
 */

/**
 * A turn as entered. Correcting another turn can change its score, but never its steps.
 * @typedef {object} TurnRecord
 * @property {number | null} player null while an insert or a removal moves it to a new seat
 * @property {Step[]} steps
 * @property {number} stakesDice the dice of a high-stakes offer that it took
 * @property {boolean} passedOver a skip that nobody entered: a correction passed this seat
 * @property {Stack<Amendment>} amendments
 */

/**
 * A finished turn on the sheet. A struck-out one has a skip for its `turn`.
 * @typedef {object} Line
 * @property {TurnRecord} record
 * @property {number} player
 * @property {Turn} turn
 * @property {Settlement} settlement
 * @property {Position} before
 * @property {Position} after
 * @property {Refusal | null} struck
 * @property {boolean} outOfTurn struck out, and no seat's turn: the game was over, say
 */

/**
 * A join, an adjustment or another table change, in its place between the turns.
 * @typedef {object} Change
 * @property {TableChange} action
 * @property {Position} after
 * @property {number} points what an adjustment came to, since a loss may stop at 0
 * @property {Refusal | null} struck a correction has moved it to where it cannot be
 */

/**
 * @param {number} player
 * @param {Partial<TurnRecord>} details
 * @returns {TurnRecord}
 */
export function newRecord(player, details = {}) {
  return { player, steps: [], stakesDice: 0, passedOver: false, amendments: null, ...details };
}

/**
 * Return `record` with the steps of `turn`.
 * @param {TurnRecord} record
 * @param {Turn} turn
 * @returns {TurnRecord}
 */
export function withSteps(record, { offer, steps }) {
  const stakesDice = offer && steps[0].kind === "stakes" ? offer.dice : 0;
  return { ...record, steps, stakesDice, passedOver: false };
}

/**
 * @param {Line | Change} event
 * @returns {event is Line}
 */
export function isLine(event) {
  return "record" in event;
}

/** @param {Line} line */
export function resultOf(line) {
  return line.struck ? "struck" : (line.turn.result ?? "skip");
}

/**
 * Whether this turn started the final round by reaching the target.
 * @param {Line} line
 */
export function startsFinalRound({ before, after }) {
  return after.finalRound && !before.finalRound && !after.closing;
}
