// Works out what a finished turn does to the totals: points, penalties, gifts and bumps.
/** @import { Position } from "./position.js" */
/** @import { Side } from "./sides.js" */
/** @import { Turn } from "./turn.js" */
import { gaining, losing } from "./sides.js";
import { replaceAt } from "./values.js";

export const ZILCHES_FOR_PENALTY = 3;

/**
 * @typedef {object} Settlement
 * @property {number} points
 * @property {number} third what a third zilch took
 * @property {number} blank what a zilch on the first throw took
 * @property {number} penalty both of them: 0 or negative
 * @property {boolean} opens
 * @property {{side: number, points: number, lost: boolean} | null} gift
 * @property {{side: number, points: number}[]} bumps
 * @property {boolean} restarts the final round
 */

/** @type {Settlement} */
export const NO_POINTS = {
  points: 0,
  third: 0,
  blank: 0,
  penalty: 0,
  opens: false,
  gift: null,
  bumps: [],
  restarts: false,
};

/**
 * Return the settlement, the sides after it, and the thrower's new count of zilches in a row.
 * @param {Position} position
 * @param {Turn} turn
 * @returns {[Settlement, Side[], number]}
 */
export function settleTurn(position, turn) {
  if (turn.result === "bank") return [...bank(position, turn), 0];
  const { rules, players, thrower, turns } = position;
  const player = players[thrower];
  if (turn.result === "skip") return [NO_POINTS, position.sides, player.zilches];
  const [when, before] = [turns + 1, position.sides[player.side]];
  const counts = turn.result === "zilch" || rules.overshootIsZilch;
  const zilches = counts && turn.paysPenalties ? player.zilches + 1 : 0;
  const zilchPenalty = zilches === ZILCHES_FOR_PENALTY ? rules.zilchPenalty : 0;
  const third = losing(before, rules, zilchPenalty, when);
  const after = losing(third, rules, turn.isBlank ? turn.blankPenalty : 0, when);
  const gift = giftOf(position, turn);
  let sides = replaceAt(position.sides, player.side, after);
  if (gift && !gift.lost)
    sides = replaceAt(sides, gift.side, gaining(sides[gift.side], gift.points, when));
  const settlement = {
    ...NO_POINTS,
    third: before.total - third.total,
    blank: third.total - after.total,
    penalty: after.total - before.total,
    gift,
  };
  return [settlement, sides, zilches % ZILCHES_FOR_PENALTY];
}

/**
 * @param {Position} position
 * @param {Turn} turn
 * @returns {[Settlement, Side[]]}
 */
function bank({ rules, turns, own, sides, mayRestart, mayBump }, { points, opened, wins }) {
  const when = turns + 1;
  const banks = rules.cancelsBanks ? { top: points, rest: sides[own].banks } : null;
  const banked = { ...gaining(sides[own], points, when), opened: true, banks };
  const { total } = banked;
  const bump = mayBump && total > 0 && !rules.reached(total) && !wins && rules.bump;
  const hit = sides.map((side, index) =>
    bump && index !== own && side.total === total ? losing(side, rules, bump, when) : side,
  );
  const bumps = hit
    .map((after, side) => ({ side, points: sides[side].total - after.total }))
    .filter((lost) => lost.points);
  const restarts = mayRestart && sides.every((side, index) => index === own || side.total < total);
  return [{ ...NO_POINTS, points, opens: !opened, bumps, restarts }, replaceAt(hit, own, banked)];
}

/**
 * @param {Position} position
 * @param {Turn} turn
 */
function giftOf(position, { result, points }) {
  const { rules, players, sides, thrower } = position;
  if (result !== "over" || rules.ending !== "welfare") return null;
  const [lowest] = position
    .seatsAfter(thrower)
    .map((player) => players[player])
    .filter(({ present, side }) => present && side !== players[thrower].side)
    .sort((a, b) => sides[a.side].total - sides[b.side].total);
  if (!lowest) return null;
  return { side: lowest.side, points, lost: sides[lowest.side].total + points > rules.target };
}
