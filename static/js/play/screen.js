// The play screen. It shows this phone's copy of the game, so no tap waits for the server.
/** @import { Action } from "../engine/entries.js" */
/** @import { Game } from "../engine/game.js" */
/** @import { Done } from "../engine/history.js" */
/** @import { Replica } from "../sync/replica.js" */
/** @import { SyncProblem } from "./choice.js" */
/** @import { Notice } from "./notice.js" */
import { gameAddress } from "../app/addresses.js";
import { createAnnouncer, playCue, keepAwake } from "../app/device.js";
import { allow, readJsonScript, find, isAllowed, mark, show, write } from "../app/dom.js";
import { followStream } from "../app/live.js";
import { courier, games, onGamesChanged, onRepeated, sendSoon, shelf } from "../app/phone.js";
import { go, cancelNavigation } from "../app/router.js";
import { isInShell, refreshShell } from "../app/shell.js";
import { attempt, Refusal } from "../engine/errors.js";
import { writeSteps } from "../engine/notation.js";
import { spaced, text } from "../engine/wording.js";
import { boardOf } from "../explain/board.js";
import { latest, short, told } from "../explain/narration.js";
import { warnings } from "../explain/warnings.js";
import { Keys } from "./pad/keys.js";
import { BLANK } from "./pad/pad.js";
import { drawBoard } from "./board.js";
import { loadCamera } from "./camera-key.js";
import { drawChances } from "./chances.js";
import { ChoiceDialog, syncProblemOf } from "./choice.js";
import { Coach } from "./coach.js";
import { keepFitted } from "./fit.js";
import { KeyHold, readByCamera } from "./hold.js";
import { drawMenu, openMenu, switchCoach } from "./menu.js";
import { showMoment } from "./moment.js";
import { drawNotice } from "./notice.js";
import { TableEditsDialog } from "./table-edits.js";
import { describeUnsent } from "../pages/unsent.js";

const FIRST_THROW_DELAY_MS = 2000;
const FONT_SIZE = { min: 0.8, max: 2.1 };

/** @type {WeakMap<HTMLElement, PlayScreen>} for the camera's script, which comes later */
export const screens = new WeakMap();

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function openPlay(page, signal) {
  const replica = games.get(page.dataset.game ?? "");
  const news = readJsonScript("news", page);
  if (news) replica.receive(news);
  if (replica.known) {
    new PlayScreen(page, replica, signal).open();
    return;
  }
  // An older page's entries were made on a log that the server has yet to account for.
  onGamesChanged(() => replica.known && go(location.href), signal);
}

/**
 * Names the point that a game has reached. Dice on the pad belong to one such point.
 * @param {Game} game
 */
function pointOf({ over, place, turn }) {
  const steps = turn.withoutWaitingThrow().steps.map(({ kind, keep }) => keep || kind);
  return over ? "over" : [place.turn, place.player, ...steps].join(" ");
}

export class PlayScreen {
  /** @type {{draw(): void, notice(usual: Notice | null): Notice | null, onMended(): void} | null} */
  camera = null;
  /** @type {Notice | null} stays until this phone's next entry */
  #message = null;
  /** @type {SyncProblem | null} */
  #question = null;
  #following = false;

  /**
   * @param {HTMLElement} page
   * @param {Replica} replica
   * @param {AbortSignal} signal
   */
  constructor(page, replica, signal) {
    this.page = page;
    this.replica = replica;
    this.signal = signal;
    /** The history on show. */
    this.history = replica.history;
    this.board = boardOf(this.history, replica.held.earlierWinners);
    this.refit = keepFitted(page, FONT_SIZE, signal);
    this.announce = createAnnouncer(page, signal);
    this.hold = new KeyHold(() => this.draw());
    this.coach = new Coach(replica, () => signal.aborted || this.draw());
    this.choice = new ChoiceDialog(page, replica, () => this.#afterChoice(), signal);
    this.tableEdits = new TableEditsDialog(page, replica, (action) => this.#enterFromMenu(action), signal);
    /** @type {import("./pad/keys.js").Owner} */
    const owner = {
      enter: (steps, camera) =>
        this.#enter({ do: "play", play: writeSteps(steps), ...(camera && { camera }) }),
      onMended: () => this.camera?.onMended(),
      undo: () => this.#enter({ do: "undo" }),
      onTap: (allowed) => this.#onTap(allowed),
      draw: () => this.#drawPad(),
    };
    /** @type {Keys} */
    this.keys = new Keys(page, this.history.game.turn, owner, signal);
  }

  open() {
    const { page, signal } = this;
    screens.set(page, this);
    openMenu(page, signal);
    find("#coach", page).addEventListener("change", () => switchCoach(page), { signal });
    keepAwake(signal);
    onGamesChanged(() => this.#onGamesChanged(), signal);
    onRepeated((replica, done) => replica === this.replica && this.#onRepeated(done), signal);
    find("#redo", page).addEventListener("click", () => this.#redo(), { signal });
    find("#rematch", page).addEventListener("submit", (event) => this.#rematch(event), { signal });
    // Dice that are tapped but not entered outlive a reload, and a phone that drops the page.
    const keepDraft = () => this.#keepDraft();
    document.addEventListener("visibilitychange", keepDraft, { signal });
    addEventListener("pagehide", keepDraft, { signal });
    signal.addEventListener("abort", keepDraft);
    signal.addEventListener("abort", () => this.hold.stop());

    const { game, revision } = this.history;
    const kept = shelf.read(`draft:${this.replica.secret}`);
    const current = kept?.point === pointOf(game) || kept?.revision === revision;
    this.keys.setTurn(game.turn, current ? { ...BLANK, ...kept } : BLANK);
    // A second tap on Start game or Rematch lands on the pad, and on a slow line it comes late.
    this.keys.rest(revision ? undefined : FIRST_THROW_DELAY_MS);
    this.draw();
    if (!isInShell(game.rules.pack.code)) refreshShell();
  }

  #keepDraft() {
    const { draft } = this.keys.pad;
    const key = `draft:${games.get(this.replica.secret).secret}`;
    const isOwn = draft.total || (draft.dice && !draft.entered);
    if (isOwn) shelf.write(key, { ...draft, point: pointOf(this.history.game) });
    else shelf.remove(key);
  }

  /** @param {boolean} allowed */
  #onTap(allowed) {
    cancelNavigation();
    if (allowed) showMoment(this.page, null);
    else this.hold.prolong();
  }

  /** @param {Action} action */
  #enter(action) {
    // Another tab may have entered something that this one has not been told of yet.
    if (this.replica.history !== this.history) this.#onGamesChanged();
    if (this.hold.active || this.replica.obstacle) return true;
    if (this.hold.mayBeRepeat(this.history, action)) return this.#askIfNewTurn();
    const refusal = attempt(() => this.replica.enter(action));
    if (refusal instanceof Refusal) {
      this.#message = { words: refusal.message };
      this.#drawGame();
      return false;
    }
    this.#afterOwnEntry();
    sendSoon();
    return true;
  }

  #askIfNewTurn() {
    const names = { what: latest(this.history), name: short(this.history.game.turn.name) };
    const words = text(
      "Another phone has just entered {what}. Is this a new turn, by {name}?",
      names,
    );
    const label = text("Yes, go on with {name}", names);
    this.#message = { words, button: { label, onTap: () => this.#goOn() } };
    this.#drawGame();
    return false;
  }

  #goOn() {
    this.#message = null;
    this.hold.release();
  }

  #redo() {
    if (!isAllowed(find("#redo", this.page))) return;
    /** @type {HTMLDialogElement} */ (find("#menu", this.page)).close();
    this.#enterFromMenu({ do: "redo" });
  }

  /** @param {Action} action */
  #enterFromMenu(action) {
    this.hold.stop(); // a dialog shows the game as it is now, so no tap spills over from before
    this.keys.rest();
    this.#enter(action);
    this.#drawPad();
  }

  #mayRematch() {
    return !this.keys.resting && !this.hold.active;
  }

  /** @param {Event} event */
  #rematch(event) {
    event.preventDefault();
    if (!this.#mayRematch()) return this.hold.prolong();
    const { table } = this.replica.held;
    if (table) courier.send().then(() => go(`/t/${table}/next/`));
    else go(gameAddress(games.rematch(this.replica).secret));
  }

  #afterOwnEntry() {
    this.#message = null;
    this.hold.stop();
    this.#showLatestHistory();
    this.#drawGame();
  }

  #afterChoice() {
    this.#afterOwnEntry();
    this.#drawPad();
  }

  #onGamesChanged() {
    const { replica, page } = this;
    const { secret } = games.get(replica.secret);
    if (secret !== replica.secret) return void go(gameAddress(secret), { push: false });
    if (!replica.known) return;
    const { dice, total, entered } = this.keys.pad.draft;
    const before = this.history;
    const moved = this.#showLatestHistory();
    const { game } = this.history;
    const byCamera = readByCamera(this.history);
    if (byCamera && game.openRecord && this.history !== before) {
      // Everybody saw it thrown, so only a tap that was on its way is held back.
      this.#message = null;
      this.hold.stop();
      this.keys.setTurn(game.turn);
      this.keys.rest();
      showMoment(page, null);
    } else if (moved) {
      const typed = [spaced(entered ? "" : dice), total].filter(Boolean).join(", ");
      const what = { what: latest(this.history), dice: spaced(byCamera) };
      const words = [
        byCamera
          ? text("{what}. The camera read {dice}.", what)
          : text("From another phone: {what}.", what),
        typed && text("Cleared here: {m}.", { m: typed }),
      ];
      this.#message = { words: words.join(" ").trim(), calm: true };
      this.hold.begin();
    }
    const { rematch } = replica.held;
    if (rematch && !games.get(rematch).held.used) courier.look(rematch);
    if (page.isConnected) this.draw();
  }

  /** @param {Done} done */
  #onRepeated(done) {
    const words = text("Another phone had entered it too: {what}. It counts once.", {
      what: told(done),
    });
    this.#message = { words, calm: true };
  }

  /** Show the history that the phone now has. True if the dice have moved on. */
  #showLatestHistory() {
    const before = this.history;
    const history = (this.history = this.replica.history);
    const { game } = history;
    const board = (this.board = boardOf(history, this.replica.held.earlierWinners));
    if (history === before) return false;
    const moved = pointOf(game) !== pointOf(before.game);
    this.keys.setTurn(game.turn, moved ? BLANK : this.keys.pad.draft);
    if (moved || board.latest !== latest(before)) {
      const words = [
        board.latest,
        board.moment?.title,
        `${board.headline} ${board.progress}`,
        board.remark,
      ];
      this.announce(words.filter(Boolean).join(". ").replace("!.", "!"));
    }
    if (!moved) return false;
    showMoment(this.page, board.moment, short(game.turn.name));
    if (!board.moment && history.log?.top.do === "play" && !game.openRecord)
      playCue(game.over ? "won" : "bank");
    return true;
  }

  draw() {
    this.#drawGame();
    this.#drawPad();
  }

  /** All that a tap on a die leaves as it is. */
  #drawGame() {
    const { page, replica, history, keys, board } = this;
    const justEnded = board.over && !find("#board", page).classList.contains("over");
    const hadFocus = justEnded && find("#pad", page).contains(document.activeElement);
    const canEnter = !this.hold.active && !replica.obstacle;
    this.#question = syncProblemOf(replica);

    mark(page, "data-teams", history.game.position.teams ? "" : null);
    mark(page, "data-over", board.over ? "" : null);
    keys.advice = this.coach.advice();
    drawBoard(page, board);
    drawChances(page, this.coach.chances, keys.advice !== null);
    this.refit();
    // The keys that had the focus go away with the last turn.
    if (hadFocus) find("#status", page).focus();
    // A keep is on the felt already, and its points would be one number too many.
    const isKeep = history.game.openRecord && history.log?.top.do === "play";
    write(find("#latest", page), isKeep ? "" : board.latest);
    this.#drawNotice();
    this.choice.set(this.#question);
    this.tableEdits.draw();
    this.#drawLine();
    drawMenu(page, replica, canEnter);
    keys.off = !canEnter || board.over;
    keys.canUndo = canEnter && history.done !== null;
    keys.position = board.over ? null : history.game.position;
    show(find("#pictures", page), Boolean(replica.held.keepsPictures));
    if (replica.held.camera && !this.camera && !courier.failure) loadCamera(page);
    this.#follow();
  }

  #drawPad() {
    const { page, keys, board, replica } = this;
    if (board.over) {
      const rematch = find("#rematch button", page);
      const words = replica.held.rematch ? text("Rematch has begun: join it") : text("Rematch");
      write(rematch, replica.held.table ? text("Next game") : words);
      allow(rematch, this.#mayRematch());
    }
    if (this.camera) {
      this.camera.draw();
      this.#drawNotice();
    }
    write(
      find("#remark", page),
      board.over ? board.remark : warnings(this.history.game, keys.pad.points),
    );
    keys.draw();
  }

  #drawNotice() {
    const usual = this.#notice();
    drawNotice(this.page, this.camera ? this.camera.notice(usual) : usual);
  }

  /** @returns {Notice | null} */
  #notice() {
    if (this.#question) {
      const button = { label: text("Choose…"), onTap: () => this.choice.open() };
      return { words: this.#question.reason, button };
    }
    const { game } = this.history;
    if (this.#message?.calm && !game.over) {
      const name = short(game.turn.name);
      const button = { label: text("Go on with {name}", { name }), onTap: () => this.#goOn() };
      if (this.hold.active) return { ...this.#message, button };
      return {
        ...this.#message,
        words: `${this.#message.words} ${text("{name} is to throw.", { name })}`,
      };
    }
    if (!this.#message && courier.failure && this.replica.inMemoryOnly) {
      return {
        words: text("This phone cannot store the game. Keep this page open until it is sent."),
      };
    }
    return this.#message;
  }

  #drawLine() {
    const { replica, page } = this;
    const cause =
      courier.failure === "network" ? text("No connection") : text("The server is not saving");
    const words = [
      courier.failure && cause,
      (courier.failure || replica.obstacle) && describeUnsent(replica),
      !replica.held.club && replica.held.leftOut,
    ];
    write(find("#at-table", page), replica.held.place ?? "");
    const line = find("#line", page);
    write(line, words.filter(Boolean).join(" · "));
    show(line, words.some(Boolean));
    mark(page, "data-saved", !replica.unsent);
  }

  #follow() {
    const { replica } = this;
    if (this.#following || replica.held.begunHere) return;
    this.#following = true;
    /** @param {string | null} stamp */
    const onStamp = (stamp) => {
      if (stamp !== replica.held.stamp && !replica.held.gone) courier.look(replica.secret);
    };
    followStream(gameAddress(replica.secret, "events/"), onStamp, this.signal);
  }
}
