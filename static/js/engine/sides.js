// Players, and the sides that own the totals.
/** @import { Rules } from "./rules.js" */
/** @import { Stack } from "./values.js" */

/** @typedef {{name: string, side: number, zilches: number, present: boolean}} Player */

/**
 * @typedef {object} Side
 * @property {string} name
 * @property {boolean} opened
 * @property {number} since the turn that gave it this total, which settles a tie
 * @property {number} total
 * @property {boolean} finished has reached the target or had its last turn, so can win while absent
 * @property {Stack<number>} banks those that stand, where a rule can cancel them
 */

/**
 * @param {Side} side
 * @param {number} points
 * @param {number} when
 */
export function gaining(side, points, when) {
  return points ? { ...side, total: side.total + points, since: when } : side;
}

/**
 * @param {Side} side
 * @param {Rules} rules
 * @param {number | string} loss points, its last bank, or all
 * @param {number} when
 * @returns {Side}
 */
export function losing(side, rules, loss, when) {
  const { total, banks } = side;
  if (typeof loss === "number") {
    return gaining(side, -(rules.negativeTotals ? loss : Math.min(loss, total)), when);
  }
  if (loss === "all") return { ...gaining(side, -Math.max(total, 0), when), banks: null };
  return banks ? { ...losing(side, rules, banks.top, when), banks: banks.rest } : side;
}
