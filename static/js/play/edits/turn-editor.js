// Puts an earlier turn on the play screen's pad. The scoreboard gives way to what the edit would
// change, and Confirm (templates/play/editing.html).
/** @import { Action } from "../../engine/entries.js" */
/** @import { Step } from "../../engine/notation.js" */
/** @import { Line } from "../../engine/record.js" */
/** @import { Turn } from "../../engine/turn.js" */
/** @import { Draft } from "../pad/pad.js" */
/** @import { PlayScreen } from "../screen.js" */
import { drawList, element, find, isEnabled, setAttr, setEnabled, setText } from "../../app/dom.js";
import { attempt, Refusal } from "../../engine/errors.js";
import { writeSteps } from "../../engine/notation.js";
import { text } from "../../engine/wording.js";
import { resultWord, short } from "../../explain/narration.js";
import { drawHeadline } from "../board.js";
import { pointOf } from "../draft.js";
import { showMoment } from "../moment.js";
import { EMPTY_DRAFT } from "../pad/pad.js";
import { afterAll, describeEffect } from "./proposals.js";

/**
 * @typedef {object} Edit
 * @property {Line} line
 * @property {"correct" | "insert"} kind
 * @property {Turn[]} turns the turn before the first tap, and after each entry
 * @property {string} refusal why the last entry was not taken
 * @property {Draft} draft what the pad had for the turn under way
 * @property {string} point where the game stood then
 */

export class TurnEditor {
  /** @type {Edit | null} */
  #edit = null;

  /**
   * @param {PlayScreen} screen
   * @param {AbortSignal} signal
   */
  constructor(screen, signal) {
    this.screen = screen;
    this.box = find("#editing", screen.page);
    this.confirm = find(".primary", this.box);
    this.confirm.addEventListener("click", () => this.#confirm(), { signal });
    find("[data-cancel]", this.box).addEventListener("click", () => this.end(), { signal });
  }

  get active() {
    return this.#edit !== null;
  }

  /** What waits to go back on the pad, unless another phone has moved the game on. */
  get waitingDraft() {
    const edit = this.#edit;
    return edit?.point === pointOf(this.screen.history.game) ? edit.draft : EMPTY_DRAFT;
  }

  /**
   * @param {Line} line
   * @param {Edit["kind"]} kind
   */
  begin(line, kind) {
    const { keys, history, page, hold } = this.screen;
    const first = line.before.beginTurn(kind === "correct" ? line.record.stakesDice : 0);
    const { draft } = keys.pad;
    this.#edit = { line, kind, turns: [first], refusal: "", draft, point: pointOf(history.game) };
    hold.stop();
    showMoment(page, null);
    keys.setTurn(first);
    this.screen.draw();
  }

  end() {
    const { keys, history } = this.screen;
    keys.setTurn(history.game.turn, this.waitingDraft);
    keys.pause();
    this.#edit = null;
    this.screen.draw();
  }

  /** Tell whether the turn is still as it was. Another phone may have changed it or the rules. */
  isStillThere() {
    const { game } = this.screen.history;
    const old = this.#edit?.line;
    const now = old && old.after.turns <= game.position.turns && game.line(old.after.turns);
    const written = (/** @type {Line} */ { player, record, before }) =>
      `${player} ${writeSteps(record.steps)} ${before.rules.pack.code}`;
    return Boolean(now && written(now) === written(old));
  }

  /** @param {Step[]} steps */
  enter(steps) {
    const edit = /** @type {Edit} */ (this.#edit);
    const after = attempt(() => edit.turns[edit.turns.length - 1].playAll(steps));
    const refused = after instanceof Refusal;
    edit.refusal = refused ? after.message : "";
    if (!refused) this.screen.keys.setTurn(edit.turns[edit.turns.push(after) - 1]);
    return !refused;
  }

  forgetRefusal() {
    if (this.#edit) this.#edit.refusal = "";
  }

  undo() {
    const { turns } = /** @type {Edit} */ (this.#edit);
    turns.pop();
    this.screen.keys.setTurn(turns[turns.length - 1]);
  }

  /** Draw the edit, and set the pad's keys for it. */
  draw() {
    const { page, keys, history, replica, looks } = this.screen;
    setAttr(page, "data-editing", this.#edit && "");
    if (!this.#edit) return;
    const { line, kind, turns, refusal } = this.#edit;
    const { name } = turns[0];
    const turn = text("Round {round}, {name}", { round: line.after.lastRound, name: short(name) });
    const was = text("{turn}: was {old}", { turn, old: resultWord(line) });
    setText(
      find("h2", this.box),
      kind === "correct" ? was : text("{turn}: a missed turn", { turn }),
    );
    drawHeadline(page, { name, headline: name }, looks);
    setText(find("#remark", page), "");
    keys.off = keys.pad.turn.result !== null;
    keys.canUndo = turns.length > 1;
    keys.advice = null;
    keys.position = line.before;

    const actions = this.#actions();
    const after = actions && afterAll(history, actions);
    const fault =
      refusal || replica.obstacle?.reason || (after instanceof Refusal && after.message);
    const effect = after && !(after instanceof Refusal) && describeEffect(history.game, after.game);
    const prompt = text("Enter what really happened.");
    drawList(find("ul", this.box), fault ? [fault] : effect || [prompt], (one) =>
      element("li", one),
    );
    setEnabled(this.confirm, Boolean(effect) && !fault);
  }

  /**
   * Give the entry for the edit, once the turn is complete. Typed points need no Bank.
   * @returns {Action[] | null}
   */
  #actions() {
    const { line, kind } = /** @type {Edit} */ (this.#edit);
    const { pad } = this.screen.keys;
    const typed = pad.total && pad.offers("bank") ? (pad.stepsFor("bank") ?? []) : [];
    if (!pad.turn.result && !typed.length) return null;
    return [{ do: kind, turn: line.after.turns, play: writeSteps([...pad.turn.steps, ...typed]) }];
  }

  #confirm() {
    const actions = this.#edit && isEnabled(this.confirm) && this.#actions();
    if (!actions) return;
    const { history } = this.screen;
    this.end();
    this.screen.enterChange(actions, history);
  }
}
