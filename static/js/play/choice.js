// Entries that cannot simply be sent: the table sees them, and chooses (templates/play/choice.html).
/** @import { Done, History } from "../engine/history.js" */
/** @import { Obstacle, Replica } from "../sync/replica.js" */
import { gameAddress } from "../app/addresses.js";
import { all, allow, closest, element, find, isAllowed, show, write } from "../app/dom.js";
import { gameFileOf, saveFile } from "../app/files.js";
import { courier, games } from "../app/phone.js";
import { go } from "../app/router.js";
import { number, plural, text } from "../engine/wording.js";
import { told } from "../explain/narration.js";
import { difference } from "../sync/merge.js";

const MAX_LINES = 6;
const TIME_TO_LOOK = 2000;

/**
 * @typedef {{lines: string[], totals: string}} Side one version, as far as it differs
 * @typedef {object} Question
 * @property {Obstacle["kind"] | "stranded"} kind
 * @property {string} reason
 * @property {Replica} holder the copy of the game in which the entries wait
 * @property {Side | null} theirs
 * @property {Side} mine
 */

/**
 * @param {Replica} replica
 * @returns {Question | null}
 */
export function questionFor(replica) {
  const { obstacle } = replica;
  if (obstacle?.kind === "conflict") {
    const { kind, reason, theirs, mine } = obstacle;
    return {
      kind,
      reason,
      holder: replica,
      theirs: side(theirs.history, mine.notUndone, mine.leftOut),
      mine: side(mine.history, theirs.notUndone, theirs.leftOut),
    };
  }
  const holder = obstacle ? replica : games.strandedFor(replica);
  if (!holder) return null;
  const { undone, added } = difference(holder.confirmed, holder.history);
  return {
    kind: obstacle?.kind ?? "stranded",
    reason: obstacle?.reason ?? text("This phone has entries that the old link never delivered."),
    holder,
    theirs: null,
    mine: side(holder.history, undone, added),
  };
}

/**
 * @param {History} history
 * @param {Done[]} undone
 * @param {Done[]} added
 * @returns {Side}
 */
function side({ game }, undone, added) {
  // A keep that the next entry goes on from says nothing that the turn's result does not.
  const ends = added.filter(({ after }, at) => !after.openRecord || !isPlay(added[at + 1]));
  const lines = [
    ...undone.map((done) => text("Undone: {what}", { what: told(done) })),
    ...ends.map(inItsRound),
  ];
  const more = lines.length - MAX_LINES;
  if (more > 1)
    lines.splice(MAX_LINES, more, plural("and {n} more entry", "and {n} more entries", more));
  const totals = game.position.sides.map(
    ({ name, total }) => `\u2068${name}\u2069\u00a0${number(total)}`,
  );
  return { lines, totals: totals.join(" · ") };
}

/** @param {Done | undefined} done */
function isPlay(done) {
  return done?.entry.do === "play";
}

/** @param {Done} done */
function inItsRound(done) {
  if (!isPlay(done)) return told(done);
  const { position } = done.before;
  const what = text("Round {round}", { round: position.roundOf(position.thrower) });
  return text("{what}: {detail}", { what, detail: told(done) });
}

export class Choice {
  /** @type {Question | null} */
  #question = null;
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
   * A new question opens by itself, unless the answer may be to wait for a working link.
   * @param {Question | null} question
   */
  set(question) {
    const isNew = question?.kind !== this.#question?.kind;
    this.#question = question;
    if (!question) {
      this.#shown = "";
      if (this.dialog.open) this.dialog.close();
      return;
    }
    const shown = JSON.stringify([question.kind, question.theirs, question.mine]);
    if (shown !== this.#shown) this.#draw(question);
    this.#shown = shown;
    if (isNew && question.kind !== "gone" && question.kind !== "stopped") this.open();
  }

  open() {
    if (!this.dialog.open) this.dialog.showModal();
  }

  /** @param {Question} question */
  #draw({ kind, reason, holder, theirs, mine }) {
    const { dialog } = this;
    write(find("h2", dialog), reason);
    for (const only of all("[data-for]", dialog)) {
      const wanted = only.dataset.for?.split(" ").includes(kind) ?? false;
      show(only, wanted && (holder.waiting > 0 || only.dataset.waiting === undefined));
    }
    for (const [name, version] of Object.entries({ theirs, mine })) {
      const section = find(`[data-version=${name}]`, dialog);
      find("ul", section).replaceChildren(
        ...(version?.lines ?? []).map((line) => element("li", line)),
      );
      write(find("p", section), version?.totals ?? "");
    }
    this.#lock();
  }

  /** A tap that was meant for the pad, or for what stood here before, must choose nothing. */
  #lock() {
    const buttons = all("[data-choice]", this.dialog);
    for (const button of buttons) allow(button, false);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => buttons.forEach((button) => allow(button, true)), TIME_TO_LOOK);
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const button = closest(event, "[data-choice]");
    // Whoever is still tapping has not looked yet.
    if (!isAllowed(find("[data-choice]", this.dialog))) return this.#lock();
    if (!button || !this.#question) return;
    const { holder } = this.#question;
    const { choice } = button.dataset;
    if (choice === "file") {
      this.dialog.close();
      saveFile(gameFileOf(holder));
      return;
    }
    if (choice === "theirs" || choice === "mine") holder.choose(choice);
    if (choice === "enter") games.handOver(holder, this.replica);
    const separate = choice === "separate" && games.separate(holder);
    this.onChosen();
    if (separate) go(gameAddress(separate.secret));
    courier.send();
  }
}
