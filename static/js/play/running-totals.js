// Notices a table that has typed running totals while those were too low for the pad to ask.
/** @import { Action } from "../engine/entries.js" */
/** @import { History } from "../engine/history.js" */
/** @import { Line } from "../engine/record.js" */
import { attempt, Refusal } from "../engine/errors.js";
import { asksAt } from "./pad/readings.js";

/** Someone who types totals is noticed within the first rounds. */
const MAX_TURNS = 100;

/**
 * Read every number that has been typed as a new total.
 * @param {History} history
 * @returns {{corrections: Action[], total: number} | null} what that changes, and the thrower's
 *   total then; null if it changes nothing, or if some number cannot be a new total
 */
export function readAsTotals(history) {
  const { turns } = history.game.position;
  /** @type {Action[]} */
  const corrections = [];
  let read = history;
  if (turns > MAX_TURNS) return null;
  const typed = history.game.lines().filter((line) => line.turn.typed);
  if (typed.some(wasAskedAbout)) return null;
  for (const { turn, after } of typed) {
    const { before } = read.game.line(after.turns);
    const { total } = before.sides[before.own];
    if (!total) continue;
    /** @type {Action} */
    const correction = { do: "correct", turn: after.turns, play: `total=${turn.points - total}` };
    const corrected = turn.points > total ? attempt(() => read.enter(correction)) : null;
    if (!corrected || corrected instanceof Refusal) return null;
    corrections.push(correction);
    read = corrected;
  }
  const { sides, own } = read.game.position;
  return corrections.length ? { corrections, total: sides[own].total } : null;
}

/**
 * Tell whether a phone has had the table's answer for this turn. It and the later turns then hold
 * points already, and must not be read as totals a second time.
 * @param {Line} line
 */
function wasAskedAbout({ turn, before, record }) {
  const { total } = before.sides[before.own];
  return asksAt(total, turn) || record.amendments?.top.old?.turn.points === total + turn.points;
}
