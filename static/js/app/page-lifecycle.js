// Puts a page on show in this document, and keeps its place in the browser's history.
/** @import { Typed } from "./forms.js" */
import { all, find } from "./dom.js";
import { retype, revealFault, typedIn } from "./forms.js";
import { newKey } from "./phone.js";
import { toast } from "./toast.js";

/**
 * A page's script. It ends whatever it began when `signal` is aborted.
 * @typedef {(page: HTMLElement, signal: AbortSignal) => void} Opener
 * @typedef {Record<string, Opener[]>} Pages by the `data-page` of a `<main>`, or "any"
 */

/** @type {Pages[]} */
const scripts = [];
/** @type {{entry: string, asItCame: Typed[], ending: AbortController} | null} */
let showing = null;

/** @param {Pages} pages */
export function addPages(pages) {
  scripts.push(pages);
  if (showing) open(pages, find("main"), showing.ending.signal);
}

/**
 * @param {Pages} pages
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
function open(pages, page, signal) {
  for (const name of [page.dataset.page ?? "", "any"]) {
    for (const opener of pages[name] ?? []) opener(page, signal);
  }
}

/** What was typed outlasts Back, a reload, and the reload that a change of language takes. */
function noteHowItIsLeft() {
  if (!showing) return;
  const asItCame = new Set(showing.asItCame.map((field) => JSON.stringify(field)));
  const typed = typedIn(find("main")).filter((field) => !asItCame.has(JSON.stringify(field)));
  try {
    sessionStorage.setItem(showing.entry, JSON.stringify({ typed, scroll: scrollY }));
  } catch {
    // Without storage the page comes back as the server draws it.
  }
}

/**
 * @param {string} entry
 * @returns {{typed: Typed[], scroll: number} | null}
 */
function howItWasLeft(entry) {
  try {
    return JSON.parse(sessionStorage.getItem(entry) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {HTMLElement} page a `<main>`; it may be the one on show already
 * @param {URL} url
 * @param {{push: boolean, refused?: boolean}} how without `push`, it takes the current history
 *   entry; a page that was `refused` is the same form again, with its faults
 */
export function present(page, url, { push, refused = false }) {
  const old = find("main");
  const before = showing;
  before?.ending.abort();
  noteHowItIsLeft();

  const returning = !push && history.state?.entry !== before?.entry;
  const entry = (returning && history.state?.entry) || newKey();
  history[push ? "pushState" : "replaceState"]({ entry }, "", url);
  if (page !== old) old.replaceWith(page);
  if (page.dataset.title) document.title = page.dataset.title;
  for (const next of all("[name=next]", page))
    next.setAttribute("value", url.pathname + url.search);
  toast("");
  const asItCame = refused && before ? before.asItCame : typedIn(page, { asItCame: true });
  showing = { entry, asItCame, ending: new AbortController() };
  for (const pages of scripts) open(pages, page, showing.ending.signal);

  const left = howItWasLeft(entry);
  // After a full load, the scripts that answer to typing may not all have come yet.
  const typeAgain = () => retype(page, left?.typed ?? []);
  if (before || document.readyState === "complete") typeAgain();
  else addEventListener("load", typeAgain, { signal: showing.ending.signal });
  if (page !== old) {
    // So that a screen reader begins on the new page, and Tab at its top.
    page.tabIndex = -1;
    page.focus({ preventScroll: true });
  }
  if (left || page !== old) scrollTo(0, left?.scroll ?? 0);
  revealFault(page);
}

history.scrollRestoration = "manual";
addEventListener("pagehide", noteHowItIsLeft);
