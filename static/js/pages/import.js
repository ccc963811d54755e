// A file is previewed as soon as it is chosen, and again whenever it is to be read otherwise.
import { all, closest, find, show } from "../app/dom.js";
import { detailOf, htmx } from "../app/swaps.js";

const MILLISECONDS_BETWEEN_LOOKS = 1000;

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function openImport(page, signal) {
  /** @type {HTMLInputElement} */
  const file = find("[type=file]", page);
  /** @type {HTMLTextAreaElement} */
  const pasted = find("textarea", page);
  const [form, howFar] = [find("form", page), find("#how-far", page)];
  const { most, tooLarge = "" } = file.dataset;
  /** @type {number[][]} */
  let scrolled = [];

  function preview() {
    const size = file.files?.[0]?.size;
    file.setCustomValidity((size ?? 0) > Number(most) ? tooLarge : "");
    if (size !== undefined || pasted.value) find("#read", page).click();
  }

  /** @param {HTMLInputElement | HTMLTextAreaElement} other the source that gives way */
  function beginAnew(other) {
    other.value = "";
    file.setCustomValidity("");
    find("#reading", page).replaceChildren();
  }

  /** @param {Event} event */
  function onChange(event) {
    const select = /** @type {HTMLSelectElement | null} */ (closest(event, "[data-tell]"));
    if (event.target === pasted) return;
    if (event.target === file) beginAnew(pasted);
    if (select) {
      const value = `${select.dataset.tell}=${select.value}`;
      const told = Object.assign(document.createElement("input"), { name: "told", value });
      find("#reading", page).append(Object.assign(told, { type: "hidden" }));
    }
    preview();
  }

  /** @param {Event} event */
  function onInput(event) {
    if (event.target !== pasted) return;
    if (pasted.value) beginAnew(file);
    if (/** @type {InputEvent} */ (event).inputType === "insertFromPaste") preview();
  }

  /** @param {Event} event */
  function followProgress(event) {
    const { xhr } = detailOf(event);
    const looking = setInterval(() => {
      show(howFar, true);
      htmx()?.trigger(howFar, "look");
    }, MILLISECONDS_BETWEEN_LOOKS);
    const stop = () => {
      clearInterval(looking);
      show(howFar, false);
    };
    xhr.addEventListener("loadend", stop);
    signal.addEventListener("abort", stop);
  }

  function noteScrolling() {
    scrolled = all(".tally", page).map((grid) => [grid.scrollLeft, grid.scrollTop]);
  }

  function keepScrolling() {
    all(".tally", page).forEach((grid, nth) => {
      const [left, top] = scrolled[nth] ?? [];
      grid.scrollTo({ left, top });
    });
    // A first verdict may be below the fold. Later ones follow a tap further down.
    if (!scrolled.length) all("#verdict", page)[0]?.scrollIntoView({ block: "nearest" });
  }

  page.addEventListener("change", onChange, { signal });
  page.addEventListener("input", onInput, { signal });
  form.addEventListener("htmx:beforeSend", followProgress, { signal });
  form.addEventListener("htmx:beforeSwap", noteScrolling, { signal });
  form.addEventListener("htmx:afterSwap", keepScrolling, { signal });
}
