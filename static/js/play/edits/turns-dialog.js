// A side's turns, over the game (templates/play/turns.html). From here a turn is edited, removed or
// given to another player, and the dice are passed. It needs no network.
/** @import { Action } from "../../engine/entries.js" */
/** @import { History } from "../../engine/history.js" */
/** @import { Line } from "../../engine/record.js" */
/** @import { PlayScreen } from "../screen.js" */
import {
  closest,
  diceFaces,
  element,
  find,
  findAll,
  fromTemplate,
  setEnabled,
  show,
} from "../../app/dom.js";
import { drawBadge, personOf } from "../../app/looks.js";
import { Refusal } from "../../engine/errors.js";
import { number, text } from "../../engine/wording.js";
import { memberName } from "../../explain/board.js";
import { resultWord, short } from "../../explain/narration.js";
import { afterAll, describeEffect, giving, passingTo, removing } from "./proposals.js";

const MAX_TURNS_LISTED = 200;
const DOUBLE_TAP_MS = 300;

/**
 * @typedef {object} View
 * @property {string} title
 * @property {string} [whose] the name whose badge stands before the title
 * @property {(Node | string)[]} [content]
 * @property {HTMLElement[]} buttons
 * @property {() => void} [back]
 */

export class TurnsDialog {
  /** @type {History | null} the game that the dialog shows */
  #history = null;
  #side = 0;
  /** Set while a view is new, since the second half of a double tap would land on it. */
  #settling = 0;

  /**
   * @param {PlayScreen} screen
   * @param {AbortSignal} signal
   */
  constructor(screen, signal) {
    this.screen = screen;
    /** @type {HTMLDialogElement} */
    this.dialog = find("#turns", screen.page);
    screen.page.addEventListener("click", (event) => this.#onClick(event), { signal });
  }

  /** Go back to the list if the game has changed, since a turn may have moved. */
  draw() {
    if (!this.dialog.open || this.#history === this.screen.history) return;
    this.#showSide(this.#side, text("The game has just changed."));
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const { game } = this.screen.history;
    const side = closest(event, "[data-side]")?.dataset.side;
    const turn = closest(event, "[data-turn]")?.dataset.turn;
    if (event.target === this.dialog && !this.#settling) this.dialog.close();
    if (this.screen.editor.active) return;
    if (side) this.#showSide(Number(side));
    if (turn) this.#showTurn(game.line(Number(turn)));
  }

  /** @param {number} side */
  #showSide(side, note = "") {
    const { history } = this.screen;
    const { position } = history.game;
    const members = position.seating.filter((player) => position.players[player].side === side);
    const passes = members.flatMap((player) => {
      const actions = player !== position.thrower && passingTo(history, player);
      const name = short(position.players[player].name);
      const label = text("Their turn now") + (position.teams ? `: ${name}` : "");
      const back = () => this.#showSide(side);
      return actions
        ? this.#button(label, () => this.#showEffect(label, actions, back), "pass")
        : [];
    });
    const lines = history.game.lines().filter(({ player }) => members.includes(player));
    const turns = lines.slice(-MAX_TURNS_LISTED).reverse();
    const team = position.players.filter((player) => player.side === side).map(memberName);
    this.#side = side;
    this.#show({
      title: `${position.sides[side].name} · ${number(position.rules.scaled(position.sides[side].total))}`,
      whose: position.sides[side].name,
      content: [
        note,
        position.teams && team.join(", "),
        !lines.length && text("No turns yet."),
      ].flatMap((words) => (words ? element("p", words) : [])),
      buttons: [...passes, ...turns.map((line) => this.#turnButton(line))],
    });
  }

  /** @param {Line} line */
  #turnButton(line) {
    const label = text("{what}: {detail}", { what: this.#nameOf(line), detail: "" });
    const button = this.#button(label, () => this.#showTurn(line), "turn");
    const total = number(line.after.rules.scaled(line.after.sideOf(line.player).total));
    button.append(element("b", resultWord(line)), " ", element("small", total));
    return button;
  }

  /** @param {Line} line */
  #nameOf({ after, player }) {
    const name = this.screen.history.game.name(player);
    return text("Round {round}, {name}", { round: after.lastRound, name });
  }

  /** @param {Line} line */
  #showTurn(line) {
    const { history } = this.screen;
    const { game } = history;
    const [title, turn] = [this.#nameOf(line), line.after.turns];
    const back = () => this.#showTurn(line);
    /** @type {(label: string, actions: Action[], kind: string) => HTMLElement} */
    const proposing = (label, actions, kind) =>
      this.#button(label, () => this.#showEffect(label, actions, back), kind);
    /** @type {(label: string, kind: "correct" | "insert") => HTMLElement} */
    const editing = (label, kind) => {
      const edit = () => {
        this.dialog.close();
        this.screen.editor.begin(line, kind);
      };
      return this.#button(label, edit, kind === "correct" ? "edit" : "insert");
    };
    const removal = removing(game, line);
    const kept = line.turn.throws.flatMap(({ keep }) => (keep ? [diceFaces(keep.dice), " "] : []));
    const inTurn = !line.outOfTurn;
    this.#side = game.position.players[line.player].side;
    this.#show({
      title: text("{what}: {detail}", { what: title, detail: resultWord(line) }),
      whose: game.name(line.player),
      content: line.struck ? [line.struck.message] : kept,
      buttons: [
        inTurn && editing(text("Edit this turn"), "correct"),
        inTurn &&
          game.position.players.length > 1 &&
          this.#button(text("Give it to another player"), () => this.#showRecipients(line), "give"),
        proposing(text("Remove it"), removal, "remove"),
        removal[0].do !== "remove" &&
          proposing(text("It was entered twice"), [{ do: "remove", turn }], "twice"),
        inTurn && editing(text("Add a missed turn before it"), "insert"),
      ].filter((button) => button !== false),
      back: () => this.#showSide(this.#side),
    });
  }

  /** @param {Line} line */
  #showRecipients(line) {
    const { history } = this.screen;
    const back = () => this.#showRecipients(line);
    const buttons = history.game.position.seating.flatMap((player) => {
      const actions = player !== line.player && giving(history, line, player);
      const name = history.game.name(player);
      const isSwap = actions && actions[0].do === "correct";
      const title = isSwap
        ? text("Swap it with {name}’s turn of that round", { name })
        : text("Give it to {name}", { name });
      const person = personOf(this.screen.looks, name);
      return actions
        ? this.#button(person, () => this.#showEffect(title, actions, back), "person")
        : [];
    });
    this.#show({ title: text("Whose turn was it?"), buttons, back: () => this.#showTurn(line) });
  }

  /**
   * @param {string} title
   * @param {Action[]} actions
   * @param {() => void} back
   */
  #showEffect(title, actions, back) {
    const { history, replica } = this.screen;
    const after = replica.obstacle ? null : afterAll(history, actions);
    if (!after || after instanceof Refusal) {
      const reason = after?.message ?? replica.obstacle?.reason ?? "";
      return this.#show({ title, content: [reason], buttons: [], back });
    }
    const confirm = () => {
      this.dialog.close();
      this.screen.enterChange(actions, history);
    };
    const content = describeEffect(history.game, after.game).map((words) => element("p", words));
    this.#show({
      title,
      content,
      buttons: [this.#button(text("Confirm"), confirm, "confirm")],
      back,
    });
  }

  /**
   * @param {string | HTMLElement} label
   * @param {() => void} onTap
   * @param {string} kind names its template, which has its icon and its class
   */
  #button(label, onTap, kind) {
    const button = fromTemplate(kind, this.dialog);
    button.append(label);
    button.onclick = () => this.#settling || onTap();
    return button;
  }

  /** @param {View} view */
  #show({ title, whose, content = [], buttons, back }) {
    const { dialog } = this;
    const [about, list] = findAll("[data-fill]", dialog);
    this.#history = this.screen.history;
    const enable = (/** @type {boolean} */ on) => buttons.forEach((one) => setEnabled(one, on));
    enable(false);
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      this.#settling = 0;
      enable(true);
    }, DOUBLE_TAP_MS);
    const badge = whose ? [drawBadge(element("i"), this.screen.looks, whose)] : [];
    find("h2", dialog).replaceChildren(...badge, title);
    about.replaceChildren(...content);
    show(about, content.length > 0);
    list.replaceChildren(...buttons);
    show(find("[data-back]", dialog), back !== undefined);
    find("[data-back]", dialog).onclick = back ?? null;
    if (!dialog.open) dialog.showModal();
    find("[autofocus]", dialog).focus();
    dialog.scrollTop = 0;
  }
}
