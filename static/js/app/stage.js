// Puts a page on show in this document, and keeps its place in the browser's history.
/** @import { Typed } from "./forms.js" */
import { all, find } from "./dom.js";
import { retype, typedIn } from "./forms.js";
import { newKey } from "./phone.js";
import { toast } from "./toast.js";

/**
 * A page's script. It ends whatever it began when `signal` is aborted.
 * @typedef {(page: HTMLElement, signal: AbortSignal) => void} Opener
 */

/**
 * How a history entry was left. The answer to a POST cannot be asked for again, so it is kept.
 * @typedef {{typed: Typed[], scroll: number, posted: HTMLElement | null}} Left
 */

/** @type {Map<string, Left>} */
const left = new Map();
/** @type {(page: HTMLElement) => Opener[]} */
let openersOf = () => [];
let showing = { entry: "", posted: false, ending: new AbortController() };

/** @param {typeof openersOf} openers */
export function setStage(openers) {
  openersOf = openers;
  history.scrollRestoration = "manual";
}

/** The page that a POST gave at the history entry now current, if it did. */
export function postedPage() {
  return left.get(history.state?.entry)?.posted ?? null;
}

/**
 * @param {HTMLElement} page a `<main>`; it may be the one on show already
 * @param {URL} url
 * @param {{push: boolean, posted?: boolean}} how without `push`, it takes the current entry
 */
export function present(page, url, { push, posted = false }) {
  const old = find("main");
  const leaving = showing.entry !== "";
  showing.ending.abort();
  if (leaving) {
    left.set(showing.entry, {
      typed: showing.posted ? [] : typedIn(old),
      scroll: scrollY,
      posted: showing.posted ? old : null,
    });
  }

  const returning = !push && history.state?.entry !== showing.entry;
  const entry = (returning && history.state?.entry) || newKey();
  history[push ? "pushState" : "replaceState"]({ entry }, "", url);
  showing = { entry, posted, ending: new AbortController() };
  if (page !== old) old.replaceWith(page);
  if (page.dataset.title) document.title = page.dataset.title;
  for (const next of all("[name=next]", page))
    next.setAttribute("value", url.pathname + url.search);
  toast("");
  for (const open of openersOf(page)) open(page, showing.ending.signal);

  const { typed = [], scroll = 0 } = left.get(entry) ?? {};
  retype(page, typed);
  if (page === old) return;
  scrollTo(0, scroll);
  // So that a screen reader begins on the new page, and Tab at its top.
  page.tabIndex = -1;
  const wanted = all("[autofocus]", page).find((field) => !field.closest("dialog"));
  (wanted ?? page).focus({ preventScroll: !wanted });
}
