// Makes the keys in templates/parts/face_keys.html type dice into a field.
import { closest, typeInto } from "../app/dom.js";

const MAX_DICE = 6;

/**
 * @param {MouseEvent} event
 * @param {HTMLInputElement} box
 */
export function typeDie(event, box) {
  const face = closest(event, "[data-face]")?.dataset.face;
  if (face === undefined) return;
  // A seventh die begins a new throw.
  const isFull = box.value.replace(/\D/g, "").length >= MAX_DICE;
  typeInto(box, face ? (isFull ? "" : box.value) + face : box.value.slice(0, -1));
}
