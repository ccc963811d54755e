// Follows links and sends forms without leaving the document, so that a bad line never gives the
// browser's error page. A page comes from the server, or is filled in by the phone, or says in
// place that it needs the server.
/** @import { Reply } from "./http.js" */
import { text } from "../engine/wording.js";
import { gameAddress, gameIn } from "./addresses.js";
import { all, closest, find, mark } from "./dom.js";
import { fileIn, saveFile } from "./files.js";
import { enterForTheBox, forgetLastTap, ignoreSecondTap, requestOf } from "./forms.js";
import { belongsHere, loadFilesOf } from "./head.js";
import { ask, line, within } from "./http.js";
import { courier, games } from "./phone.js";
import { adoptShell, blankPage, hasShell, refreshShell } from "./shell.js";
import { present } from "./page-lifecycle.js";
import { toast, toastNeedsServer } from "./toast.js";

const WITH_A_STAND_IN = 1500;
const FOR_A_PAGE = 10_000;
const FOR_SLOW_WORK = 120_000;

/**
 * What the phone itself can answer an address with.
 * @typedef {object} StandIn
 * @property {() => HTMLElement | File} make
 * @property {boolean} first whether it goes before the server's answer
 */

/** @type {(url: URL) => StandIn | null} */
let standInFor = () => null;
/** Only the latest navigation may show its page. */
let latest = 0;
let posting = false;

/** @param {typeof standInFor} standIns */
export function startRouter(standIns) {
  standInFor = standIns;
  addEventListener("click", ignoreSecondTap, { capture: true });
  addEventListener("beforeinput", forgetLastTap);
  addEventListener("click", onClick);
  addEventListener("submit", onSubmit);
  addEventListener("keydown", enterForTheBox);
  addEventListener("popstate", showAddress);
  // WebKit restores pages from its back/forward cache however old they are.
  addEventListener("pageshow", ({ persisted }) => persisted && showAddress());
  showFirstPage();
}

/**
 * @param {string | URL} address
 * @param {{push?: boolean}} how
 */
export function go(address, { push = true } = {}) {
  const url = new URL(address, location.href);
  return navigate(url, null, push && url.href !== location.href);
}

/** Gives up a page that is slow in coming, for a scorer who has gone back to the dice. */
export function stayHere() {
  if (posting) return;
  latest++;
  mark(document.body, "class", null);
}

/** Shows what the address bar says, as it is now. */
export function showAddress() {
  return navigate(new URL(location.href), null, false, { stuck: true });
}

async function showFirstPage() {
  const url = new URL(location.href);
  const page = find("main");
  if (page.dataset.page === "shell") {
    adoptShell(document);
    line.down = true; // or the service worker would not have opened the shell
    refreshShell();
    return showAddress();
  }
  present(page, url, { push: false });
  const own = latest;
  await refreshShell();
  // The server's page, or its "Nothing here", knows nothing of what is unsent.
  const game = gameIn(url);
  const replica = game && games.get(game.secret);
  const outdated = replica?.unsent || (replica?.known && page.dataset.page === "problem");
  if (own === latest && outdated && page.dataset.page !== "play" && standInFor(url)) showAddress();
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
  const { url, options } = requestOf(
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
  if (posting) return; // a double tap
  posting = true;
  await navigate(url, options, true).finally(() => (posting = false));
  const game = gameIn(url);
  if (game) courier.look(game.secret);
}

/**
 * @param {URL} asked
 * @param {RequestInit | null} post
 * @param {boolean} push
 * @param {{stuck?: boolean}} how `stuck` if the address bar has moved, so the page cannot stay
 */
async function navigate(asked, post, push, { stuck = false } = {}) {
  const own = ++latest;
  for (const dialog of /** @type {HTMLDialogElement[]} */ (all("dialog[open]"))) dialog.close();
  document.body.classList.remove("loading");
  const early = post ? null : standInFor(moved(asked));
  if (early?.first) return offer(early, moved(asked), push);

  document.body.classList.add("loading");
  const fetching = fetchPage(asked, post);
  const fetched = await (early ? within(line.down ? 0 : WITH_A_STAND_IN, fetching) : fetching);
  if (own !== latest) return;
  document.body.classList.remove("loading");

  const url = moved(asked);
  const standIn = post ? null : standInFor(url);
  const status = fetched?.reply.response.status ?? 0;
  if (standIn && (!fetched || status === 404 || status >= 500)) return offer(standIn, url, push);
  if (fetched) return show(fetched, post !== null, push);
  if (stuck && hasShell()) present(blankPage("unreachable", gameIn(url)?.secret), url, { push });
  else sayWhyNot(url, () => (post ? send(asked, post) : navigate(asked, null, push)));
}

/**
 * The address under the secret that its game has now.
 * @param {URL} url
 */
function moved(url) {
  const game = gameIn(url);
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
  const game = gameIn(url);
  // The server's pages must not leave out what this phone has entered.
  if (game?.page && games.get(game.secret).unsent) {
    await courier.send();
    if (games.get(game.secret).unsent) return null;
  }
  const slow = /\.\w+$|\/(story|import|download|clubs|add|recount)\/$/.test(url.pathname);
  const reply = await ask(moved(url), post ?? {}, slow ? FOR_SLOW_WORK : FOR_A_PAGE);
  if (!reply) return null;
  const file = fileIn(reply);
  if (file) return { reply, page: file };
  const page = new DOMParser().parseFromString(await reply.body.text(), "text/html");
  const whole = !page.querySelector("main") || !belongsHere(page) || (await loadFilesOf(page));
  return whole ? { reply, page } : null;
}

/**
 * @param {StandIn} standIn
 * @param {URL} url
 * @param {boolean} push
 */
function offer(standIn, url, push) {
  const made = standIn.make();
  if (made instanceof File) saveFile(made);
  else present(made, url, { push });
}

/**
 * @param {Fetched} fetched
 * @param {boolean} sentForm
 * @param {boolean} push
 */
function show({ reply: { response }, page }, sentForm, push) {
  if (page instanceof File) return saveFile(page);
  const main = page.querySelector("main");
  if (!main) return toast(page.body.textContent || text("That did not work"));
  // A form that is refused comes back in place, so no history entry is the answer to a POST.
  const refused = sentForm && !response.redirected;
  if (refused && main.dataset.page === "problem") return toast(find("p", main).textContent ?? "");
  const url = new URL(refused ? location.href : response.url);
  const here = url.href === location.href;
  if (!belongsHere(page)) return here ? location.reload() : location.assign(url);
  main.dataset.title = page.title;
  present(document.adoptNode(main), url, { push: push && !here, refused });
}

/**
 * @param {URL} url
 * @param {() => void} again
 */
function sayWhyNot(url, again) {
  const game = gameIn(url);
  const obstacle = game && games.get(game.secret).obstacle;
  if (obstacle) toast(obstacle.reason);
  else toastNeedsServer(again);
}
