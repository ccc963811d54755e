// The notes shown to the thrower: the points needed, a high-stakes bonus, and penalties.
/** @import { Game } from "../engine/game.js" */
/** @import { Rules } from "../engine/rules.js" */
import { bestRival, certainResult, pointsToLead, zilchCosts } from "../engine/prospects.js";
import { STEP } from "../engine/rules.js";
import { text } from "../engine/wording.js";
import { short } from "./narration.js";

const MAX_COUNTDOWN = 3000;

/**
 * Return the notes as one line. The points needed count down as the points `shown` grow.
 * @param {Game} game
 */
export function warnings(game, shown = game.turn.points) {
  const points = shown - (shown % STEP); // a number that is being typed may end in anything
  const { position, rules, turn } = game;
  const [pit, bonus, third, opening] = [
    turn.pitPoints,
    turn.bonus,
    zilchCosts(position).third,
    rules.opening,
  ].map((one) => rules.scaled(one));
  const notes = [
    toPass(game, points) || toTheTarget(game, points),
    pit && !points && text("{points} in one turn to get out of the pit", { points: pit }),
    bonus && text("High stakes: +{n}", { n: bonus }),
    third && text("A third zilch costs {points}", { points: third }),
  ].filter(Boolean);
  if (!notes.length && !turn.opened && !points) {
    return text("{points} in one turn to get on the board", { points: opening });
  }
  return notes.join(" · ");
}

/**
 * @param {Game} game
 * @param {number} inTurn
 */
function toPass({ position, turn, rules }, inTurn) {
  const rival = position.finalRound && position.sides[bestRival(position) ?? -1];
  if (!rival) return "";
  const own = position.sides[position.own];
  const toLead = pointsToLead(position);
  if (!toLead) return text("{name} leads", { name: short(own.name) });
  const least = turn.smallestBank(Math.max(toLead, inTurn));
  if (turn.room !== null && least >= turn.room) return "";
  const values = { name: short(rival.name), points: rules.scaled(least - inTurn) };
  const catches = rules.ties === "shared" && own.total + least === rival.total;
  if (values.points) {
    if (inTurn >= Math.max(toLead, turn.threshold)) return wholeStepsOnly(rules);
    return catches
      ? text("{points} more to catch {name}", values)
      : text("{points} more to pass {name}", values);
  }
  if (certainResult(position, turn.with({ points: inTurn, result: "bank" })) === "wins") {
    return text("Enough to win");
  }
  return catches ? text("Enough to catch {name}", values) : text("Enough to pass {name}", values);
}

/**
 * @param {Game} game
 * @param {number} inTurn
 */
function toTheTarget({ position, turn, rules }, inTurn) {
  const { exact, rounds } = rules;
  const shortBy = rules.target - position.sides[position.own].total;
  const far = shortBy - inTurn > Math.min(MAX_COUNTDOWN, rules.target / 2);
  if (rounds || (far && !position.finalRound)) return "";
  const needed = exact ? shortBy : turn.smallestBank(Math.max(shortBy, inTurn));
  const [points, target] = [rules.scaled(needed - inTurn), rules.scaled(rules.target)];
  if (points <= 0) return exact ? "" : text("Enough to reach {target}", { target });
  // Below the threshold, Bank says what is missing.
  if (!exact && inTurn >= shortBy) return inTurn >= turn.threshold ? wholeStepsOnly(rules) : "";
  if (!exact) return text("{points} more to reach {target}", { points, target });
  return rules.finalRound
    ? text("Exactly {points} more to reach {target}", { points, target })
    : text("Exactly {points} more to win", { points });
}

/** @param {Rules} rules */
function wholeStepsOnly({ pointScale }) {
  return pointScale > 1 ? text("Bank whole tens only") : text("Bank whole hundreds only");
}
