// The camera on the play screen: one picture, the table camera's questions, and mending a die.
/** @import { Step } from "../engine/notation.js" */
/** @import { Notice } from "../pages/notice.js" */
/** @import { PlayScreen } from "../pages/play.js" */
/** @import { CameraQuestion } from "../sync/replica.js" */
/** @import { Photo } from "./pictures.js" */
import { gameAddress } from "../app/addresses.js";
import { all, find, mark, write } from "../app/dom.js";
import { courier, games } from "../app/phone.js";
import { sorted } from "../engine/dice.js";
import { Refusal } from "../engine/errors.js";
import { readSteps, step } from "../engine/notation.js";
import { text } from "../engine/wording.js";
import { BLANK, Pad } from "../pad/pad.js";
import { showMoment } from "../pages/moment.js";
import { screens } from "../pages/play.js";
import { fitted } from "./fitting.js";
import { onEachPicture } from "./pictures.js";
import { Strip } from "./strip.js";

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function openPadCamera(page, signal) {
  const screen = screens.get(page);
  if (!screen) return;
  screen.camera = new PadCamera(screen, signal);
  screen.draw();
}

class PadCamera {
  /** @type {Photo | null} */
  #photo = null;
  /** @type {{notice: Notice, pad: Pad} | null} stays until the pad changes */
  #said = null;
  /** The question whose dice were last put on the pad, so that clearing them holds. */
  #laid = "";

  /**
   * @param {PlayScreen} screen
   * @param {AbortSignal} signal
   */
  constructor(screen, signal) {
    this.screen = screen;
    this.keys = screen.keys;
    this.strip = new Strip((place) => this.#pick(place), signal);
    find(".triples", screen.page).after(this.strip.row);
    const picker = /** @type {HTMLInputElement} */ (find(".camera input", screen.page));
    const [address, begin] = [() => this.#address(), () => this.#begin()];
    onEachPicture(picker, address, begin, signal);
  }

  /** @returns {CameraQuestion | null} */
  get #question() {
    const { replica, history } = this.screen;
    const question = replica.held.camera?.question;
    return question?.revision === history.revision && !replica.unsent ? question : null;
  }

  /** Before the pad is drawn. */
  draw() {
    const { page, history } = this.screen;
    const question = this.#question;
    if (question?.onPad && this.#isUnseen(question)) this.#lay(question);
    const { dice, draft } = this.keys.pad;
    const photo = this.#photo?.camera === draft.camera ? this.#photo : null;
    const isRead = Boolean(dice) && (Boolean(draft.camera) || dice === history.game.turn.waiting);
    this.strip.draw(isRead ? { ...draft, photo } : null);
    mark(page, "data-read", isRead ? "" : null);
    all("[data-key=thrown]", page).forEach((key, place) => {
      mark(key, "data-doubtful", isRead && draft.doubtful.includes(place) ? "" : null);
      mark(key, "data-mending", isRead && draft.mending === place ? "" : null);
    });
    const entry = history.log?.top;
    const byCamera = entry?.do === "play" && entry.camera === entry.key;
    mark(page, "data-by-camera", byCamera ? "" : null);
    if (byCamera && history.game.openRecord) write(find("#latest", page), text("By the camera"));
  }

  /** @returns {Notice | null} */
  notice() {
    const { pad } = this.keys;
    const { camera, doubtful, mending } = pad.draft;
    if (mending !== null) return { words: text("Tap the right face."), calm: true };
    if (this.#said?.pad.draft.dice === pad.draft.dice && this.#said.pad.turn === pad.turn) {
      return this.#said.notice;
    }
    const question = this.#question;
    const asked = question?.camera === camera && Boolean(pad.dice);
    if (pad.dice && (doubtful.length || (asked && pad.wholeThrow))) {
      const words = doubtful.length
        ? text("Check the marked dice. Tap the key under one to mend it.")
        : text("Are these the dice that were thrown?");
      return { words, calm: true, button: { label: text("They are right"), onTap: this.#confirm } };
    }
    if (!question || asked) return null;
    const use = { label: text("Use them"), onTap: () => this.#use(question) };
    return { words: question.words, calm: true, ...(question.before !== null && { button: use }) };
  }

  /** A table camera must know of the mended throw, or it would take the next keep from the old. */
  onMended() {
    const { pad } = this.keys;
    if (pad.keeps.length && !pad.draft.doubtful.length) this.#enterTheThrow();
  }

  #confirm = () => {
    this.keys.pad = this.keys.pad.with({ doubtful: [] });
    this.#enterTheThrow();
    this.screen.draw();
  };

  #enterTheThrow() {
    const { pad } = this.keys;
    const thrown = sorted(pad.dice);
    const { replica, history } = this.screen;
    if (!replica.held.camera || !pad.wholeThrow || thrown === history.game.turn.waiting) return;
    this.#enter([step("throw", { thrown })], pad.draft.camera);
  }

  /**
   * @param {Step[]} steps
   * @param {string} camera
   */
  #enter(steps, camera) {
    this.screen.hold.stop();
    return !this.keys.resting && this.keys.enter(steps, camera);
  }

  /** @param {CameraQuestion} question */
  #isUnseen({ camera, dice, doubtful }) {
    const { pad } = this.keys;
    return pad.isBlank && this.#laid !== [camera, dice, doubtful].join();
  }

  /** @param {{camera: string, dice: string, doubtful: number[]}} read */
  #lay({ camera, dice, doubtful }) {
    this.#laid = [camera, dice, doubtful].join();
    this.keys.pad = new Pad(this.keys.pad.turn, false, { ...BLANK, camera, dice, doubtful });
    this.screen.hold.stop();
    showMoment(this.screen.page, null);
  }

  /** @param {CameraQuestion} question */
  #use(question) {
    const { camera, dice, doubtful } = question;
    const before = question.before ? readSteps(question.before) : [];
    const isWhole = before.length > 0 || dice.length === this.keys.pad.turn.hand;
    if (isWhole && !doubtful.length) {
      this.#enter([...before, step("throw", { thrown: sorted(dice) })], camera);
    } else if (!before.length || this.#enter(before, "")) {
      this.#lay(question);
    }
    this.screen.draw();
  }

  /** @param {number} place */
  #pick(place) {
    const { pad } = this.keys;
    if (this.keys.off) return;
    this.keys.pad = pad.with({ mending: pad.draft.mending === place ? null : place });
    this.screen.draw();
  }

  async #address() {
    const { replica } = this.screen;
    if (replica.held.begunHere) await courier.send();
    const { pad } = this.keys;
    const dice = pad.wholeThrow ? (pad.rolling?.hand ?? pad.turn.hand) : pad.turn.hand;
    return gameAddress(games.get(replica.secret).secret, `camera/read/?dice=${dice}`);
  }

  /** A picture belongs to the turn as it stood, so an answer that comes too late is dropped. */
  #begin() {
    const { screen, keys } = this;
    const state = () => JSON.stringify([screen.history.game.place, keys.pad.draft.dice]);
    const before = state();
    this.#say(text("Reading the dice…"), true);
    return (/** @type {Photo | Refusal} */ photo) => {
      if (photo instanceof Refusal) this.#say(photo.message, false);
      else if (state() === before && !screen.replica.obstacle) this.#take(photo);
      else this.#say(text("The game has moved on, so the picture was not used."), true);
    };
  }

  /** @param {Photo} photo */
  #take(photo) {
    const { pad } = this.keys;
    const { keep, dice, hand } = fitted(pad, photo.dice);
    const counts = { found: dice.length, n: hand };
    const miscount = text("Dice found: {found}. The throw has {n}.", counts);
    if (dice.length > hand) {
      return this.#say(`${miscount} ${text("Take the others out of the picture.")}`, false);
    }
    this.screen.hold.stop();
    if (keep && !this.keys.enter([pad.keeping(keep)], pad.draft.camera)) return this.screen.draw();
    this.#photo = { ...photo, dice };
    const doubtful = dice.flatMap(({ sure }, place) => (sure ? [] : [place]));
    this.#lay({ camera: photo.camera, dice: dice.map(({ face }) => face).join(""), doubtful });
    const unsure = !photo.complete && !doubtful.length;
    if (dice.length < hand) this.#say(`${miscount} ${text("Tap in any that are missing.")}`, true);
    else this.#say(unsure ? text("The camera may have missed a die, or seen too many.") : "", true);
  }

  /**
   * @param {string} words
   * @param {boolean} calm
   */
  #say(words, calm) {
    this.#said = words ? { notice: { words, calm }, pad: this.keys.pad } : null;
    this.screen.draw();
  }
}
