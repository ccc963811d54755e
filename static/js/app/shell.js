// The shell (templates/shell/) holds blank pages for the phone to fill in, and the rules that it
// can start a game with. Over HTTPS it is kept for the service worker to open the app with.
/** @import { RulePack } from "../engine/rules.js" */
import { all, dataIn, find, mark } from "./dom.js";
import { belongsHere, filesOf, loadFilesOf } from "./head.js";
import { ask } from "./http.js";
import { games } from "./phone.js";

const ADDRESS = "/shell/";
const CACHE = "shell"; // worker.js reads it
const RETRY = 5000;
export const BLANK_SECRET = "-".repeat(22);

/**
 * @typedef {object} Shell
 * @property {Map<string, HTMLTemplateElement>} pages
 * @property {RulePack[]} packs
 */

/** @type {Shell | null} */
let shell = null;
/** @type {Promise<boolean> | null} */
let fetching = null;
let retry = 0;

export function hasShell() {
  return shell !== null;
}

/** @param {string} name a club's page goes by its path */
export function hasBlank(name) {
  return shell?.pages.has(name);
}

/** @param {Document} page */
export function adoptShell(page) {
  /** @type {HTMLTemplateElement[]} */
  const templates = all("template[data-blank]", page);
  const pages = new Map(templates.map((template) => [template.dataset.blank ?? "", template]));
  shell = { pages, packs: dataIn("packs", page) };
}

/** Fetches the shell, which changes as the browser's rules do. False if it could not be had. */
export function refreshShell() {
  fetching ??= fetchShell().then((fetched) => {
    fetching = null;
    clearTimeout(retry);
    if (!fetched && !shell) retry = setTimeout(refreshShell, RETRY);
    return fetched;
  });
  return fetching;
}

async function fetchShell() {
  // Only a shell that is kept is ever opened as a page, and needs the styles that this one has.
  const reply = await ask("caches" in window ? ADDRESS : `${ADDRESS}?bare`);
  if (!reply?.response.ok) return false;
  const page = new DOMParser().parseFromString(await reply.body.text(), "text/html");
  const usable = belongsHere(page);
  if (usable && !(await loadFilesOf(page))) return false;
  if (usable) adoptShell(page);
  await keepOffline(reply, filesOf(page)).catch(() => {});
  mark(document.documentElement, "data-shell", usable || null);
  return true;
}

/**
 * The files go in before the shell that names them, so whatever is kept is whole.
 * @param {import("./http.js").Reply} reply
 * @param {string[]} files
 */
async function keepOffline(reply, files) {
  if (!("caches" in window)) return;
  const cache = await caches.open(CACHE);
  for (const file of files) {
    if (await cache.match(file)) continue;
    // The browser may hold a copy from a release whose answers had no header to know them by.
    const fetched = (await ask(file)) ?? (await ask(file, { cache: "reload" }));
    if (!fetched?.response.ok) return;
    await cache.put(file, copyOf(fetched));
  }
  await cache.put(ADDRESS, copyOf(reply));
  for (const request of await cache.keys()) {
    if (![ADDRESS, ...files].includes(new URL(request.url).pathname)) await cache.delete(request);
  }
}

/** @param {import("./http.js").Reply} reply */
function copyOf({ response, body }) {
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  return new Response(body, { headers });
}

/**
 * A page to fill in, with its links and forms leading to the game with this secret.
 * @param {string} name
 */
export function blankPage(name, secret = BLANK_SECRET) {
  const template = shell?.pages.get(name);
  if (!template) throw new Error(`The shell has no page ${name}.`);
  const page = document.importNode(find("main", template.content), true);
  for (const attribute of ["href", "action", "data-game"]) {
    for (const link of [page, ...all(`[${attribute}]`, page)]) {
      mark(link, attribute, link.getAttribute(attribute)?.replace(BLANK_SECRET, secret) ?? null);
    }
  }
  page.dataset.title = template.dataset.title;
  page.dataset.filledHere = "";
  return page;
}

/** The rules of the shell, and of the games on this phone. */
export function knownPacks() {
  const packs = [...(shell?.packs ?? []), ...games.all().flatMap(({ held }) => held.packs)];
  return packs.filter(({ code }, at) => packs.findIndex((pack) => pack.code === code) === at);
}

/** @param {string} code */
export function isInShell(code) {
  return shell?.packs.some((pack) => pack.code === code) ?? false;
}

/** @param {string | undefined} code */
export function packFor(code) {
  return knownPacks().find((pack) => pack.code === code);
}
