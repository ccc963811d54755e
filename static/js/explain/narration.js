// What just happened and what matters now, in a line each.
/** @import { TableChange } from "../engine/entries.js" */
/** @import { Game } from "../engine/game.js" */
/** @import { Done, History } from "../engine/history.js" */
/** @import { Position } from "../engine/position.js" */
/** @import { Amendment, Line } from "../engine/record.js" */
import { isLine, resultOf } from "../engine/record.js";
import { number, shortened, text } from "../engine/wording.js";

const NAME_IN_A_LINE = 16;
const WITHIN_A_GOOD_TURN = 3000;

/** @param {string} name */
export function short(name) {
  return shortened(name.trim(), NAME_IN_A_LINE);
}

/**
 * The last entry: "Åsa +700".
 * @param {History} history
 */
export function latest({ log, done, undone }) {
  if (log?.top.do === "undo" && undone) return text("Undone: {what}", { what: told(undone.top) });
  if (log?.top.do === "redo" && done) return text("Redone: {what}", { what: told(done.top) });
  return done ? told(done.top) : "";
}

/** @param {Done} done */
export function told({ entry, before, after }) {
  switch (entry.do) {
    case "play":
      return played(after);
    case "rename":
      return text("{old} is now {new}", {
        old: short(before.name(entry.player)),
        new: short(entry.name),
      });
    case "join":
    case "leave":
    case "come_back":
    case "end_early":
      return tableChange(entry, after.position);
    default:
      return after.amendments ? amendment(after.amendments.top, after.position) : "";
  }
}

/** @param {Game} game */
function played({ openRecord, past, turn }) {
  if (!openRecord && past && isLine(past.top)) return turnResult(past.top);
  const name = short(turn.name);
  const keep = turn.throws.at(-1)?.keep;
  if (keep) return text("{name} keeps {points}", { name, points: keep.points });
  return turn.bonus
    ? text("{name} takes high stakes", { name })
    : text("{name} has thrown", { name });
}

/** @param {Line} line */
function turnResult(line) {
  const name = short(line.after.players[line.player].name);
  const { points, penalty } = line.settlement;
  const result = resultOf(line);
  if (result === "bank") return text("{name} +{points}", { name, points });
  if (result === "over") {
    const [what, detail] = [text("{name} goes over", { name }), gift(line)];
    return detail ? text("{what}: {detail}", { what, detail }) : what;
  }
  if (penalty) return text("{name}: third zilch, {penalty}", { name, penalty });
  return result === "zilch" ? text("{name}: zilch", { name }) : text("{name} skips", { name });
}

/** @param {Line} line */
export function gift({ settlement: { gift: given }, after }) {
  if (!given) return "";
  const values = { name: after.sides[given.side].name, points: given.points };
  return given.lost
    ? text("{points} is too much for {name}", values)
    : text("{name} receives {points}", values);
}

/**
 * @param {TableChange} action
 * @param {Position} position
 */
export function tableChange(action, position) {
  if (action.do === "end_early") return text("The table ends the game early");
  if (action.do === "join") return text("{name} joins", { name: short(action.name) });
  const name = short(position.players[action.player].name);
  return action.do === "leave"
    ? text("{name} leaves", { name })
    : text("{name} comes back", { name });
}

/**
 * A turn in one word, for a cell on the sheet.
 * @param {Line} line
 */
export function resultWord(line) {
  switch (resultOf(line)) {
    case "zilch":
      return text("zilch");
    case "skip":
      return text("skip");
    case "over":
      return text("over");
    case "struck":
      return text("struck out");
    case "bank":
      return number(line.settlement.points);
  }
}

/**
 * Only the server can name the settings that a change of rules changed.
 * @param {Amendment} change
 * @param {Position} position
 * @param {Line} [now] where the turn is now: a later correction may have moved it
 */
export function amendment({ action, round, player, old: line }, position, now) {
  if (player === null) return text("The rules were changed");
  const { name } = position.players[now?.player ?? player];
  const turn = text("Round {round}, {name}", { round: now?.after.lastRound ?? round, name });
  if (!line) return text("{turn}: inserted", { turn });
  const old = resultWord(line);
  if (action.do === "let_stand") return text("{turn}: contested, and {old} stands", { turn, old });
  if (action.do === "correct") return text("{turn}: corrected, was {old}", { turn, old });
  return text("{turn}: removed, was {old}", { turn, old });
}

/**
 * What the thrower should know, with `points` in the turn. What is needed counts down.
 * @param {Game} game
 */
export function warnings(game, points = game.turn.points) {
  const { position, rules, turn } = game;
  const penalty = position.penaltyAtStake();
  const notes = [
    stillNeeded(game, points),
    turn.bonus && text("High stakes: +{n}", { n: turn.bonus }),
    penalty && text("A third zilch costs {points}", { points: penalty }),
  ].filter(Boolean);
  if (!notes.length && !turn.opened && !points) {
    return text("{points} in one turn to enter", { points: rules.opening });
  }
  return notes.join(" · ");
}

/**
 * @param {Game} game
 * @param {number} inTurn
 */
function stillNeeded({ position, turn, rules: { target, exact } }, inTurn) {
  if (position.finalRound) {
    const name = short(position.sides[position.contenders()[0]].name);
    const toLead = position.pointsToLead();
    const points = Math.max(toLead, turn.threshold) - inTurn;
    if (!toLead) return text("{name} leads", { name });
    if (points > 0) return text("{points} more to pass {name}", { points, name });
    const wins = position.fate(turn.with({ points: inTurn, result: "bank" })) === "wins";
    return wins ? text("Enough to win") : text("Enough to pass {name}", { name });
  }
  const points = target - position.sideOf(position.thrower).total - inTurn;
  if (points > Math.min(WITHIN_A_GOOD_TURN, target / 2)) return "";
  if (exact) return points > 0 ? text("Exactly {points} more to win", { points }) : "";
  if (points > 0) return text("{points} more to reach {target}", { points, target });
  return text("Enough to reach {target}", { target });
}

/** @param {Position} position */
export function result({ outcome, winner, players, thrower }) {
  if (!outcome) return text("Unfinished: {name} to throw", { name: players[thrower].name });
  if (!winner) return text("Nobody wins");
  return text("{name} wins with {total}", { name: winner.name, total: winner.total });
}

/** @param {Position} position */
export function howItEnded({ outcome, winner, sides, rules }) {
  switch (outcome?.reason) {
    case "final_round":
      return sides.filter(({ total }) => total === winner?.total).length > 1
        ? text("Equal totals: whoever got there first wins.")
        : text("Highest after the final round.");
    case "target":
      return text("First to {target}.", { target: rules.target });
    case "gift":
      return text("A gift landed on the target.");
    case "six_ones":
      return text("Six 1s win at once.");
    case "last_side":
      return text("The game ended when the others left.");
    case "ended_early":
      return text("The game was ended early.");
    case undefined:
      return "";
  }
}
