// The referee's page for a whole turn. The dice keys fill one throw after another.
/** @import { PageScript } from "../app/page-lifecycle.js" */
import {
  closest,
  diceFaces,
  element,
  find,
  findAll,
  readJsonScript,
  setAttr,
  setText,
  show,
  submit,
  typeInto,
} from "../app/dom.js";
import { detailOf, htmx, isFromServer } from "../app/swaps.js";
import { readTypedDice, sorted } from "../engine/dice.js";
import { attempt, Refusal } from "../engine/errors.js";
import { STAKES, step } from "../engine/notation.js";
import { Rules } from "../engine/rules.js";
import { Turn } from "../engine/turn.js";
import { plainNumber, text } from "../engine/wording.js";
import { drawTapped } from "./dice-keys.js";
import { keepTabsWithForm } from "./referee-tabs.js";

/** @type {PageScript} */
export function openRefereeTurn(page, signal) {
  /** @type {HTMLFormElement} */
  const form = find("form", page);
  const rules = new Rules(readJsonScript("pack", page));
  const rows = () => findAll("#throws > li", page);
  /** @type {HTMLInputElement} the first incomplete throw, or else the next */
  let activeField;

  function draw() {
    let turn = turnBeforeThrows(form, rules);
    const last = rows().at(-1);
    if (last && fieldsOf(last).some(({ value }) => value)) addRow(last);
    drawTapped(page, "", turn.hand, null);
    const unfinished = rows().filter((row) => {
      const [thrown, kept] = fieldsOf(row).map(({ value }) => diceIn(value));
      const isWhole = thrown === "" ? Boolean(kept) : (thrown?.length ?? 0) >= turn.hand;
      const dice = thrown && thrown.length <= rules.dice ? thrown : "";
      const keep = kept || turn.preferredKeep(rules.scoring.keeps(dice))?.dice || "";
      setAttr(fieldsOf(row)[0], "aria-invalid", thrown === dice ? null : "true");
      if (dice) drawTapped(page, dice, turn.hand, isWhole && keep ? keep : null);
      drawDice(row, dice, isWhole || kept ? keep : "", thrown === "" && Boolean(kept));
      if (isWhole && keep) turn = afterKeeping(turn, keep);
      return !isWhole;
    });
    // An incomplete throw that later ones follow was meant that way, so skip it.
    const open = unfinished.find((row) => rows().indexOf(row) >= rows().length - 2);
    activeField = fieldsOf(open ?? unfinished[0])[0];
    for (const row of rows()) {
      const [thrown, kept] = fieldsOf(row);
      thrown.classList.toggle("active", thrown === activeField);
      show(row, Boolean(thrown.value || kept.value) || row.contains(document.activeElement));
    }
    show(find("#how-to-keep", page), Boolean(page.querySelector("[aria-pressed=true]")));
  }

  /** @param {string} face blank to erase one */
  function type(face) {
    const filled = rows().filter((row) => fieldsOf(row).some(({ value }) => value));
    const row = face ? activeField.closest("li") : filled.at(-1);
    if (!row) return;
    const [thrown, kept] = fieldsOf(row);
    kept.value = "";
    typeInto(thrown, face ? thrown.value + face : thrown.value.slice(0, -1));
  }

  /** @param {HTMLElement} die */
  function toggleKeep(die) {
    const row = /** @type {HTMLElement} */ (die.closest("li"));
    const isKept = (/** @type {HTMLElement} */ one) =>
      (one.getAttribute("aria-pressed") === "true") !== (one === die);
    const kept = findAll("[data-thrown]", row).filter(isKept);
    if (!kept.length) return;
    setAttr(die, "aria-pressed", isKept(die));
    typeInto(fieldsOf(row)[1], kept.map(({ dataset }) => dataset.thrown).join(""));
  }

  /** @param {MouseEvent} event */
  function onTap(event) {
    const [key, die] = [closest(event, "[data-face]"), closest(event, "[data-thrown]")];
    if (key) type(key.dataset.face ?? "");
    if (die) toggleKeep(die);
  }

  /** @param {Event} event */
  function onInput(event) {
    const row = closest(event, "[name=throw]")?.closest("li");
    if (row && event.isTrusted) fieldsOf(row)[1].value = "";
    setAttr(page, "data-outdated", "");
    draw();
  }

  /** @param {Event} event */
  function onFailure(event) {
    if (isFromServer(detailOf(event).xhr)) return;
    const words = text("No connection. A whole turn can only be checked when you’re connected.");
    find("#answer", page).replaceChildren(element("p", words, { class: "notice" }));
    showAnswer();
  }

  /**
   * Reload the page for other rules or another thrower, since they need other fields.
   * @param {Event} event
   */
  function onChange(event) {
    if (!closest(event, "[name=who], [name=rules]")) return;
    for (const stakes of findAll("[name=stakes]", page)) stakes.removeAttribute("name");
    submit(form);
  }

  function showAnswer() {
    setAttr(page, "data-outdated", null);
  }

  for (const failure of ["sendError", "timeout", "beforeOnLoad"])
    form.addEventListener(`htmx:${failure}`, onFailure, { signal });
  addEventListener("online", () => htmx()?.trigger(form, "input"), { signal });
  setAttr(form, "data-retries", "");
  page.addEventListener("change", onChange, { signal });
  page.addEventListener("htmx:afterSwap", showAnswer, { signal });
  page.addEventListener("click", onTap, { signal });
  page.addEventListener("input", onInput, { signal });
  keepTabsWithForm(page, signal);
  draw();
}

/**
 * Return the turn that the form describes, before its first throw.
 * @param {HTMLFormElement} form
 * @param {Rules} rules
 */
function turnBeforeThrows(form, rules) {
  const fields = new FormData(form);
  /** @param {unknown} typed */
  const fullSize = (typed) => Number(plainNumber(String(typed ?? ""))) * rules.pointScale;
  const total = fields.get("total") ?? form.dataset.total;
  const dice = Number(fields.get("stakes"));
  const inherited = fields.get("bonus") ?? findAll("[data-bonus]", form)[0]?.dataset.bonus;
  const bonus = Number(rules.highStakes) || fullSize(inherited);
  const room = total ? rules.room(fullSize(total)) : null;
  const turn = new Turn(rules, { name: "", opened: true, room, offer: { dice, bonus } });
  return dice ? turn.play(STAKES) : turn;
}

/**
 * Return the turn after a keep. One that is not legal still uses its dice, so that later throws
 * can be tapped.
 * @param {Turn} turn
 * @param {string} keep
 */
function afterKeeping(turn, keep) {
  const after = attempt(() => turn.play(step("keep", { keep: sorted(keep) })));
  if (!(after instanceof Refusal)) return after;
  return turn.with({ hand: turn.rules.handAfter(turn.hand, Math.min(keep.length, turn.hand)) });
}

/**
 * Return a row's two fields: the throw and the keep.
 * @param {HTMLElement} row
 */
function fieldsOf(row) {
  return [...row.querySelectorAll("input")];
}

/**
 * @param {string} typed
 * @returns {string | null} null if it is not dice
 */
function diceIn(typed) {
  const dice = typed.trim() && attempt(() => readTypedDice(typed));
  return dice instanceof Refusal ? null : dice;
}

/** @param {HTMLElement} last */
function addRow(last) {
  const row = /** @type {HTMLElement} */ (last.cloneNode(true));
  const number = String(findAll("#throws > li").length + 1);
  for (const input of fieldsOf(row)) input.value = input.defaultValue = "";
  for (const label of findAll("[data-label]", row))
    setText(label, label.dataset.label?.replace("{n}", number) ?? "");
  last.after(row);
}

/**
 * @param {HTMLElement} row
 * @param {string} thrown
 * @param {string} keep
 * @param {boolean} onlyKept whether the throw went unrecorded
 */
function drawDice(row, thrown, keep, onlyKept) {
  show(find(".kept", row), onlyKept);
  const tray = findAll(".thrown", row)[0] ?? row.appendChild(element("div"));
  tray.className = "thrown";
  const shown = (/** @type {string} */ which) =>
    findAll(`[data-thrown]${which}`, tray)
      .map(({ dataset }) => dataset.thrown)
      .join("");
  // Redraw only if needed, or a tap on one of two equal dice could mark the other.
  if (shown("") === thrown && shown("[aria-pressed=true]") === keep) return;
  let left = keep;
  const keys = [...thrown].map((face) => {
    const key = element("button", [diceFaces(face)], { type: "button", "data-thrown": face });
    setAttr(key, "aria-label", text("Keep the {face}", { face }));
    setAttr(key, "aria-pressed", left.includes(face));
    left = left.replace(face, "");
    return key;
  });
  tray.replaceChildren(...keys);
}
