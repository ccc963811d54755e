// Handles taps and keyboard shortcuts on the pad, and passes the steps that they enter to the page.
/** @import { Step } from "../../engine/notation.js" */
/** @import { Position } from "../../engine/position.js" */
/** @import { Turn } from "../../engine/turn.js" */
/** @import { Advice } from "./drawing.js" */
/** @import { Draft } from "./pad.js" */
/** @import { Standing } from "./readings.js" */
/** @import { Key } from "./taps.js" */
import { closest, isEnabled } from "../../app/dom.js";
import { storage } from "../../app/local-storage.js";
import { PadView } from "./drawing.js";
import { keepWordsFitted } from "./fit-words.js";
import { EMPTY_DRAFT, Pad } from "./pad.js";
import { effectOf } from "./taps.js";

const DOUBLE_TAP_MS = 500;
/** @type {Record<string, string>} */
const SHORTCUTS = { backspace: "erase", n: "roll", r: "roll", b: "bank", z: "zilch", u: "undo" };

/**
 * @typedef {object} PadHost the page that the pad is on
 * @property {(steps: Step[], camera: string) => boolean} enter false if the steps were refused
 * @property {() => unknown} undo
 * @property {() => void} draw redraws the page and its pad, after a tap
 * @property {(key: Key) => boolean} [accepts] false if a tap on this key must do nothing
 * @property {(allowed: boolean) => void} [onTap]
 * @property {(types: "points" | "totals") => void} [onTypes] the table has said what it types
 */

export class Keys {
  off = false;
  canUndo = false;
  isAsked = false;
  /** @type {Advice | null} */
  advice = null;
  /** @type {Position | null} */
  position = null;
  /** @type {Standing["types"]} */
  types = null;
  /** @type {Standing["totalIfTyped"]} */
  totalIfTyped = null;
  /** @type {Pad} */
  #pad;
  /** @type {(() => void) | null} repeats the tap or the entry that was last refused */
  #retry = null;
  #pauseTimer = 0;
  /** @type {HTMLElement | null} */
  #clicked = null;

  /**
   * @param {HTMLElement} page
   * @param {Turn} turn
   * @param {PadHost} host
   * @param {AbortSignal} signal
   */
  constructor(page, turn, host, signal) {
    this.page = page;
    this.host = host;
    this.view = new PadView(page);
    this.fitWords = keepWordsFitted(page, signal);
    this.#pad = new Pad(turn, storage.read("typing") === true);
    page.addEventListener("click", (event) => this.#onClick(event), { signal });
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#pauseTimer));
  }

  /** The pad, with the thrower's total and what the table types as they are now. */
  get pad() {
    const { position, types, totalIfTyped } = this;
    const total = position ? position.sides[position.own].total : null;
    const { turn, typing, draft, standing } = this.#pad;
    const now = { total, types, totalIfTyped };
    if (JSON.stringify(standing) !== JSON.stringify(now))
      this.#pad = new Pad(turn, typing, draft, now);
    return this.#pad;
  }

  set pad(pad) {
    this.#pad = pad;
  }

  get paused() {
    return this.#pauseTimer !== 0;
  }

  /**
   * @param {Turn} turn
   * @param {Draft} draft
   */
  setTurn(turn, draft = EMPTY_DRAFT) {
    const { waiting } = turn;
    const outdated = draft.entered && draft.dice !== waiting;
    const usable = draft.dice.length <= turn.hand && !outdated ? draft : EMPTY_DRAFT;
    this.pad =
      waiting && !usable.dice
        ? new Pad(turn, false, { ...usable, dice: waiting, entered: true })
        : new Pad(turn, this.pad.typing, usable);
  }

  draw() {
    this.view.draw(this.pad, this);
    this.fitWords();
  }

  /** Briefly disable the keys that enter steps, so a double tap does not play the next turn. */
  pause(time = DOUBLE_TAP_MS) {
    clearTimeout(this.#pauseTimer);
    this.#pauseTimer = setTimeout(() => {
      this.#pauseTimer = 0;
      this.host.draw();
    }, time);
  }

  /** @param {Step[]} steps */
  enter(steps, camera = this.pad.draft.camera) {
    const before = this.pad;
    this.pad = before.with(EMPTY_DRAFT);
    this.pause();
    const entered = this.host.enter(steps, camera);
    if (!entered) [this.pad, this.#retry] = [before, () => this.enter(steps, camera)];
    return entered;
  }

  /** Enter again what was last refused, now that the scorer has confirmed it. */
  retry() {
    this.#retry?.();
    this.#retry = null;
  }

  /** @param {Pad} pad */
  #change(pad) {
    const asked = this.pad.answers.length > 0;
    this.pad = pad;
    clearTimeout(this.#pauseTimer);
    this.#pauseTimer = 0;
    // Answers and Bank take each other's place, so a tap meant for one must not land on the other.
    if (asked !== this.pad.answers.length > 0) this.pause();
  }

  /** @param {HTMLElement | null | undefined} key */
  #press(key) {
    if (!key || this.host.accepts?.(key.dataset) === false) return;
    this.host.onTap?.(isEnabled(key));
    if (!isEnabled(key)) return;
    key.closest("dialog")?.close();
    this.#act({ ...key.dataset });
    this.host.draw();
  }

  /** @param {Key & {typing?: string}} key */
  #act(key) {
    const { pad } = this;
    if (key.key === "mode") {
      storage.write("typing", key.typing === "yes");
      return this.#change((key.typing === "yes") === pad.typing ? pad : pad.switched());
    }
    if (key.key === "undo") {
      this.pause();
      if (pad.isEmpty || this.off || (pad.dice && pad.draft.entered)) return this.host.undo();
      this.pad = pad.cleared();
      return;
    }
    const { steps, change, types } = effectOf(pad, key, Date.now());
    if (steps && !this.enter(steps)) {
      this.#retry = () => this.#act(key);
      return;
    }
    if (change) this.#change(change(this.pad));
    if (key.key === "answer") this.pause();
    if (types) this.host.onTypes?.(types);
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const key = closest(event, "[data-key]");
    this.#clicked = event.detail ? key : null;
    this.#press(key);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (closest(event, "input, dialog")) return;
    const { keys } = this.view;
    const typed = event.key.toLowerCase();
    if (SHORTCUTS[typed]) {
      this.#press(keys[SHORTCUTS[typed]][0]);
    } else if (typed === "t") {
      this.#press(keys.mode[this.pad.typing ? 0 : 1]);
    } else if (/^\d$/.test(typed)) {
      const [deck, field] = this.pad.typing ? [keys.digit, "digits"] : [keys.dice, "dice"];
      this.#press(deck.find((key) => key.dataset[field] === typed));
    } else if (typed === "tab") {
      this.#clicked = null;
    } else if (typed === "enter") {
      // A key that was clicked keeps the focus, but Enter is not meant for it.
      const idle = [document.body, this.page, this.#clicked].some((at) => at === event.target);
      if (!idle) return;
      event.preventDefault();
      this.#press(keys.bank[0]);
    }
  }
}
