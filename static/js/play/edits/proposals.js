// The entries that change a game's past as the players ask, and what those would do, in words.
/** @import { Action, Entry } from "../../engine/entries.js" */
/** @import { Game } from "../../engine/game.js" */
/** @import { Done, History } from "../../engine/history.js" */
/** @import { Line } from "../../engine/record.js" */
/** @import { Stack } from "../../engine/values.js" */
import { attempt, Refusal } from "../../engine/errors.js";
import { writeSteps } from "../../engine/notation.js";
import { listed, plural, text } from "../../engine/wording.js";
import { result, short } from "../../explain/narration.js";

const KEY_LENGTH = 22;

/**
 * @param {History} history
 * @param {Action[]} actions
 */
export function afterAll(history, actions) {
  return attempt(() => actions.reduce((after, action) => after.enter(action), history));
}

/**
 * Take a turn's points away, and leave every other turn with its player.
 * @param {Game} game
 * @param {Line} line
 * @returns {Action[]}
 */
export function removing(game, line) {
  const turn = line.after.turns;
  const leavesNoGap = line.outOfTurn || (turn === game.position.turns && !game.openRecord);
  return [leavesNoGap ? { do: "remove", turn } : { do: "correct", turn, play: "skip" }];
}

/**
 * Give a turn to another player. It changes places with their turn of that round. If they have had
 * none, those before them are skipped.
 * @param {History} history
 * @param {Line} line
 * @param {number} player
 * @returns {Action[] | null}
 */
export function giving(history, line, player) {
  const turn = line.after.turns;
  const theirs = history.game
    .lines()
    .find((one) => one.player === player && one.after.lastRound === line.after.lastRound);
  if (!theirs) {
    const arrived = (/** @type {Game} */ game, /** @type {number} */ skips) =>
      game.position.turns >= turn + skips && game.line(turn + skips).player === player;
    return skipsUntil(history, () => ({ do: "insert", turn, play: "skip" }), arrived);
  }
  return [
    { do: "correct", turn, play: writeSteps(theirs.record.steps) },
    { do: "correct", turn: theirs.after.turns, play: writeSteps(line.record.steps) },
  ];
}

/**
 * Pass the dice to a player by skipping those before them. A turn under way moves with the dice.
 * @param {History} history
 * @param {number} player
 * @returns {Action[] | null} null if they have no turn left
 */
export function passingTo(history, player) {
  /** @type {(game: Game) => Action} */
  const skip = ({ openRecord, position }) =>
    openRecord
      ? { do: "insert", turn: position.turns + 1, play: "skip" }
      : { do: "play", play: "skip" };
  return skipsUntil(history, skip, ({ over, position }) => !over && position.thrower === player);
}

/**
 * @param {History} history
 * @param {(game: Game) => Action} skip
 * @param {(game: Game, skips: number) => boolean} isDone
 */
function skipsUntil(history, skip, isDone) {
  const actions = [];
  for (let now = history; actions.length < history.game.position.players.length;) {
    const action = skip(now.game);
    const after = afterAll(now, [action]);
    if (after instanceof Refusal) break;
    if (isDone((now = after).game, actions.push(action))) return actions;
  }
  return null;
}

/**
 * List what differs between two versions of a game, in sentences.
 * @param {Game} before
 * @param {Game} after
 */
export function describeEffect(before, after) {
  const totals = after.position.sides.flatMap(({ name, total }, side) => {
    const old = before.rules.scaled(before.position.sides[side].total);
    const now = after.rules.scaled(total);
    return now === old ? [] : text("{name} {old} → {new}", { name: short(name), old, new: now });
  });
  const [old, lines] = [before.lines(), after.lines()];
  const struck = (/** @type {Line[]} */ some) => some.filter((line) => line.struck).length;
  const newlyStruck = struck(lines) - struck(old);
  const skipped = lines
    .slice(old.length)
    .filter(({ turn }) => turn.result === "skip")
    .map(({ player }) => short(after.name(player)));
  const keepsItsTurn = !before.openRecord || after.openRecord || after.over;
  const whoseTurn = before.over || after.position.thrower !== before.position.thrower;
  return [
    ...(totals.length ? totals : [text("Nobody’s total changes.")]),
    newlyStruck > 0 &&
      plural("{n} later turn no longer counts.", "{n} later turns no longer count.", newlyStruck),
    skipped.length > 0 && text("Skipped: {names}", { names: listed(skipped) }),
    !keepsItsTurn && text("The current turn is cleared."),
    after.over
      ? result(after.position)
      : whoseTurn && text("{name}’s turn", { name: short(after.turn.name) }),
  ].filter((sentence) => typeof sentence === "string");
}

/**
 * Make the key of one of several entries that are one change to the players.
 * @param {string} key shared by them all
 * @param {number} index
 */
export function keyInGroup(key, index) {
  return `${key}_${index}`;
}

/**
 * Count the entries on top of a stack that one Undo or Redo takes.
 * @param {Stack<Done>} stack
 */
export function sizeOfGroup(stack) {
  const groupOf = (/** @type {Entry} */ { key }) =>
    key?.[KEY_LENGTH] === "_" && key.slice(0, KEY_LENGTH);
  const group = stack && groupOf(stack.top.entry);
  let size = 1;
  for (let at = stack?.rest; group && at && groupOf(at.top.entry) === group; at = at.rest) size++;
  return size;
}
