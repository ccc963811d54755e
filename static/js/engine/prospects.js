// What the thrower has to win or lose in the turn at hand.
/** @import { Position } from "./position.js" */
/** @import { Turn } from "./turn.js" */
import { ZILCH } from "./notation.js";
import { STEP } from "./rules.js";

/**
 * Return what a zilch on the first throw would cost. A later zilch costs only `third`.
 * @param {Position} position
 */
export function zilchCosts(position) {
  return position.settle(position.beginTurn().play(ZILCH))[1];
}

/** @param {Position} position */
export function bestRival(position) {
  return position.contenders().find((side) => side !== position.own);
}

/**
 * Return the bank that would put the thrower's side in the lead, or 0 if it leads.
 * @param {Position} position
 */
export function pointsToLead(position) {
  const { sides, own, rules } = position;
  const rival = bestRival(position);
  if (rival === undefined || position.leaders().includes(own)) return 0;
  const gap = sides[rival].total - sides[own].total;
  return Math.max(gap + (rules.ties === "first" ? STEP : 0), STEP);
}

/**
 * Return the win, shared win or loss that this finished turn makes certain, if any.
 * @param {Position} position
 * @param {Turn} turn
 */
export function certainResult(position, turn) {
  const [after] = position.settle(turn);
  const { own, rules } = position;
  const { outcome, finalSeats, sides } = after;
  if (outcome) {
    if (!outcome.winners.includes(own)) return "loses";
    return outcome.winners.length > 1 ? "shares" : "wins";
  }
  if (!finalSeats || after.mayRestart) return null;
  const unsettled = [after.thrower, ...finalSeats]
    .filter((player) => after.hasTurnsLeft(player))
    .map((player) => after.players[player].side);
  if (unsettled.includes(own) || (rules.exact && rules.ending === "welfare")) return null;
  const beats = (/** @type {number} */ side) =>
    !unsettled.includes(side) &&
    (!after.mayBump || rules.reached(sides[side].total)) &&
    after.compare(side, own) < 0;
  return after.contenders().some(beats) ? "loses" : null;
}
