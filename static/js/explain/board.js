// Builds the scoreboard's contents. It is the twin of scorekeeper/games/scoreboard.py.
/** @import { Game } from "../engine/game.js" */
/** @import { History } from "../engine/history.js" */
/** @import { Position } from "../engine/position.js" */
/** @import { Player } from "../engine/sides.js" */
/** @import { Line } from "../engine/record.js" */
/** @import { Turn } from "../engine/turn.js" */
import { isLine, resultOf } from "../engine/record.js";
import { ZILCHES_FOR_PENALTY } from "../engine/settlement.js";
import { number, plural, signed, text } from "../engine/wording.js";
import { awardsOf } from "./awards.js";
import { momentOf } from "./moments.js";
import { howItEnded, latest, result, resultWord } from "./narration.js";
import { winsSoFar } from "./series.js";
import { warnings } from "./warnings.js";

/**
 * @typedef {ReturnType<typeof boardOf>} Board
 * @typedef {ReturnType<typeof sideOn>} BoardSide
 */

/**
 * @param {History} history
 * @param {string[]} earlierWinners
 */
export function boardOf(history, earlierWinners = []) {
  const { game } = history;
  const { position, over, turn } = game;
  const order = over ? position.standings() : position.seatedSides();
  const last = lastLines(game);
  return {
    over,
    round: roundInWords(position),
    final: position.finalRound,
    sides: order.map((side) => sideOn(position, side, last.get(side))),
    latest: latest(history),
    moment: momentOf(history),
    name: over ? position.sides[order[0]].name : turn.name,
    headline: over ? result(position) : text("{name}’s turn", { name: turn.name }),
    progress: over ? "" : progress(turn),
    remark: over ? howItEnded(position) : warnings(game),
    points: over ? "" : number(game.rules.scaled(turn.points)),
    aside: over ? [] : setAside(turn),
    awards: over ? awardsOf(game) : [],
    series: over ? winsSoFar(history, earlierWinners) : [],
  };
}

/** @param {Position} position */
function roundInWords(position) {
  const { outcome, lastRound, thrower, rules } = position;
  if (outcome) return plural("After {n} round", "After {n} rounds", lastRound);
  const values = { round: position.roundOf(thrower), rounds: rules.rounds };
  return rules.rounds ? text("Round {round} of {rounds}", values) : text("Round {round}", values);
}

/**
 * Find each side's latest turn or bump, looking back at most two rounds.
 * @param {Game} game
 */
function lastLines({ past, position: { players, turns } }) {
  /** @type {Map<number, Line>} */
  const found = new Map();
  for (let at = past; at && at.top.after.turns > turns - 2 * players.length; at = at.rest) {
    const line = at.top;
    if (!isLine(line)) continue;
    for (const { side } of [players[line.player], ...line.settlement.bumps]) {
      if (!found.has(side)) found.set(side, line);
    }
  }
  return found;
}

/**
 * @param {Position} position
 * @param {number} index
 * @param {Line | undefined} line its latest turn
 */
function sideOn(position, index, line) {
  const { sides, players, thrower, outcome, rules, teams } = position;
  const side = sides[index];
  const members = players.filter((player) => player.side === index);
  const present = members.filter((player) => player.present);
  const counted = present.filter(({ zilches }) => zilches && rules.zilchPenalty && !outcome);
  const names = teams ? members.map(memberName).join(", ") : "";
  const fullBar = rules.rounds ? Math.max(1, ...sides.map(({ total }) => total)) : rules.target;
  let [remark, result] = ["", ""];
  if (!present.length) remark = text("left");
  else if (outcome) remark = names;
  else if (!side.opened) remark = text("not in yet");
  else if (line) [remark, result] = lastTurn(line, index);
  return {
    index,
    name: side.name,
    total: number(rules.scaled(side.total)),
    percent: String(Math.min(Math.max(Math.floor((100 * side.total) / fullBar), 0), 100)),
    throwing: !outcome && players[thrower].side === index,
    won: position.winners.includes(side),
    place: ordinal(placeOf(position, index)),
    members: names,
    remark,
    result,
    zilches: counted.map((player) => zilchCount(player, teams)),
  };
}

/** @param {Player} player */
export function memberName({ name, present }) {
  return present ? name : text("{name} (left)", { name });
}

/**
 * Write a place such as "2" or "=2" as "2nd" or "=2nd". No game has a 21st.
 * @param {string} place
 */
export function ordinal(place) {
  const values = { place };
  const firstThree = [
    text("{place}st", values),
    text("{place}nd", values),
    text("{place}rd", values),
  ];
  return place && (firstThree[Number(place.replace("=", "")) - 1] ?? text("{place}th", values));
}

/**
 * @param {Line} line
 * @param {number} side
 */
function lastTurn(line, side) {
  const { points, penalty, bumps } = line.settlement;
  const bump = bumps.find((one) => one.side === side);
  const change = line.turn.rules.scaled(bump ? -bump.points : points + penalty);
  if (bump) return [signed(change), "bumped"];
  return [change ? signed(change) : resultWord(line), resultOf(line)];
}

/**
 * Return a side's place, once anyone has scored. Equal totals share one, unless one has won.
 * In a finished game, a shared place is written "=1".
 * @param {Position} position
 * @param {number} index
 */
function placeOf({ sides, outcome, winners, alone }, index) {
  if (alone || (!outcome && sides.every(({ total }) => !total))) return "";
  const places = sides.map((own) => {
    const ahead = sides.filter((side) => winners.includes(side) || side.total > own.total);
    return winners.includes(own) ? 1 : ahead.length + 1;
  });
  const shared = places.filter((place) => place === places[index]).length > 1;
  return `${outcome && shared ? "=" : ""}${places[index]}`;
}

/**
 * @param {Player} player
 * @param {boolean} inTeam
 */
function zilchCount({ name, zilches }, inTeam) {
  const dots = "●".repeat(zilches);
  return [
    inTeam ? [...name][0] + dots : dots.padEnd(ZILCHES_FOR_PENALTY, "○"),
    plural("{name}: {n} zilch in a row", "{name}: {n} zilches in a row", zilches, { name }),
  ];
}

/** @param {Turn} turn */
export function progress({ hand }) {
  return plural("{n} die", "{n} dice", hand);
}

/**
 * List the turn's keeps, throw by throw. Those from before hot dice become one sum.
 * @param {Turn} turn
 */
export function setAside({ throws, rules }) {
  const first = Math.max(throws.map(({ hand }) => hand).lastIndexOf(rules.dice), 0);
  const earlier = first
    ? [{ dice: "", points: number(rules.scaled(throws[first - 1].points)) }]
    : [];
  const kept = throws
    .slice(first)
    .flatMap(({ keep, bonus }) =>
      keep ? { dice: keep.dice, points: number(rules.scaled(keep.points + bonus)) } : [],
    );
  return [...earlier, ...kept];
}
