// Refuses a file that is too large before it is sent over a slow connection.
import { find } from "../app/dom.js";

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function openImport(page, signal) {
  /** @type {HTMLInputElement} */
  const field = find("[type=file]", page);
  const { most, tooLarge = "" } = field.dataset;

  function check() {
    field.setCustomValidity((field.files?.[0]?.size ?? 0) > Number(most) ? tooLarge : "");
    field.reportValidity();
  }

  field.addEventListener("change", check, { signal });
}
