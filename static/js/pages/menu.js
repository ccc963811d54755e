// The menu of the play and watch screens.
import { find } from "../app/dom.js";

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function openMenu(page, signal) {
  /** @type {HTMLDialogElement} */
  const menu = find("#menu", page);
  find("[data-menu]", page).addEventListener("click", () => menu.showModal(), { signal });
  menu.addEventListener("click", ({ target }) => target === menu && menu.close(), { signal });
}
