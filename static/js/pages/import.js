// A file is previewed as soon as it is chosen, unless it is too large to be worth sending.
import { find } from "../app/dom.js";

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function openImport(page, signal) {
  /** @type {HTMLInputElement} */
  const field = find("[type=file]", page);
  const { most, tooLarge = "" } = field.dataset;

  /** @param {Event} event */
  function preview({ target }) {
    // What was said of another file's cells does not hold for this one.
    if (target === field) find("#reading", page).replaceChildren();
    const size = field.files?.[0]?.size;
    field.setCustomValidity((size ?? 0) > Number(most) ? tooLarge : "");
    if (size !== undefined) find("#read", page).click();
  }

  page.addEventListener("change", preview, { signal });
}
