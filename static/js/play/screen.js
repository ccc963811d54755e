// The play screen. It connects the pad, the board and the dialogs to this phone's replica of the
// game. A tap adds an entry to the outbox and redraws at once, without waiting for the server.
/** @import { PageScript } from "../app/page-lifecycle.js" */
/** @import { Action } from "../engine/entries.js" */
/** @import { History } from "../engine/history.js" */
/** @import { Step } from "../engine/notation.js" */
/** @import { Replica } from "../sync/replica.js" */
/** @import { SyncProblem } from "./choice.js" */
/** @import { Notice } from "./notice.js" */
import { gameAddress } from "../app/addresses.js";
import { createAnnouncer, keepAwake } from "../app/device.js";
import { find, isEnabled, readJsonScript, setAttr, setText, show } from "../app/dom.js";
import { gameLooks } from "../app/looks.js";
import { games, onGamesChanged, sendSoon, syncClient } from "../app/phone.js";
import { cancelNavigation, go } from "../app/router.js";
import { isInShell, refreshShell } from "../app/shell.js";
import { PadCamera } from "../camera/pad-camera.js";
import { attempt, Refusal } from "../engine/errors.js";
import { readSteps, writeSteps } from "../engine/notation.js";
import { text } from "../engine/wording.js";
import { boardOf } from "../explain/board.js";
import { short } from "../explain/narration.js";
import { warnings } from "../explain/warnings.js";
import { keyInGroup, sizeOfGroup } from "./edits/proposals.js";
import { TurnEditor } from "./edits/turn-editor.js";
import { TurnsDialog } from "./edits/turns-dialog.js";
import { Keys } from "./pad/keys.js";
import { EMPTY_DRAFT } from "./pad/pad.js";
import { announceMove, describeChange } from "./announcements.js";
import { drawBoard } from "./board.js";
import { drawChances } from "./chances.js";
import { ChoiceDialog, syncProblemOf } from "./choice.js";
import { Coach } from "./coach.js";
import { changesATotal } from "./differences.js";
import { keepDraftSaved, loadDraft, pointOf } from "./draft.js";
import { earlyPenaltyNotice } from "./early-penalties.js";
import { keepFitted } from "./fit.js";
import { followGame } from "./follow.js";
import { KeyHold } from "./hold.js";
import { drawMenu, openMenu, switchCoach } from "./menu.js";
import { showMoment } from "./moment.js";
import { drawNotice } from "./notice.js";
import { isFromOwnForm } from "./own-entries.js";
import { beginRematch, drawRematch } from "./rematch.js";
import { RenameDialog } from "./rename.js";
import { readAsTotals } from "./running-totals.js";
import { keepSheetBeside } from "./side-sheet.js";
import {
  countedOnceNotice,
  drawSyncStatus,
  otherPhoneNotice,
  repeatQuestion,
  storageWarning,
  undoQuestion,
} from "./sync-status.js";
import { TableEditsDialog } from "./table-edits.js";

const FIRST_THROW_DELAY_MS = 2000;
const FONT_SIZE = { min: 0.8, max: 2.1 };

/** @type {PageScript} */
export function openPlay(page, signal) {
  const replica = games.get(page.dataset.game ?? "");
  const response = readJsonScript("sync-response", page);
  if (response) replica.receive(response);
  if (replica.known) return new PlayScreen(page, replica, signal).open();
  // The outbox builds on a longer log than the phone has. Wait for the sync to fetch that.
  onGamesChanged(() => replica.known && go(location.href), signal);
}

export class PlayScreen {
  /** @type {Notice | null} stays until this phone's next entry */
  #message = null;
  /** @type {SyncProblem | null} */
  #syncProblem = null;
  /** @type {ReturnType<typeof readAsTotals>} the game if all that was typed were totals */
  #asTotals = null;

  /**
   * @param {HTMLElement} page
   * @param {Replica} replica
   * @param {AbortSignal} signal
   */
  constructor(page, replica, signal) {
    this.page = page;
    this.replica = replica;
    this.signal = signal;
    /** The history that the screen shows. */
    this.history = replica.history;
    this.board = boardOf(this.history, replica.serverState.earlierWinners);
    this.looks = gameLooks(replica);
    this.follow = followGame(replica, signal);
    this.refit = keepFitted(page, FONT_SIZE, signal);
    this.announce = createAnnouncer(page, signal);
    this.hold = new KeyHold(() => this.draw());
    this.coach = new Coach(replica, () => signal.aborted || this.draw());
    this.choice = new ChoiceDialog(page, replica, () => this.#afterChoice(), signal);
    this.tableEdits = new TableEditsDialog(page, replica, this.#enterFromMenu.bind(this), signal);
    this.rename = new RenameDialog(page, replica, this.#enterFromMenu.bind(this), signal);
    /** @type {TurnEditor} */
    this.editor = new TurnEditor(this, signal);
    /** @type {TurnsDialog} */
    this.turns = new TurnsDialog(this, signal);
    this.drawSheet = keepSheetBeside(page, signal);
    /** @type {import("./pad/keys.js").PadHost} */
    const host = {
      enter: (steps, camera) =>
        this.editor.active ? this.editor.enter(steps) : this.#play(steps, camera),
      undo: () =>
        this.editor.active ? this.editor.undo() : this.camera.table?.dropLatest() || this.#undo(),
      onTypes: (types) => this.#setTypes(types),
      onTap: (allowed) => this.#onTap(allowed),
      draw: () => this.#drawPad(),
    };
    /** @type {Keys} */
    this.keys = new Keys(page, this.history.game.turn, host, signal);
    /** @type {PadCamera} */
    this.camera = new PadCamera(this, signal);
  }

  open() {
    const { page, signal } = this;
    openMenu(page, signal);
    find("#coach", page).addEventListener("change", () => switchCoach(page), { signal });
    keepAwake(signal);
    onGamesChanged(() => this.#onGamesChanged(), signal);
    games.onRepeated = (replica, done) => {
      if (!signal.aborted && replica === this.replica) this.#message = countedOnceNotice(done);
    };
    find("#redo", page).addEventListener("click", () => this.#redo(), { signal });
    find("#rematch", page).addEventListener("submit", (event) => this.#rematch(event), { signal });
    const draft = () => (this.editor.active ? this.editor.waitingDraft : this.keys.pad.draft);
    keepDraftSaved(this.replica.secret, () => [this.history.game, draft()], signal);
    signal.addEventListener("abort", () => this.hold.stop());

    const { game, revision } = this.history;
    this.keys.setTurn(game.turn, loadDraft(this.replica.secret, this.history));
    // A second tap on Start game or Rematch would land on the pad, and late on a slow network.
    this.keys.pause(revision ? undefined : FIRST_THROW_DELAY_MS);
    this.draw();
    if (!isInShell(game.rules.pack.code)) refreshShell();
  }

  /** @param {boolean} allowed */
  #onTap(allowed) {
    cancelNavigation();
    this.hold.repeats.tap(performance.now(), this.hold.active);
    if (!allowed) return this.hold.prolong();
    showMoment(this.page, null);
    if (this.#message?.isBrief) this.#message = null;
    this.editor.forgetRefusal();
  }

  /**
   * @param {Step[]} tapped
   * @param {string} picture the key of the picture that the dice were read from, if any
   */
  #play(tapped, picture) {
    const { steps, camera } = this.camera.table?.entryFor(tapped, picture) ?? {
      steps: tapped,
      camera: picture,
    };
    return this.#enter({ do: "play", play: writeSteps(steps), ...(camera && { camera }) });
  }

  /**
   * Enter actions that are one change to the players. Return false if that was refused, so that the
   * pad keeps its dice.
   * @param {...Action} actions
   */
  #enter(...actions) {
    // Another tab may have entered something whose `storage` event has not come yet.
    if (this.replica.history !== this.history) this.#onGamesChanged();
    if (this.hold.active || this.replica.obstacle) return true;
    const { history, hold, replica } = this;
    const theirs = hold.repeats.repeated(history, actions[0], performance.now());
    if (theirs) {
      const [action] = actions;
      const answers = {
        onSame: () => this.#dropRepeat(action),
        onNew: () => this.#enterAnyway(action),
      };
      const isUndo = action.do === "undo";
      return this.#refuse(
        isUndo ? undoQuestion(theirs, answers) : repeatQuestion(theirs, history, answers),
      );
    }
    const key = games.newKey();
    const refusal = attempt(() => {
      for (const [index, action] of actions.entries())
        replica.enter(action, actions.length > 1 ? keyInGroup(key, index) : key);
    });
    if (refusal instanceof Refusal) return this.#refuse({ words: refusal.message, isBrief: true });
    hold.repeats.entered(replica.history);
    this.#afterOwnEntry();
    sendSoon();
    return true;
  }

  /**
   * Enter a change whose effect the scorer has seen, unless the game has moved on since.
   * @param {Action[]} actions
   * @param {History} seen
   */
  enterChange(actions, seen) {
    const { draft } = this.keys.pad;
    const { steps } = this.history.game.turn;
    if (seen !== this.replica.history) return this.#onGamesChanged();
    this.#enterFromMenu(...actions);
    // The dice on the pad belong to the turn under way, whoever has that now.
    const { game } = this.history;
    if (!game.over && game.turn.steps.length === steps.length) this.keys.setTurn(game.turn, draft);
    this.#drawPad();
  }

  #undo() {
    const { done } = this.history;
    if (!this.#enter(...Array(sizeOfGroup(done)).fill({ do: "undo" }))) return;
    // A bank takes its last keep with it. That goes back on the pad, or Bank would offer less.
    const [kept, bank] = done?.top.entry.do === "play" ? readSteps(done.top.entry.play) : [];
    const { game } = this.history;
    if (bank && kept.keep && game === done?.top.before && game.turn.points && !game.turn.waiting) {
      const dice = kept.thrown || kept.keep;
      this.keys.setTurn(game.turn, { ...EMPTY_DRAFT, dice, chosen: kept.keep });
    }
    // An answer about what the table types is taken back with the turn that it was given for.
    if ((this.replica.serverState.typed?.turns ?? 0) > this.history.game.position.turns) {
      this.replica.updateState({ typed: undefined });
      this.#drawGame();
    }
  }

  /** @param {"points" | "totals"} types */
  #setTypes(types) {
    const { history, replica } = this;
    // The turn that was asked about is right already. Those before it were taken as points.
    const asked = !replica.serverState.typed && types === "totals" && this.#asTotals;
    replica.updateState({ typed: { types, turns: history.game.position.turns } });
    if (asked && !this.editor.active && this.#enter(...asked.corrections)) {
      this.#message = { words: text("Earlier numbers now count as totals too."), calm: true };
    }
    this.#drawGame();
  }

  /**
   * Take back what the scorer has entered of a turn that another phone had entered already.
   * @param {Action} action
   */
  #dropRepeat(action) {
    const entered = this.hold.repeats.admit(action, performance.now());
    for (let count = 0; count < entered; count++) this.replica.enter({ do: "undo" });
    this.#afterOwnEntry();
    this.keys.setTurn(this.history.game.turn);
    this.#drawPad();
    sendSoon();
  }

  /** @param {Action} action */
  #enterAnyway(action) {
    this.hold.stop();
    if (action.do === "undo") this.#undo();
    else this.keys.retry();
    this.draw();
  }

  /** @param {Notice} message */
  #refuse(message) {
    this.#message = message;
    this.#drawGame();
    return false;
  }

  #goOn() {
    this.#message = null;
    this.hold.release();
  }

  #redo() {
    if (!isEnabled(find("#redo", this.page))) return;
    /** @type {HTMLDialogElement} */ (find("#menu", this.page)).close();
    this.#enterFromMenu(...Array(sizeOfGroup(this.history.undone)).fill({ do: "redo" }));
  }

  /** @param {...Action} actions */
  #enterFromMenu(...actions) {
    this.hold.stop(); // a dialog shows the current game, so its entry is no late repeat
    this.keys.pause();
    this.#enter(...actions);
    this.#drawPad();
  }

  #mayRematch() {
    return !this.keys.paused && !this.hold.active;
  }

  /** @param {Event} event */
  #rematch(event) {
    event.preventDefault();
    if (this.#mayRematch()) beginRematch(this.replica);
    else this.hold.prolong();
  }

  #afterOwnEntry() {
    this.#message = null;
    this.#showLatestHistory();
    this.#drawGame();
  }

  #afterChoice() {
    this.hold.stop();
    this.#afterOwnEntry();
    this.#drawPad();
  }

  #onGamesChanged() {
    const { replica, page } = this;
    const { secret } = games.get(replica.secret);
    if (secret !== replica.secret) return void go(gameAddress(secret), { push: false });
    if (!replica.known) return;
    const { draft } = this.keys.pad;
    const before = this.history;
    const moved = this.#showLatestHistory();
    const { history } = this;
    if (this.editor.active) {
      if (!this.editor.isStillThere()) {
        this.#message = otherPhoneNotice(before, history, draft);
        this.editor.end();
      }
    } else if (!isFromOwnForm(history.log?.top)) {
      if (moved || changesATotal(before, history))
        this.#message = otherPhoneNotice(before, history, moved ? draft : EMPTY_DRAFT);
      if (moved) {
        const hadInput = Boolean(draft.total || (draft.dice && !draft.entered));
        this.hold.repeats.hear(before, history, hadInput, performance.now());
        this.hold.begin();
      }
    }
    const { rematch } = replica.serverState;
    if (rematch && !games.get(rematch).serverState.used) syncClient.pull(rematch);
    if (page.isConnected) this.draw();
  }

  /** Switch to the replica's history, and announce the change. Return true if play has moved on. */
  #showLatestHistory() {
    const before = this.history;
    const history = (this.history = this.replica.history);
    const { game } = history;
    const board = (this.board = boardOf(history, this.replica.serverState.earlierWinners));
    if (history === before) return false;
    const moved = pointOf(game) !== pointOf(before.game);
    if (this.editor.active) return moved;
    this.keys.setTurn(game.turn, moved ? EMPTY_DRAFT : this.keys.pad.draft);
    const words = describeChange(before, board, moved);
    if (words) this.announce(words);
    if (moved) announceMove(this.page, history, board);
    return moved;
  }

  draw() {
    this.#drawGame();
    this.#drawPad();
  }

  /** Draw everything that a tap on a die does not change. */
  #drawGame() {
    const { page, replica, history, keys, board } = this;
    const justEnded = board.over && !find("#board", page).classList.contains("over");
    const hadFocus = justEnded && find("#pad", page).contains(document.activeElement);
    const canEnter = !this.hold.active && !replica.obstacle && !this.camera.table?.isCorrecting;
    this.#syncProblem = syncProblemOf(replica);

    setAttr(page, "data-teams", history.game.position.teams ? "" : null);
    setAttr(page, "data-over", board.over && !this.editor.active ? "" : null);
    keys.advice = this.coach.advice();
    if (replica.known) this.looks = gameLooks(replica);
    drawBoard(page, this.editor.active ? { ...board, over: false } : board, this.looks);
    drawChances(page, this.coach.chances, keys.advice !== null);
    this.refit();
    // The pad disappears when the game ends, so move its focus.
    if (hadFocus) find("#status", page).focus();
    // The turn panel already shows a keep, and its points here would only confuse.
    const isKeep = history.game.openRecord && history.log?.top.do === "play";
    setText(find("#latest", page), isKeep ? "" : board.latest);
    this.#drawNotice();
    this.choice.set(this.#syncProblem);
    this.tableEdits.draw();
    this.rename.draw();
    this.turns.draw();
    this.drawSheet(history.game, this.looks);
    drawSyncStatus(page, replica);
    setText(find("#at-table", page), replica.serverState.place ?? "");
    drawMenu(page, replica, canEnter);
    keys.off = !canEnter || board.over;
    keys.canUndo = canEnter && history.done !== null;
    keys.types = replica.serverState.typed?.types ?? null;
    keys.position = board.over ? null : history.game.position;
    show(find("#pictures", page), Boolean(replica.serverState.keepsPictures));
    this.follow();
  }

  #drawPad() {
    const { page, keys, board, replica } = this;
    if (board.over) drawRematch(page, replica, this.#mayRematch());
    if (keys.pad.total) {
      const isOpen = !keys.types && !this.editor.active;
      this.#asTotals = isOpen ? readAsTotals(this.history) : null;
      keys.totalIfTyped = this.#asTotals?.total ?? null;
    }
    this.camera.draw();
    this.#drawNotice();
    const remark = board.over ? board.remark : warnings(this.history.game, keys.pad.points);
    setText(find("#remark", page), remark);
    this.editor.draw();
    keys.draw();
  }

  #drawNotice() {
    drawNotice(this.page, this.camera.notice(this.#notice()));
  }

  /** @returns {Notice | null} */
  #notice() {
    if (this.#syncProblem) {
      const button = { label: text("Choose…"), onTap: () => this.choice.open() };
      return { words: this.#syncProblem.reason, button };
    }
    const { game } = this.history;
    if (this.#message?.calm && !game.over) {
      const name = short(game.turn.name);
      const button = { label: text("Go on with {name}", { name }), onTap: () => this.#goOn() };
      if (this.hold.active) return { ...this.#message, button };
      const words = `${this.#message.words} ${text("{name}’s turn", { name })}.`;
      return { ...this.#message, words };
    }
    return this.#message ?? storageWarning(this.replica) ?? earlyPenaltyNotice(this);
  }
}
