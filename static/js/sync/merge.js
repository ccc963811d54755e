// Two versions of a game, grown from the same base, made into one. What still fits stands, the
// same play counts once, and the rest is for the table to choose about.
/** @import { Entry, Play } from "../engine/entries.js" */
/** @import { Game } from "../engine/game.js" */
/** @import { Done, History } from "../engine/history.js" */
/** @import { Step } from "../engine/notation.js" */
/** @import { Turn } from "../engine/turn.js" */
import { sameAction } from "../engine/entries.js";
import { attempt, Refusal } from "../engine/errors.js";
import { writeSteps } from "../engine/notation.js";
import { isLine } from "../engine/record.js";
import { oldestFirst, sharedLength } from "../engine/values.js";

/**
 * One version, with as much of the other as fits.
 * @typedef {object} Version
 * @property {History} history
 * @property {Done[]} notUndone what the other took back, and here still stands
 * @property {Done[]} leftOut what the other added, and does not fit here
 * @property {Done[]} repeated what both added
 */

/**
 * `agreed` is the version that holds everything, if either does.
 * @param {History} base
 * @param {History} theirs the server's
 * @param {History} mine
 */
export function merge(base, theirs, mine) {
  const versions = { theirs: combine(base, theirs, mine), mine: combine(base, mine, theirs) };
  const agreed = [versions.theirs, versions.mine].find(
    ({ notUndone, leftOut }) => !notUndone.length && !leftOut.length,
  );
  return { ...versions, agreed };
}

/**
 * What takes a game from one history to another with the same beginning.
 * @param {History} from
 * @param {History} to
 */
export function difference(from, to) {
  const [have, want] = [oldestFirst(from.done), oldestFirst(to.done)];
  const shared = sharedDepth(have, want);
  return { undone: have.slice(shared), added: want.slice(shared) };
}

/**
 * @param {Done[]} one
 * @param {Done[]} other
 */
function sharedDepth(one, other) {
  return sharedLength(one, other, (a, b) => sameAction(a.entry, b.entry));
}

/**
 * Only what stands in each counts: a play that was undone again asks nothing of the other.
 * @param {History} base
 * @param {History} kept
 * @param {History} other
 */
function combine(base, kept, other) {
  const [inBase, inKept, inOther] = [base, kept, other].map(({ done }) => oldestFirst(done));
  const [keptDepth, otherDepth] = [sharedDepth(inBase, inKept), sharedDepth(inBase, inOther)];
  /** @type {Version} */
  const version = { history: kept, notUndone: [], leftOut: [], repeated: [] };

  const takenBack = inKept.slice(otherDepth, keptDepth);
  const ownAdditions = inKept.slice(keptDepth);
  if (ownAdditions.length) version.notUndone = takenBack;
  else version.history = takenBack.reduce((history) => history.enter({ do: "undo" }), kept);

  const additions = inOther.slice(otherDepth);
  const rivals = [...version.notUndone, ...ownAdditions];
  const [ownTurns, otherTurns] = [finishedTurns(rivals), finishedTurns(additions)];
  for (const done of additions) {
    const { history } = version;
    const fate =
      done.entry.do === "play"
        ? fitPlay(history, done.entry, done, ownTurns, otherTurns)
        : fitChange(history, done, rivals);
    if (fate === "repeated") version.repeated.push(done);
    else if (fate instanceof Refusal || fate === "left out") version.leftOut.push(done);
    else version.history = fate;
  }
  return version;
}

/** @typedef {History | Refusal | "repeated" | "left out"} Fate */

/** @param {Partial<{player: number, turn: number}>} place */
function turnName({ player, turn }) {
  return `${turn} by ${player}`;
}

/**
 * The turn that a play left, whether it ended it or not.
 * @param {Game} after
 */
function turnLeftIn({ openRecord, past, turn }) {
  return !openRecord && past && isLine(past.top) ? past.top.turn : turn;
}

/**
 * @param {Done[]} additions
 * @returns {Map<string, Turn>}
 */
function finishedTurns(additions) {
  return new Map(
    additions.flatMap(({ entry, after }) =>
      entry.do === "play" && !after.openRecord ? [[turnName(entry), turnLeftIn(after)]] : [],
    ),
  );
}

/**
 * One phone may record the whole throw where another records only the dice kept.
 * @param {Step} a
 * @param {Step} b
 */
function sameStep(a, b) {
  const sameThrow = !a.thrown || !b.thrown || a.thrown === b.thrown;
  return a.kind === b.kind && a.keep === b.keep && a.points === b.points && sameThrow;
}

/**
 * Two phones may reach a turn's result by different taps: with dice, or as a typed total.
 * @param {Turn} a
 * @param {Turn | undefined} b
 */
function sameResult(a, b) {
  if (a.result !== b?.result) return false;
  return a.result === "zilch" ? !a.blankPenalty || a.isBlank === b.isBlank : a.points === b.points;
}

/**
 * @param {History} history
 * @param {Play & Entry} play
 * @param {Done} done
 * @param {Map<string, Turn>} ownTurns
 * @param {Map<string, Turn>} otherTurns
 * @returns {Fate}
 */
function fitPlay(history, play, done, ownTurns, otherTurns) {
  const { game } = history;
  const name = turnName(play);
  const underWay = !game.over && turnName(game.place) === name;
  const own = underWay ? game.turn.withoutWaitingThrow() : ownTurns.get(name);
  if (!own) return "left out";
  const { steps } = turnLeftIn(done.after);
  const shared = sharedLength(own.steps, steps, sameStep);
  if (shared === steps.length) return "repeated";
  if (!underWay) return sameResult(own, otherTurns.get(name)) ? "repeated" : "left out";
  // It must go on from the very steps that the turn has here.
  if (shared < own.steps.length || shared < done.before.place.step - 1) return "left out";
  const rest = { ...play, play: writeSteps(steps.slice(shared)), step: shared + 1 };
  const fitted = attempt(() => history.enter(rest));
  return fitted instanceof Refusal || bumpsIn(fitted.game) === bumpsIn(done.after)
    ? fitted
    : "left out";
}

/**
 * A bump that the table has seen must not come or go unasked.
 * @param {Game} after a play
 */
function bumpsIn({ openRecord, past }) {
  return JSON.stringify(!openRecord && past && isLine(past.top) && past.top.settlement.bumps);
}

/**
 * A rename, a change to the table or a correction, made without knowing of `rivals`.
 * @param {History} history
 * @param {Done} done
 * @param {Done[]} rivals
 * @returns {Fate}
 */
function fitChange(history, { entry, before, after }, rivals) {
  if (rivals.some((rival) => sameAction(rival.entry, entry))) return "repeated";
  const moved = attempt(() => history.enter(entry));
  // A table hears the gong when its line is back, and by then it may have no need of one.
  if ("gong" in entry) return moved instanceof Refusal ? history : moved;
  if (moved instanceof Refusal) return moved;
  const { game } = history;
  const otherTurns = writeTurns(game) !== writeTurns(before);
  // These would give the unseen turns to other players, or let them decide the game.
  const reseats = ["insert", "remove", "reseat", "finish_round"].includes(entry.do);
  if (otherTurns && (reseats || moved.game.over !== game.over)) return "left out";
  if (entry.do === "correct" && writeTurns(game, entry.turn) !== writeTurns(before, entry.turn)) {
    return "left out";
  }
  const strikesMore = struck(moved.game) - struck(game) > struck(after) - struck(before);
  return strikesMore ? "left out" : moved;
}

/**
 * What was entered for every turn, or for the one with this number.
 * @param {Game} game
 * @param {number} [number]
 */
function writeTurns(game, number) {
  const lines = number ? [game.line(number)] : game.lines();
  const turns = lines.map(({ player, record }) => `${player} ${writeSteps(record.steps)}`);
  return number ? turns[0] : [...turns, writeSteps(game.turn.steps)].join();
}

/** @param {Game} game */
function struck(game) {
  return game.lines().filter((line) => line.struck).length;
}
