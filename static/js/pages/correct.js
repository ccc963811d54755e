// The pad on a correction: steps gather here, and the server previews each complete turn.
/** @import { Step } from "../engine/notation.js" */
import { dataIn, find, write } from "../app/dom.js";
import { htmx } from "../app/swaps.js";
import { attempt, Refusal } from "../engine/errors.js";
import { step, writeSteps } from "../engine/notation.js";
import { Rules } from "../engine/rules.js";
import { Turn } from "../engine/turn.js";
import { text } from "../engine/wording.js";
import { Keys } from "../pad/keys.js";
import { drawNotice } from "./notice.js";

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function openCorrection(page, signal) {
  const { pack, ...thrower } = dataIn("turn", page);
  /** @type {HTMLInputElement} */
  const field = find("[name=play]", page);
  const preview = find("#preview", page);
  /** The turn before the first tap, and after each entry. */
  const turns = [new Turn(new Rules(pack), thrower)];
  const turn = () => turns[turns.length - 1];
  let previewed = "";

  /** @param {Step[]} steps */
  function enter(steps) {
    const after = attempt(() => turn().playAll(steps));
    const refused = after instanceof Refusal;
    drawNotice(page, refused ? { words: after.message } : null);
    if (!refused) turns.push(after);
    showTurn();
    return !refused;
  }

  function undo() {
    turns.pop();
    showTurn();
  }

  function showTurn() {
    keys.setTurn(turn());
    keys.off = turn().result !== null;
    keys.canUndo = turns.length > 1;
  }

  function onDraw() {
    const { steps, throws, result } = turn();
    // Once the turn is complete the keys give way to the consequences, until Undo.
    find("#pad", page).classList.toggle("complete", result !== null);
    const keeps = throws.map(({ keep }) =>
      keep ? text("Keep {n}", { n: keep.points }) : text("Zilch"),
    );
    write(find("#latest", page), keeps.join(", "));
    // A typed total is a whole turn already, so it needs no Bank before Confirm.
    const typed = keys.pad.total ? [step("total", { points: Number(keys.pad.total) })] : [];
    showPreview(result || typed.length ? writeSteps([...steps, ...typed]) : "");
  }

  /** @param {string} play */
  function showPreview(play) {
    if (play === previewed) return;
    field.value = previewed = play;
    // Never leave an older turn's Confirm under the new one.
    htmx()?.trigger(field, "htmx:abort");
    preview.replaceChildren();
    if (play) htmx()?.trigger(field, "complete");
  }

  function focusConfirm() {
    const confirm = preview.querySelector("button");
    if (!keys.pad.total) confirm?.focus();
  }

  const keys = new Keys(page, turn(), { enter, undo, onDraw }, signal);
  preview.addEventListener("htmx:afterSettle", focusConfirm, { signal });
  keys.draw();
}
