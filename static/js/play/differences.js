// Says how one version of a game differs from another: what was undone, and what was added.
/** @import { Game } from "../engine/game.js" */
/** @import { Done, History } from "../engine/history.js" */
import { sameAction } from "../engine/entries.js";
import { writeSteps } from "../engine/notation.js";
import { plural, text } from "../engine/wording.js";
import { describeEntry, nameEntry, turnResult } from "../explain/narration.js";
import { difference } from "../sync/merge.js";

/** @typedef {{undone: Done[], added: Done[]}} Difference */

/**
 * Find what another phone has done between two of this phone's histories. A merge takes entries
 * out and puts them back in another order, or drops one that both phones made. Neither is news.
 * @param {History} before
 * @param {History} after
 * @returns {Difference}
 */
export function newsBetween(before, after) {
  const { undone, added } = difference(before, after);
  const logged = new Set(after.entries().map(({ key }) => key));
  return {
    undone: undone.filter((done) => !isAmong(added, done) && logged.has(done.entry.key)),
    added: added.filter((done) => !isAmong(undone, done)),
  };
}

/**
 * @param {Done[]} others
 * @param {Done} done
 */
function isAmong(others, done) {
  return others.some(
    (other) =>
      sameAction(other.entry, done.entry) &&
      (!isPlay(done) || other.before.position.turns === done.before.position.turns),
  );
}

/**
 * Tell whether any total on the scoreboard reads differently afterwards.
 * @param {History} before
 * @param {History} after
 */
export function changesATotal(before, after) {
  const [old, now] = [before, after].map(({ game }) =>
    game.position.sides.map(({ total }) => game.rules.scaled(total)),
  );
  return old.some((total, side) => total !== now[side]);
}

/** @param {Done | undefined} done */
export function isPlay(done) {
  return done?.entry.do === "play";
}

/**
 * Describe a difference in a few items.
 * @param {Difference} difference
 * @param {(done: Done) => string} describe an entry that was added
 * @param {number} most how many to list, if that leaves out two or more
 */
export function listDifference({ undone, added }, describe, most) {
  // Leave out a keep if the next entry continues the turn, since the turn's result covers it.
  const ends = (/** @type {Done[]} */ all) =>
    all.filter((done, at) => !(isPlay(done) && done.after.openRecord && isPlay(all[at + 1])));
  const items = [
    ...ends(undone).map((done) => text("Undone: {what}", { what: nameEntry(done) })),
    ...ends(added).map(describe),
  ];
  const more = items.length - most;
  if (more > 1)
    items.splice(most, more, plural("and {n} more change", "and {n} more changes", more));
  return items;
}

/**
 * Describe an entry as it counts in `game`, where a later change of rules may have rescored it.
 * @param {Done} done
 * @param {Game} game
 */
export function describeIn(done, game) {
  const then = isPlay(done) && done.after.lineJustEnded;
  const now = then && then.after.turns <= game.position.turns && game.line(then.after.turns);
  const isSame = now && writeSteps(now.turn.steps) === writeSteps(then.turn.steps);
  return isSame && now.player === then.player ? turnResult(now) : describeEntry(done);
}
