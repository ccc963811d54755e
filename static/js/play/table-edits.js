// Adjusting a total, reordering the seats and finishing the round (templates/play/table_edits.html).
// Each shows what it would do before it is confirmed.
/** @import { TableChange } from "../engine/entries.js" */
/** @import { Position } from "../engine/position.js" */
/** @import { Replica } from "../sync/replica.js" */
import {
  closest,
  drawList,
  element,
  find,
  findAll,
  isEnabled,
  setAttr,
  setEnabled,
  setText,
  show,
} from "../app/dom.js";
import { gameLooks, personOf } from "../app/looks.js";
import { attempt, Refusal } from "../engine/errors.js";
import { listed, plainNumber, text } from "../engine/wording.js";
import { short } from "../explain/narration.js";

export class TableEditsDialog {
  #kind = "";
  #sign = 1;
  /** @type {number[]} */
  #order = [];
  /** The scale that the points were typed in. */
  #scale = 1;
  #whyCleared = "";

  /**
   * @param {HTMLElement} page
   * @param {Replica} replica
   * @param {(action: TableChange) => void} enter
   * @param {AbortSignal} signal
   */
  constructor(page, replica, enter, signal) {
    this.replica = replica;
    /** @type {HTMLDialogElement} */
    this.dialog = find("#table-edits", page);
    /** @type {HTMLFormElement} */
    this.form = find("form", this.dialog);
    /** @param {Event} event */
    const confirm = (event) => {
      const action = isEnabled(find(".primary", this.form)) && this.#action();
      if (action) enter(action);
      else event.preventDefault();
    };
    page.addEventListener("click", (event) => this.#onTap(event), { signal });
    this.form.addEventListener("input", () => this.draw(), { signal });
    this.form.addEventListener("submit", confirm, { signal });
  }

  draw() {
    if (!this.dialog.open) return;
    const { history } = this.replica;
    const before = history.game.position;
    this.#clearIfRescaled();
    const action = this.#action();
    const after = action && attempt(() => history.enter(action).game.position);
    const refused = after instanceof Refusal;
    const preview = find("#edit-effect", this.form);
    setText(
      preview,
      refused ? after.message : after ? describeEffect(action, before, after) : this.#whyCleared,
    );
    preview.classList.toggle("error", refused);
    setEnabled(find(".primary", this.form), Boolean(after) && !refused && !this.replica.obstacle);
    for (const key of findAll("[data-sign]", this.form)) {
      setAttr(key, "aria-pressed", Number(key.dataset.sign) === this.#sign);
    }
    const { players, turns } = before;
    const seats = this.#order.map((player) => ({
      player,
      name: players[player].name,
      mayStart: !turns,
    }));
    drawList(find("ol", this.form), seats, (seat) => seatRow(seat, this.replica));
  }

  /** Clear the points if another phone has changed the scale, since they would mean another sum. */
  #clearIfRescaled() {
    const { pointScale } = this.replica.history.game.rules;
    /** @type {HTMLInputElement} */
    const box = find("#by", this.form);
    if (box.value)
      this.#whyCleared = pointScale === this.#scale ? "" : text("The rules were changed");
    if (this.#whyCleared) box.value = "";
    this.#scale = pointScale;
  }

  /** @param {MouseEvent} event */
  #onTap(event) {
    const key = closest(event, "[data-table-edit], #table-edits button");
    if (!key || !isEnabled(key)) return;
    const { tableEdit, sign, up, starts, close } = key.dataset;
    const order = this.#order;
    if (tableEdit) {
      key.closest("dialog")?.close();
      this.#open(tableEdit);
    }
    if (close !== undefined) this.dialog.close();
    if (sign) this.#sign = Number(sign);
    // Ignore a double tap: after the first, the button under the finger is another player's.
    if (up && event.detail < 2) {
      const seat = order.indexOf(Number(up));
      order.splice(seat - 1, 2, order[seat], order[seat - 1]);
    }
    if (starts && event.detail < 2) order.push(...order.splice(0, order.indexOf(Number(starts))));
    this.draw();
    if (up) find(`[data-up="${up}"]`, this.form).focus();
  }

  /** @param {string} kind */
  #open(kind) {
    const { sides, seating, own } = this.replica.history.game.position;
    [this.#kind, this.#sign, this.#order, this.#whyCleared] = [kind, 1, [...seating], ""];
    const options = sides.map(({ name }, side) => new Option(name, String(side), side === own));
    find("#whose", this.form).replaceChildren(...options);
    this.form.reset();
    for (const part of findAll("[data-for]", this.form)) show(part, part.dataset.for === kind);
    this.dialog.showModal();
  }

  /** @returns {TableChange | null} */
  #action() {
    if (this.#kind === "finish_round") return { do: "finish_round" };
    if (this.#kind === "reseat") {
      const unchanged = String(this.#order) === String(this.replica.history.game.position.seating);
      return unchanged ? null : { do: "reseat", order: [...this.#order] };
    }
    const [side, typed, reason] = findAll("select, input", this.form).map(
      (field) => /** @type {HTMLInputElement} */ (field).value,
    );
    const amount = Number(plainNumber(typed)) * this.replica.history.game.rules.pointScale;
    const points = amount < 0 ? amount : amount * this.#sign;
    const note = reason.replace(/[\s\p{Cc}\p{Cs}]+/gu, " ").trim();
    return typed ? { do: "adjust", side: Number(side), points, ...(note && { note }) } : null;
  }
}

/**
 * @param {TableChange} action
 * @param {Position} before
 * @param {Position} after
 */
function describeEffect(action, before, after) {
  const { players, thrower, finalSeats, roundLeft, turns } = after;
  const nameOf = (/** @type {number} */ player) => short(players[player].name);
  if (action.do === "adjust") {
    const { name, total } = after.sides[action.side];
    const old = before.sides[action.side].total;
    const [was, now] = [after.rules.scaled(old), after.rules.scaled(total)];
    const change = text("{name} {old} → {new}", { name: short(name), old: was, new: now });
    return total - old === action.points
      ? change
      : `${change}. ${text("Nobody’s total can go below 0.")}`;
  }
  const toCome = [thrower, ...(finalSeats ?? roundLeft ?? [])].filter((p) => after.hasTurnsLeft(p));
  const [name, names] = [nameOf(thrower), listed(toCome.map(nameOf))];
  if (action.do !== "reseat")
    return text("Still to throw: {names}. Then the highest total wins.", { names });
  if (roundLeft) return text("The new order begins next round, after {names}.", { names });
  return turns ? text("The dice stay with {name}.", { name }) : text("{name} starts.", { name });
}

/**
 * @param {{player: number, name: string, mayStart: boolean}} seat
 * @param {Replica} replica
 */
function seatRow({ player, name, mayStart }, replica) {
  /**
   * @param {string} role
   * @param {string} words
   * @param {string} label
   */
  function key(role, words, label) {
    const attributes = { type: "button", [`data-${role}`]: String(player), "aria-label": label };
    return element("button", words, attributes);
  }

  const row = element("li", [personOf(gameLooks(replica), name)]);
  if (mayStart) row.append(key("starts", text("Starts"), text("{name} starts.", { name })));
  row.append(key("up", "↑", text("Move {name} up", { name })));
  return row;
}
