// What the board says: the twin of games/scoreboard.py.
/** @import { History } from "../engine/history.js" */
/** @import { Player, Position } from "../engine/position.js" */
/** @import { Turn } from "../engine/turn.js" */
import { ZILCHES_FOR_PENALTY } from "../engine/position.js";
import { number, plural, shortened, text } from "../engine/wording.js";
import { howItEnded, latest, result, warnings } from "./narration.js";

/**
 * @typedef {ReturnType<typeof boardOf>} Board
 * @typedef {ReturnType<typeof sideOn>} BoardSide
 */

/** @param {number} side */
export function colour(side) {
  return `c${side % 8}`;
}

/** @param {History} history */
export function boardOf(history) {
  const { game } = history;
  const { position, over } = game;
  const seated = new Set(position.seating.map((player) => position.players[player].side));
  const order = over ? position.standings() : [...seated];
  return {
    over,
    sides: order.map((side) => sideOn(position, side)),
    latest: latest(history),
    colour: colour(over ? order[0] : position.players[position.thrower].side),
    headline: over ? result(position) : game.turn.name,
    progress: over ? "" : progress(game.turn),
    remark: over ? howItEnded(position) : warnings(game),
  };
}

/**
 * @param {Position} position
 * @param {number} index
 */
function sideOn({ sides, players, thrower, outcome, rules, teams }, index) {
  const side = sides[index];
  const members = players.filter((player) => player.side === index);
  const counted = members.filter(({ zilches }) => zilches && rules.zilchPenalty && !outcome);
  let remark = "";
  if (!members.some(({ present }) => present)) remark = text("left");
  else if (!side.opened && !outcome) remark = text("not in yet");
  return {
    name: side.name,
    total: number(side.total),
    colour: colour(index),
    percent: String(Math.min(Math.max(Math.floor((100 * side.total) / rules.target), 0), 100)),
    throwing: !outcome && players[thrower].side === index,
    remark,
    zilches: counted.map((player) => zilchCount(player, teams)),
  };
}

/**
 * @param {Player} player
 * @param {boolean} named
 */
function zilchCount({ name, zilches }, named) {
  const dots = "●".repeat(zilches) + "○".repeat(ZILCHES_FOR_PENALTY - zilches);
  return [
    named ? `${shortened(name, 5)}\u00a0${dots}` : dots,
    plural("{name}: {n} zilch in a row", "{name}: {n} zilches in a row", zilches, { name }),
  ];
}

/** @param {Turn} turn */
function progress({ points, hand, hotDice }) {
  if (!points) return plural("throw {n} die", "throw {n} dice", hand);
  if (hotDice) return text("{points} this turn · hot dice", { points });
  return plural("{points} this turn · {n} die left", "{points} this turn · {n} dice left", hand, {
    points,
  });
}
