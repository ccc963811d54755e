// The dialog for entries that cannot be synced (templates/play/choice.html). It lists them, and the
// players choose what to do with them.
/** @import { Game } from "../engine/game.js" */
/** @import { Done, History } from "../engine/history.js" */
/** @import { Obstacle, Replica } from "../sync/replica.js" */
import { gameAddress } from "../app/addresses.js";
import {
  closest,
  drawList,
  element,
  find,
  findAll,
  isEnabled,
  setEnabled,
  setText,
  show,
} from "../app/dom.js";
import { gameFileOf, saveFile } from "../app/files.js";
import { games, syncClient } from "../app/phone.js";
import { go } from "../app/router.js";
import { number, text } from "../engine/wording.js";
import { difference } from "../sync/merge.js";
import { describeIn, isPlay, listDifference } from "./differences.js";

const MAX_LISTED = 6;
const LOCK_MS = 2000;

/**
 * @typedef {{items: string[], totals: string}} VersionSummary one version, as far as it differs
 * @typedef {object} SyncProblem
 * @property {Obstacle["kind"] | "stranded"} kind
 * @property {string} reason
 * @property {Replica} holder the copy of the game in which the entries wait
 * @property {VersionSummary | null} theirs
 * @property {VersionSummary} mine
 */

/**
 * @param {Replica} replica
 * @returns {SyncProblem | null}
 */
export function syncProblemOf(replica) {
  const { obstacle } = replica;
  if (obstacle?.kind === "conflict") {
    const { kind, reason, theirs, mine } = obstacle;
    return {
      kind,
      reason,
      holder: replica,
      theirs: summarize(theirs.history, mine.notUndone, mine.leftOut),
      mine: summarize(mine.history, theirs.notUndone, theirs.leftOut),
    };
  }
  const holder = obstacle ? replica : games.strandedCopyOf(replica);
  if (!holder) return null;
  const { undone, added } = difference(holder.confirmed, holder.history);
  return {
    kind: obstacle?.kind ?? "stranded",
    reason:
      obstacle?.reason ?? text("This phone has turns that weren’t sent before the link changed."),
    holder,
    theirs: null,
    mine: summarize(holder.history, undone, added),
  };
}

/**
 * @param {History} history
 * @param {Done[]} undone
 * @param {Done[]} added
 * @returns {VersionSummary}
 */
function summarize({ game }, undone, added) {
  const describe = (/** @type {Done} */ done) => describeWithRound(done, game);
  const items = listDifference({ undone, added }, describe, MAX_LISTED);
  const totals = game.position.sides.map(
    ({ name, total }) => `\u2068${name}\u2069\u00a0${number(game.rules.scaled(total))}`,
  );
  return { items, totals: totals.join(" · ") };
}

/**
 * @param {Done} done
 * @param {Game} game
 */
function describeWithRound(done, game) {
  const detail = describeIn(done, game);
  if (!isPlay(done)) return detail;
  const { position } = done.before;
  const what = text("Round {round}", { round: position.roundOf(position.thrower) });
  return text("{what}: {detail}", { what, detail });
}

export class ChoiceDialog {
  /** @type {SyncProblem | null} */
  #problem = null;
  #shown = "";
  #timer = 0;

  /**
   * @param {HTMLElement} page
   * @param {Replica} replica
   * @param {() => void} onChosen
   * @param {AbortSignal} signal
   */
  constructor(page, replica, onChosen, signal) {
    /** @type {HTMLDialogElement} */
    this.dialog = find("#choice", page);
    this.replica = replica;
    this.onChosen = onChosen;
    this.dialog.addEventListener("click", (event) => this.#onClick(event), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /**
   * Open the dialog for a new problem, unless the remedy may be to wait for a working link.
   * @param {SyncProblem | null} problem
   */
  set(problem) {
    const isNew = problem?.kind !== this.#problem?.kind;
    this.#problem = problem;
    if (!problem) {
      this.#shown = "";
      if (this.dialog.open) this.dialog.close();
      return;
    }
    const shown = JSON.stringify([problem.kind, problem.theirs, problem.mine]);
    if (shown !== this.#shown) this.#draw(problem);
    this.#shown = shown;
    if (isNew && problem.kind !== "gone" && problem.kind !== "stopped") this.open();
  }

  open() {
    if (!this.dialog.open) this.dialog.showModal();
  }

  /** @param {SyncProblem} problem */
  #draw({ kind, reason, holder, theirs, mine }) {
    const { dialog } = this;
    setText(find("h2", dialog), reason);
    for (const only of findAll("[data-for]", dialog)) {
      const wanted = only.dataset.for?.split(" ").includes(kind) ?? false;
      show(only, wanted && (holder.waiting > 0 || only.dataset.waiting === undefined));
    }
    for (const [name, version] of Object.entries({ theirs, mine })) {
      const section = find(`[data-version=${name}]`, dialog);
      drawList(find("ul", section), version?.items ?? [], (item) => element("li", item));
      setText(find("p", section), version?.totals ?? "");
    }
    this.#lock();
  }

  /** Disable the buttons briefly, so that a tap meant for the pad does not choose anything. */
  #lock() {
    const buttons = findAll("[data-choice]", this.dialog);
    for (const button of buttons) setEnabled(button, false);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => buttons.forEach((button) => setEnabled(button, true)), LOCK_MS);
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const button = closest(event, "[data-choice]");
    // Someone who is still tapping has not read the dialog yet, so extend the lock.
    if (!isEnabled(find("[data-choice]", this.dialog))) return this.#lock();
    if (!button || !this.#problem) return;
    const { holder } = this.#problem;
    const { choice } = button.dataset;
    if (choice === "file") {
      this.dialog.close();
      saveFile(gameFileOf(holder));
      return;
    }
    if (choice === "theirs" || choice === "mine") holder.choose(choice);
    if (choice === "enter") games.moveOutbox(holder, this.replica);
    const separate = choice === "separate" && games.separate(holder);
    this.onChosen();
    if (separate) go(gameAddress(separate.secret));
    syncClient.send();
  }
}
