// Merges two versions of a game that share a base: the server's and this phone's. Entries that
// still fit are kept, and a play that both have counts once. Anything else is a conflict, which the
// players settle (play/choice.js).
/** @import { Entry, Play } from "../engine/entries.js" */
/** @import { Game } from "../engine/game.js" */
/** @import { Done, History } from "../engine/history.js" */
/** @import { Step } from "../engine/notation.js" */
/** @import { Turn } from "../engine/turn.js" */
import { sameAction } from "../engine/entries.js";
import { attempt, Refusal } from "../engine/errors.js";
import { writeSteps } from "../engine/notation.js";
import { oldestFirst, sharedLength } from "../engine/values.js";

/**
 * One version, with as many of the other's changes as fit.
 * @typedef {object} Version
 * @property {History} history
 * @property {Done[]} notUndone what the other undid, and is still in force here
 * @property {Done[]} leftOut what the other added, and does not fit here
 * @property {Done[]} repeated what both added
 */

/**
 * Merge in both directions. `agreed` is the result that loses nothing, if either does.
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
 * List what to undo and what to add to get from one history to another.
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
 * Apply `other`'s changes to `kept`. Entries that were made and then undone are ignored.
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
  const concurrent = [...version.notUndone, ...ownAdditions];
  const [ownTurns, otherTurns] = [finishedTurns(concurrent), finishedTurns(additions)];
  for (const done of additions) {
    const { history } = version;
    const result =
      done.entry.do === "play"
        ? fitPlay(history, done.entry, done, ownTurns, otherTurns)
        : fitChange(history, done, concurrent);
    if (result === "repeated") version.repeated.push(done);
    else if (result instanceof Refusal || result === "left out") version.leftOut.push(done);
    else version.history = result;
  }
  return version;
}

/** @typedef {History | Refusal | "repeated" | "left out"} FitResult */

/** @param {Partial<{player: number, turn: number}>} place */
function turnKey({ player, turn }) {
  return `${turn} by ${player}`;
}

/**
 * Return the turn that the last play belongs to, whether or not the play ended it.
 * @param {Game} after
 */
function turnLeftIn({ lineJustEnded, turn }) {
  return lineJustEnded?.turn ?? turn;
}

/**
 * @param {Done[]} additions
 * @returns {Map<string, Turn>}
 */
function finishedTurns(additions) {
  return new Map(
    additions.flatMap(({ entry, after }) =>
      entry.do === "play" && !after.openRecord ? [[turnKey(entry), turnLeftIn(after)]] : [],
    ),
  );
}

/**
 * Compare steps. One phone may record the whole throw where another records only the keep.
 * @param {Step} a
 * @param {Step} b
 */
function sameStep(a, b) {
  const sameThrow = !a.thrown || !b.thrown || a.thrown === b.thrown;
  return a.kind === b.kind && a.keep === b.keep && a.points === b.points && sameThrow;
}

/**
 * Compare turns by result. One phone may tap the dice where another types the total.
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
 * @returns {FitResult}
 */
function fitPlay(history, play, done, ownTurns, otherTurns) {
  const { game } = history;
  const name = turnKey(play);
  const underWay = !game.over && turnKey(game.place) === name;
  const own = underWay ? game.turn.withoutWaitingThrow() : ownTurns.get(name);
  if (!own) return "left out";
  const { steps } = turnLeftIn(done.after);
  const shared = sharedLength(own.steps, steps, sameStep);
  if (shared === steps.length) return "repeated";
  if (!underWay) return sameResult(own, otherTurns.get(name)) ? "repeated" : "left out";
  // The play must continue from exactly the steps that the turn has here.
  if (shared < own.steps.length || shared < done.before.place.step - 1) return "left out";
  const rest = { ...play, play: writeSteps(steps.slice(shared)), step: shared + 1 };
  const fitted = attempt(() => history.enter(rest));
  return fitted instanceof Refusal || bumpsIn(fitted.game) === bumpsIn(done.after)
    ? fitted
    : "left out";
}

/**
 * Describe the bumps that a play caused. A merge must not add or remove one without asking.
 * @param {Game} after a play
 */
function bumpsIn({ lineJustEnded }) {
  return JSON.stringify(lineJustEnded?.settlement.bumps);
}

/**
 * Fit in a rename, a table edit or a correction that was made without knowing of `concurrent`.
 * @param {History} history
 * @param {Done} done
 * @param {Done[]} concurrent
 * @returns {FitResult}
 */
function fitChange(history, { entry, before, after }, concurrent) {
  if (concurrent.some((other) => sameAction(other.entry, entry))) return "repeated";
  const moved = attempt(() => history.enter(entry));
  // An offline table gets the gong late. If it no longer applies, drop it without a conflict.
  if ("gong" in entry) return moved instanceof Refusal ? history : moved;
  if (moved instanceof Refusal) return moved;
  const { game } = history;
  const otherTurns = writeTurns(game) !== writeTurns(before);
  // These would give the concurrent turns to other players, or let those turns decide the game.
  const reseats = ["insert", "remove", "reseat", "finish_round"].includes(entry.do);
  if (otherTurns && (reseats || moved.game.over !== game.over)) return "left out";
  if (entry.do === "correct" && writeTurns(game, entry.turn) !== writeTurns(before, entry.turn)) {
    return "left out";
  }
  const strikesMore =
    countStruck(moved.game) - countStruck(game) > countStruck(after) - countStruck(before);
  return strikesMore ? "left out" : moved;
}

/**
 * Write out what was entered for every turn, or for the one with this number.
 * @param {Game} game
 * @param {number} [number]
 */
function writeTurns(game, number) {
  const lines = number ? [game.line(number)] : game.lines();
  const turns = lines.map(({ player, record }) => `${player} ${writeSteps(record.steps)}`);
  return number ? turns[0] : [...turns, writeSteps(game.turn.steps)].join();
}

/** @param {Game} game */
function countStruck(game) {
  return game.lines().filter((line) => line.struck).length;
}
