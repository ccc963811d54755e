// htmx swaps the server's answers into a page. This holds its requests to the router's promises.
import { text } from "../engine/wording.js";
import { csrfToken, revealFault } from "./forms.js";
import { courier } from "./phone.js";
import { go } from "./router.js";
import { toast, toastNeedsServer } from "./toast.js";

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

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function guardSwaps(page, signal) {
  let posting = false;

  /** @param {Event} event */
  function prepare(event) {
    const { verb, formData } = detailOf(event);
    if (verb === "post") formData.set("csrfmiddlewaretoken", csrfToken());
  }

  /** @param {Event} event */
  function postOnce(event) {
    const { requestConfig, xhr } = detailOf(event);
    if (requestConfig.verb !== "post") return;
    if (posting) return event.preventDefault();
    posting = true;
    xhr.addEventListener("loadend", () => {
      posting = false;
      if (page.dataset.game) courier.look(page.dataset.game);
    });
  }

  /**
   * Further typing asks again after a pause. An answer that came in that pause would be about
   * what is no longer there, and would put back any field that it draws.
   * @param {Event} event
   */
  function dropIfOutdated(event) {
    const { requestConfig, xhr, elt } = detailOf(event);
    if (requestConfig.triggeringEvent?.type !== "input") return;
    elt.closest("form").addEventListener("input", () => xhr.abort(), { once: true, signal });
  }

  /** @param {Event} event */
  function judge(event) {
    const { xhr } = detailOf(event);
    if (!isOwnAnswer(xhr)) {
      event.preventDefault();
      return complain(event);
    }
    const [onward, here] = ["HX-Redirect", "HX-Replace-Url"].map((name) =>
      xhr.getResponseHeader(name),
    );
    if (here) history.replaceState(history.state, "", here);
    if (onward) {
      event.preventDefault();
      go(onward);
    } else if (xhr.status >= 400 && ![409, 422].includes(xhr.status)) {
      const problem = new DOMParser().parseFromString(xhr.responseText, "text/html");
      complain(event, (problem.querySelector("main p") ?? problem.body).textContent);
    } else {
      toast("");
    }
  }

  /**
   * @param {Event} event
   * @param {string | null} cause
   */
  function complain(event, cause = null) {
    const { elt, requestConfig } = detailOf(event);
    if (elt.closest("[data-retries]")) return;
    const { verb, path, formData } = requestConfig;
    const again = () => htmx()?.ajax(verb, path, { source: elt, values: formData });
    if (cause === null) toastNeedsServer(again);
    else toast(cause || text("That did not work"));
  }

  /** @param {Event} event */
  function afterSwap(event) {
    // A preview that follows the typing must not pull the page away from it.
    const asked = detailOf(event).requestConfig?.triggeringEvent?.type ?? "submit";
    if (["submit", "click"].includes(asked)) revealFault(page);
  }

  htmx()?.process(page);
  page.addEventListener("htmx:configRequest", prepare, { signal });
  page.addEventListener("htmx:beforeRequest", postOnce, { signal });
  page.addEventListener("htmx:beforeSend", dropIfOutdated, { signal });
  page.addEventListener("htmx:beforeOnLoad", judge, { signal });
  page.addEventListener("htmx:sendError", complain, { signal });
  page.addEventListener("htmx:timeout", complain, { signal });
  page.addEventListener("htmx:afterSettle", afterSwap, { signal });
}
