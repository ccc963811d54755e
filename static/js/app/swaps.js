// htmx swaps the server's answers into the pages that load it.
import { toastNeedsServer } from "./toast.js";

/**
 * @typedef {object} Htmx
 * @property {(root: Element) => void} process
 * @property {(target: Element, event: string) => void} trigger
 * @property {(verb: string, path: string, options: object) => Promise<void>} ajax
 */

/** @returns {Htmx | undefined} */
export function htmx() {
  return /** @type {{htmx?: Htmx}} */ (window).htmx;
}

/** @param {Event} event */
export function detailOf(event) {
  return /** @type {CustomEvent} */ (event).detail;
}

/** @param {XMLHttpRequest} request */
export function isOwnAnswer(request) {
  return request.getResponseHeader("Scorekeeper") !== null;
}

/** Only this server's answers are swapped in, and a request that gets none says so. */
export function guardSwaps() {
  addEventListener("htmx:beforeSwap", (event) => {
    detailOf(event).shouldSwap &&= isOwnAnswer(detailOf(event).xhr);
  });
  /** @param {Event} event */
  const complain = (event) => {
    if (!detailOf(event).elt.closest("[data-retries]")) toastNeedsServer();
  };
  addEventListener("htmx:sendError", complain);
  addEventListener("htmx:timeout", complain);
  addEventListener("htmx:afterOnLoad", (event) => {
    const { xhr } = detailOf(event);
    if (!isOwnAnswer(xhr) || xhr.status >= 500) complain(event);
  });
}
