// The import page. It previews a file when it is chosen, and whenever the user overrides a guess.
/** @import { PageScript } from "../app/page-lifecycle.js" */
import { closest, element, find, findAll, show } from "../app/dom.js";
import { detailOf, htmx } from "../app/swaps.js";

const PROGRESS_POLL_MS = 1000;

/** @type {PageScript} */
export function openImport(page, signal) {
  /** @type {HTMLInputElement} */
  const file = find("[type=file]", page);
  /** @type {HTMLTextAreaElement} */
  const pasted = find("textarea", page);
  const [form, progress] = [find("form", page), find("#how-far", page)];
  const { most, tooLarge = "" } = file.dataset;
  /** @type {number[][]} */
  let scrolled = [];

  function preview() {
    const size = file.files?.[0]?.size;
    file.setCustomValidity((size ?? 0) > Number(most) ? tooLarge : "");
    if (size !== undefined || pasted.value) find("#read", page).click();
  }

  /** @param {HTMLInputElement | HTMLTextAreaElement} other the source to clear */
  function resetPreview(other) {
    other.value = "";
    file.setCustomValidity("");
    find("#reading", page).replaceChildren();
  }

  /** @param {Event} event */
  function onChange(event) {
    const select = /** @type {HTMLSelectElement | null} */ (closest(event, "[data-tell]"));
    if (event.target === pasted) return;
    if (event.target === file) resetPreview(pasted);
    if (select) {
      const value = `${select.dataset.tell}=${select.value}`;
      const override = element("input", [], { type: "hidden", name: "overrides", value });
      find("#reading", page).append(override);
    }
    preview();
  }

  /** @param {Event} event */
  function onInput(event) {
    if (event.target !== pasted) return;
    if (pasted.value) resetPreview(file);
    if (/** @type {InputEvent} */ (event).inputType === "insertFromPaste") preview();
  }

  /** @param {Event} event */
  function followProgress(event) {
    const { xhr } = detailOf(event);
    const timer = setInterval(() => {
      show(progress, true);
      htmx()?.trigger(progress, "look");
    }, PROGRESS_POLL_MS);
    const stop = () => {
      clearInterval(timer);
      show(progress, false);
    };
    xhr.addEventListener("loadend", stop);
    signal.addEventListener("abort", stop);
  }

  function saveScroll() {
    scrolled = findAll(".tally", page).map((grid) => [grid.scrollLeft, grid.scrollTop]);
  }

  function restoreScroll() {
    findAll(".tally", page).forEach((grid, nth) => {
      const [left, top] = scrolled[nth] ?? [];
      grid.scrollTo({ left, top });
    });
    // The first result may be below the fold. Later ones follow a tap, so they must not scroll.
    if (!scrolled.length) findAll("#verdict", page)[0]?.scrollIntoView({ block: "nearest" });
  }

  page.addEventListener("change", onChange, { signal });
  page.addEventListener("input", onInput, { signal });
  form.addEventListener("htmx:beforeSend", followProgress, { signal });
  form.addEventListener("htmx:beforeSwap", saveScroll, { signal });
  form.addEventListener("htmx:afterSwap", restoreScroll, { signal });
}
