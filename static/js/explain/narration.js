// One-line descriptions of entries, corrections and results.
/** @import { Game } from "../engine/game.js" */
/** @import { Done, History } from "../engine/history.js" */
/** @import { Position } from "../engine/position.js" */
/** @import { Amendment, Change, Line } from "../engine/record.js" */
/** @import { Rules } from "../engine/rules.js" */
import { isCorrection } from "../engine/entries.js";
import { isLine, resultOf } from "../engine/record.js";
import { day, listed, number, shortened, signed, text } from "../engine/wording.js";

const MAX_SHORT_NAME_LENGTH = 16;

/** @param {string} name */
export function short(name) {
  return shortened(name.trim(), MAX_SHORT_NAME_LENGTH);
}

/**
 * Describe the last entry, such as "Åsa +700".
 * @param {History} history
 */
export function latest({ log, done, undone }) {
  if (log?.top.do === "undo" && undone)
    return text("Undone: {what}", { what: nameEntry(undone.top) });
  if (log?.top.do === "redo" && done) return text("Redone: {what}", { what: nameEntry(done.top) });
  return done ? describeEntry(done.top) : "";
}

/**
 * Label the button that undoes an entry: "Undo Mum’s zilch".
 * @param {Done} done
 */
export function undoLabel(done) {
  return text("Undo {what}", { what: nameEntry(done) });
}

/**
 * Name an entry, for use inside a sentence: "Mum’s zilch".
 * @param {Done} done
 */
export function nameEntry(done) {
  const { entry, after: game } = done;
  const line = game.lineJustEnded;
  if (entry.do !== "play") return text("“{what}”", { what: describeEntry(done) });
  if (!line) return text("{name}’s last throw", { name: short(game.turn.name) });
  const name = short(game.name(line.player));
  const { result } = line.turn;
  const points = game.rules.scaled(line.settlement.points);
  if (result === "bank") return text("{name}’s {points}", { name, points });
  return result === "zilch"
    ? text("{name}’s zilch", { name })
    : text("{name}’s last turn", { name });
}

/** @param {Done} done */
export function describeEntry({ entry, before, after }) {
  const { past, amendments, position } = after;
  if (entry.do === "play") return played(after);
  if (entry.do === "rename" || entry.do === "rename_team") {
    const old =
      "side" in entry ? before.position.sides[entry.side].name : before.name(entry.player);
    return text("{old} is now {new}", { old: short(old), new: short(entry.name) });
  }
  if (isCorrection(entry)) return amendments ? amendment(amendments.top, position) : "";
  return past && !isLine(past.top) ? tableChange(past.top, position) : "";
}

/** @param {Game} game */
function played({ lineJustEnded, turn }) {
  if (lineJustEnded) return turnResult(lineJustEnded);
  const name = short(turn.name);
  const keep = turn.throws.at(-1)?.keep;
  if (keep) return text("{name} keeps {points}", { name, points: turn.rules.scaled(keep.points) });
  return turn.bonus
    ? text("{name} goes for high stakes", { name })
    : text("{name} has thrown", { name });
}

/** @param {Line} line */
export function turnResult(line) {
  const [what, detail] = [ownResult(line), toOthers(line)];
  return detail ? text("{what}: {detail}", { what, detail }) : what;
}

/** @param {Line} line */
function ownResult({ after, player, settlement, turn: { result, rules } }) {
  const name = short(after.players[player].name);
  const [points, penalty] = [rules.scaled(settlement.points), rules.scaled(settlement.penalty)];
  if (result === "bank") return text("{name} +{points}", { name, points });
  if (result === "skip") return text("{name} skips", { name });
  if (settlement.third) return text("{name}: third zilch, {penalty}", { name, penalty });
  if (penalty) return text("{name}: zilch, {penalty}", { name, penalty });
  return result === "over" ? text("{name} goes over", { name }) : text("{name}: zilch", { name });
}

/**
 * Describe what a turn did to other sides: a gift, or bumps.
 * @param {Pick<Line, "settlement" | "after">} line
 */
export function toOthers({ settlement: { gift, bumps }, after: { sides, rules } }) {
  if (gift) {
    const values = { name: sides[gift.side].name, points: rules.scaled(gift.points) };
    return gift.lost
      ? text("{points} is too much for {name}", values)
      : text("{name} gets {points}", values);
  }
  return bumps
    .map(({ side, points }) =>
      text("{name} is bumped, {by}", { name: short(sides[side].name), by: -rules.scaled(points) }),
    )
    .join(", ");
}

/**
 * @param {Change} change
 * @param {Position} position
 */
export function tableChange(change, position) {
  const what = whatChanged(change, position);
  const reason = change.struck?.message;
  return reason ? text("{what}, struck out. {reason}", { what, reason }) : what;
}

/**
 * @param {Change} change
 * @param {Position} position
 */
function whatChanged({ action, after, points, struck }, { players, sides, rules }) {
  const nameOf = (/** @type {number} */ player) => short(players[player].name);
  switch (action.do) {
    case "join":
      return text("{name} joins", { name: short(action.name) });
    case "leave":
      return text("{name} leaves", { name: nameOf(action.player) });
    case "come_back":
      return text("{name} comes back", { name: nameOf(action.player) });
    case "end_early":
      return text("The game was ended early");
    case "set_result":
      return text("Only the final totals were written down");
    case "finish_round": {
      const last = { round: after.roundOf(after.thrower) };
      if (action.gong) return text("Last round called: round {round}", last);
      return text("The game ends after round {round}", last);
    }
    case "adjust":
      return text("{name}’s score is adjusted by {by}", {
        name: short(sides[action.side].name),
        by: signed(rules.scaled(struck ? action.points : points)),
      });
    case "reseat":
      return text("New order: {names}", { names: action.order.map(nameOf).join(", ") });
    case "set_date":
      return text("Date changed to {date}", { date: day(action.date) });
  }
}

/**
 * Describe a turn in one word or number, for a cell on the sheet.
 * @param {Line} line
 * @param {Rules} rules those in force, which an edited turn's earlier line may not have
 */
export function resultWord(line, rules = line.turn.rules) {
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
      return number(rules.scaled(line.settlement.points));
  }
}

/**
 * Describe a correction. A change of rules gets no details, since only the server can name
 * settings.
 * @param {Amendment} change
 * @param {Position} position
 * @param {Line} [now] where the turn is now: a later correction may have moved it
 */
export function amendment({ action, round, player, old: line }, position, now) {
  if (player === null) return text("The rules were changed");
  const { name } = position.players[now?.player ?? player];
  const turn = text("Round {round}, {name}", { round: now?.after.lastRound ?? round, name });
  if (!line) return text("{turn}: added later", { turn });
  const old = resultWord(line, position.rules);
  if (action.do === "let_stand") return text("{turn}: disputed, but {old} stands", { turn, old });
  if (action.do === "correct") return text("{turn}: edited, was {old}", { turn, old });
  return text("{turn}: removed, was {old}", { turn, old });
}

/**
 * Head a score sheet: with the result, once there is one.
 * @param {Position} position
 */
export function heading(position) {
  return position.outcome ? result(position) : text("Score sheet");
}

/** @param {Position} position */
export function result({ outcome, winners, alone, players, thrower, rules }) {
  if (!outcome) return text("Still playing: {name}’s turn", { name: players[thrower].name });
  if (!winners.length) return text("Nobody wins");
  const values = {
    name: listed(winners.map(({ name }) => name)),
    total: rules.scaled(winners[0].total),
  };
  if (alone) return text("{name} finishes with {total}", values);
  return winners[1]
    ? text("{name} share the win with {total}", values)
    : text("{name} wins with {total}", values);
}

/** @param {Position} position */
export function howItEnded(position) {
  switch (position.outcome?.reason) {
    case "final_round":
      return afterTheFinalRound(position);
    case "target":
      return text("First to {target}.", { target: position.rules.scaled(position.rules.target) });
    case "gift":
      return text("The points given away were just enough to win.");
    case "six_ones":
      return text("Six 1s win the game.");
    case "winning_keep":
      return text("Those dice win the game.");
    case "last_side":
      return text("Everyone else left the game.");
    case "ended_early":
      return text("The game was ended early.");
    case "result_only":
      return text("Only the final totals were written down, so they are not checked.");
    case undefined:
      return "";
  }
}

/** @param {Position} position */
function afterTheFinalRound(position) {
  const { alone, sides, winners, rules } = position;
  if (alone) return text("A game on your own doesn’t count as a win.");
  const level = position.contenders().filter((side) => sides[side].total === winners[0]?.total);
  if (level.length < 2 || rules.ties === "shared")
    return text("Most points after the final round.");
  return rules.ties === "first"
    ? text("It’s a tie, so whoever got there first wins.")
    : text("It’s a tie, so whoever got there last wins.");
}
