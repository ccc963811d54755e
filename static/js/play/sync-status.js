// What the play screen says about the sync: failures, and entries from other phones.
/** @import { Done, History } from "../engine/history.js" */
/** @import { Replica } from "../sync/replica.js" */
/** @import { Notice } from "./notice.js" */
/** @import { Pad } from "./pad/pad.js" */
import { find, setAttr, setText, show } from "../app/dom.js";
import { gameFileOf, saveFile } from "../app/files.js";
import { couldBeCleared, syncClient } from "../app/phone.js";
import { spaced, text } from "../engine/wording.js";
import { describeEntry, latest, short } from "../explain/narration.js";
import { describeUnsent } from "../pages/unsent.js";
import { describeIn, isPlay, listDifference, newsBetween } from "./differences.js";

const MAX_NEWS_LISTED = 3;

/**
 * Show above the scoreboard why entries are not reaching the server, and how many wait.
 * @param {HTMLElement} page
 * @param {Replica} replica
 */
export function drawSyncStatus(page, replica) {
  const { failure } = syncClient;
  const cause = failure === "network" ? text("No connection") : text("The server is not saving");
  const parts = [
    failure && (syncClient.cause ?? cause),
    (failure || replica.obstacle) && describeUnsent(replica),
    !replica.serverState.club && replica.serverState.leftOut,
  ].filter(Boolean);
  const status = find("#sync-status", page);
  setText(status, parts.join(" · "));
  show(status, parts.length > 0);
  setAttr(page, "data-saved", !replica.unsent);
}

/**
 * Warn if unsent entries cannot be stored, or if a finished game is about to be put away unsent.
 * @param {Replica} replica
 * @returns {Notice | null}
 */
export function storageWarning(replica) {
  if (syncClient.failure && replica.inMemoryOnly) {
    return {
      words: text("This phone cannot store the game. Keep this page open until it is sent."),
    };
  }
  if (!replica.history.game.over || !couldBeCleared(replica)) return null;
  return {
    words: text("Not sent yet. Safari may forget this game after a week, so save a copy."),
    calm: true,
    button: { label: text("Save as a file"), onTap: () => saveFile(gameFileOf(replica)) },
  };
}

/**
 * Say what another phone has entered, and what that cleared from the pad.
 * @param {History} before
 * @param {History} history
 * @param {Pad["draft"]} cleared
 * @returns {Notice}
 */
export function otherPhoneNotice(before, history, { dice, total, entered }) {
  const { undone, added } = newsBetween(before, history);
  // Of the plays, the last is enough, unless they replace something.
  const lastPlay = added.filter(isPlay).at(-1);
  const told = added.filter((done) => undone.length || !isPlay(done) || done === lastPlay);
  const describe = (/** @type {Done} */ done) => describeIn(done, history.game);
  const news = listDifference({ undone, added: told }, describe, MAX_NEWS_LISTED);
  const typed = [spaced(entered ? "" : dice), total].filter(Boolean).join(", ");
  const words = [
    text("From another phone: {what}.", { what: news.join(" · ") || latest(history) }),
    typed && text("Cleared from your pad: {m}.", { m: typed }),
  ];
  return { words: words.join(" ").trim(), calm: true };
}

/**
 * Ask whether an entry is new, or repeats what another phone has just entered.
 * @param {Done} theirs
 * @param {History} history
 * @param {{onSame: () => void, onNew: () => void}} answers
 * @returns {Notice}
 */
export function repeatQuestion(theirs, { game }, { onSame, onNew }) {
  const values = { what: describeEntry(theirs), name: short(game.turn.name) };
  const inTheirTurn = theirs.after.openRecord && theirs.after.place.turn === game.place.turn;
  return {
    words: text("Another phone has just entered: {what}. Is yours the same?", values),
    button: { label: text("Same: count it once"), onTap: onSame },
    other: {
      label: inTheirTurn ? text("New throw") : text("New turn for {name}", values),
      onTap: onNew,
    },
  };
}

/**
 * Ask whether an Undo is meant for the entry that another phone has just undone.
 * @param {Done} undone
 * @param {{onSame: () => void, onNew: () => void}} answers
 * @returns {Notice}
 */
export function undoQuestion(undone, { onSame, onNew }) {
  return {
    words: text("Another phone has just undone this: {what}.", { what: describeEntry(undone) }),
    button: { label: text("That’s enough"), onTap: onSame },
    other: { label: text("Undo one more"), onTap: onNew },
  };
}

/**
 * @param {Done} done
 * @returns {Notice}
 */
export function countedOnceNotice(done) {
  const what = describeEntry(done);
  const words = text("Another phone had entered it too: {what}. It counts once.", { what });
  return { words, calm: true };
}
