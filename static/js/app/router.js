// Follows links and submits forms without leaving the document, so that a bad network never leads
// to the browser's error page. A page comes from the server if possible, and otherwise from
// pages/offline-pages.js. If neither has it, the user is told that it needs the server.
/** @import { Reply } from "./http.js" */
import { text } from "../engine/wording.js";
import { gameAddress, parseGameUrl } from "./addresses.js";
import { closeDialogs, handleBackFromDialog, watchDialogs } from "./dialogs.js";
import { closest, find, setAttr } from "./dom.js";
import { attachmentOf, saveFile } from "./files.js";
import { forgetLastTap, formRequest, handleEnterKey, ignoreSecondTap } from "./forms.js";
import { loadFilesOf, matchesDocument } from "./head.js";
import { fetchReply, network, textOf, withTimeout } from "./http.js";
import { isForAStranger } from "./identity.js";
import { games, syncClient } from "./phone.js";
import { adoptShell, blankPage, hasShell, refreshShell } from "./shell.js";
import { showPage } from "./page-lifecycle.js";
import { toast, toastNeedsServer } from "./toast.js";

const FALLBACK_AFTER_MS = 1500;
const PAGE_TIMEOUT_MS = 10_000;
const SLOW_PAGE_TIMEOUT_MS = 120_000;

/**
 * A page or a file that the phone can make without the server.
 * @typedef {object} OfflinePage
 * @property {() => HTMLElement | File} make
 * @property {boolean} preferred whether to use it without asking the server
 */

/** @type {(url: URL) => OfflinePage | null} */
let offlinePageFor = () => null;
/** Only the latest navigation may show its page. */
let latestId = 0;
/** @type {WeakSet<HTMLElement>} the pages that have sent a form, and wait for the response */
const posting = new WeakSet();

/** @param {typeof offlinePageFor} lookUp */
export function startRouter(lookUp) {
  offlinePageFor = lookUp;
  addEventListener("click", ignoreSecondTap, { capture: true });
  addEventListener("beforeinput", forgetLastTap);
  addEventListener("click", onClick);
  addEventListener("submit", onSubmit);
  addEventListener("keydown", handleEnterKey);
  addEventListener("popstate", () => handleBackFromDialog() || showCurrentUrl());
  // WebKit restores pages from its back/forward cache however old they are.
  addEventListener("pageshow", ({ persisted }) => persisted && showCurrentUrl());
  showFirstPage();
  watchDialogs();
}

/**
 * @param {string | URL} address
 * @param {{push?: boolean}} how
 */
export function go(address, { push = true } = {}) {
  const url = new URL(address, location.href);
  return navigate(url, null, push && url.href !== location.href);
}

/** Give up on a page that is still loading, because the scorer has gone back to the pad. */
export function cancelNavigation() {
  if (posting.has(find("main"))) return;
  latestId++;
  setAttr(document.body, "class", null);
}

/** Load the page that the address bar names. */
export function showCurrentUrl() {
  return navigate(new URL(location.href), null, false, { urlChanged: true });
}

async function showFirstPage() {
  const url = new URL(location.href);
  const page = find("main");
  if (page.dataset.page === "shell") {
    adoptShell(document);
    network.down = true; // or the service worker would not have opened the shell
    refreshShell();
    return showCurrentUrl();
  }
  showPage(page, url, { push: false });
  const id = latestId;
  const isWrong = isForAStranger(document) && !parseGameUrl(url);
  await refreshShell();
  if (id === latestId && isWrong) return showCurrentUrl();
  // The server's page, which may be a 404, lacks this phone's unsent entries.
  const game = parseGameUrl(url);
  const replica = game && games.get(game.secret);
  const outdated = replica?.unsent || (replica?.known && page.dataset.page === "problem");
  if (id === latestId && outdated && page.dataset.page !== "play" && offlinePageFor(url))
    showCurrentUrl();
}

/** @param {MouseEvent} event */
function onClick(event) {
  /** @type {HTMLAnchorElement | null} */
  const link = closest(event, "a[href]:not([download], [target])");
  const elsewhere = event.button || event.metaKey || event.ctrlKey || event.shiftKey;
  if (!link || elsewhere || event.defaultPrevented || link.origin !== location.origin) return;
  event.preventDefault();
  go(link.href);
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  if (event.defaultPrevented || closest(event, "[method=dialog]")) return;
  event.preventDefault();
  const { url, options } = formRequest(
    /** @type {HTMLFormElement} */ (event.target),
    /** @type {HTMLButtonElement | null} */ (event.submitter),
  );
  return options ? send(url, options) : go(url);
}

/**
 * @param {URL} url
 * @param {RequestInit} options
 */
async function send(url, options) {
  const page = find("main");
  if (posting.has(page)) return; // a double tap
  posting.add(page);
  await navigate(url, options, true).finally(() => posting.delete(page));
  const game = parseGameUrl(url);
  if (game) syncClient.pull(game.secret);
}

/**
 * @param {URL} target
 * @param {RequestInit | null} post
 * @param {boolean} push
 * @param {{urlChanged?: boolean}} how `urlChanged` means that the old page cannot stay
 */
async function navigate(target, post, push, { urlChanged = false } = {}) {
  const id = ++latestId;
  await closeDialogs();
  if (id !== latestId && !post) return;
  document.body.classList.remove("loading");
  const fallback = post ? null : offlinePageFor(withCurrentSecret(target));
  if (fallback?.preferred) return showOffline(fallback, withCurrentSecret(target), push);

  document.body.classList.add("loading");
  const fetching = fetchPage(target, post);
  const fetched = await (fallback
    ? withTimeout(network.down ? 0 : FALLBACK_AFTER_MS, fetching)
    : fetching);
  if (id === latestId) await closeDialogs(); // one may have opened meanwhile
  if (id !== latestId) return;
  document.body.classList.remove("loading");

  const url = withCurrentSecret(target);
  const offlinePage = post ? null : offlinePageFor(url);
  const status = fetched?.reply.response.status ?? 0;
  if (offlinePage && (!fetched || status === 404 || status >= 500))
    return showOffline(offlinePage, url, push);
  if (fetched) return showFetched(fetched, post !== null, push);
  const secret = parseGameUrl(url)?.secret;
  if (urlChanged && hasShell()) return showPage(blankPage("unreachable", secret), url, { push });
  const obstacle = secret && games.get(secret).obstacle;
  if (obstacle) toast(obstacle.reason);
  else toastNeedsServer(() => (post ? send(target, post) : navigate(target, null, push)));
}

/**
 * Rewrite a game's URL if the game has moved to another secret.
 * @param {URL} url
 */
function withCurrentSecret(url) {
  const game = parseGameUrl(url);
  return game
    ? new URL(gameAddress(games.get(game.secret).secret, game.page) + url.search, url)
    : url;
}

/**
 * @typedef {{reply: Reply, page: Document | File}} Fetched
 * @param {URL} url
 * @param {RequestInit | null} post
 * @returns {Promise<Fetched | null>}
 */
async function fetchPage(url, post) {
  const game = parseGameUrl(url);
  // Send the outbox first, so that the server's page includes this phone's entries.
  if (game?.page && games.get(game.secret).unsent) {
    await syncClient.send();
    if (games.get(game.secret).unsent) return null;
  }
  const slow = /\.\w+$|\/(story|import|download|clubs|add|recount)\/$/.test(url.pathname);
  const reply = await fetchReply(
    withCurrentSecret(url),
    post ?? {},
    slow ? SLOW_PAGE_TIMEOUT_MS : PAGE_TIMEOUT_MS,
  );
  if (!reply) return null;
  const file = attachmentOf(reply);
  if (file) return { reply, page: file };
  const page = new DOMParser().parseFromString(textOf(reply), "text/html");
  const loaded = !page.querySelector("main") || !matchesDocument(page) || (await loadFilesOf(page));
  return loaded ? { reply, page } : null;
}

/**
 * @param {OfflinePage} offlinePage
 * @param {URL} url
 * @param {boolean} push
 */
function showOffline(offlinePage, url, push) {
  const made = offlinePage.make();
  if (made instanceof File) saveFile(made);
  else showPage(made, url, { push });
}

/**
 * @param {Fetched} fetched
 * @param {boolean} sentForm
 * @param {boolean} push
 */
function showFetched({ reply: { response }, page }, sentForm, push) {
  if (page instanceof File) return saveFile(page);
  const main = page.querySelector("main");
  if (!main) return toast(page.body.textContent || text("That didn’t work"));
  // A refused form is shown in place, so that no history entry is the response to a POST.
  const refused = sentForm && !response.redirected;
  if (refused && main.dataset.page === "problem") return toast(find("p", main).textContent);
  const url = new URL(refused ? location.href : response.url);
  const here = url.href === location.href;
  if (!matchesDocument(page)) return here ? location.reload() : location.assign(url);
  main.dataset.title = page.title;
  showPage(document.adoptNode(main), url, { push: push && !here, refused });
}
