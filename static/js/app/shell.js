// The offline shell (templates/shell/) holds blank pages for the phone to fill in, and the rules
// that a game can start with. Over HTTPS it is cached, and the service worker opens it offline.
/** @import { RulePack } from "../engine/rules.js" */
/** @import { SentLooks } from "../explain/looks.js" */
import { find, findAll, readJsonScript, setAttr } from "./dom.js";
import { filesOf, loadFilesOf, matchesDocument } from "./head.js";
import { fetchReply, textOf } from "./http.js";
import { games } from "./phone.js";

const ADDRESS = "/shell/";
const CACHE = "shell"; // worker.js reads it
const RETRY_MS = 5000;
const BLANK_SECRET = "-".repeat(22);

/**
 * @typedef {object} Shell
 * @property {Map<string, HTMLTemplateElement>} pages
 * @property {RulePack[]} packs
 * @property {Record<string, {looks: SentLooks, inUse: number[]} | undefined>} looks
 */

/** @type {Shell | null} */
let shell = null;
/** @type {Promise<boolean> | null} */
let fetching = null;
let retry = 0;

export function hasShell() {
  return shell !== null;
}

/** @param {string} name for a club's page, its path */
export function hasBlankPage(name) {
  return shell?.pages.has(name);
}

/** @param {Document} page */
export function adoptShell(page) {
  /** @type {HTMLTemplateElement[]} */
  const templates = findAll("template[data-blank]", page);
  const pages = new Map(templates.map((template) => [template.dataset.blank ?? "", template]));
  /** @type {Record<string, unknown[]>} a list for each of the packs' fields */
  const fields = readJsonScript("packs", page);
  const packs = fields.code.map((_, at) =>
    Object.fromEntries(Object.entries(fields).map(([field, values]) => [field, values[at]])),
  );
  shell = {
    pages,
    packs: /** @type {RulePack[]} */ (packs),
    looks: readJsonScript("stored-looks", page),
  };
}

/** @param {string} owner the secret that runs a club, or a blank for the household */
export function looksInShell(owner) {
  return shell?.looks[owner];
}

/** Fetch the shell again, since it lists this browser's saved rules. Return false on failure. */
export function refreshShell() {
  fetching ??= fetchShell().then((fetched) => {
    fetching = null;
    clearTimeout(retry);
    if (!fetched && !shell) retry = setTimeout(refreshShell, RETRY_MS);
    return fetched;
  });
  return fetching;
}

async function fetchShell() {
  // The server leaves out the inline style if it is the one that this document has.
  const style = find("style[data-name]");
  const name = style.dataset.name ?? "";
  const reply = await fetchReply(ADDRESS, { headers: { "Scorekeeper-Style": name } });
  if (!reply?.response.ok) return false;
  const html = textOf(reply).replace(`<style data-name="${name}"></style>`, () => style.outerHTML);
  const page = new DOMParser().parseFromString(html, "text/html");
  const usable = matchesDocument(page);
  if (usable && !(await loadFilesOf(page))) return false;
  if (usable) adoptShell(page);
  await cacheShell(cacheable(reply.response, html), filesOf(page)).catch(() => {});
  setAttr(document.documentElement, "data-shell", usable || null);
  return true;
}

/**
 * Cache the files before the shell that names them, so that the cache is always complete.
 * @param {Response} page
 * @param {string[]} files
 */
async function cacheShell(page, files) {
  if (!("caches" in window)) return;
  const cache = await caches.open(CACHE);
  for (const file of files) {
    if (await cache.match(file)) continue;
    const fetched = await fetchReply(file);
    if (!fetched?.response.ok) return;
    await cache.put(file, cacheable(fetched.response, fetched.body));
  }
  await cache.put(ADDRESS, page);
  for (const request of await cache.keys()) {
    if (![ADDRESS, ...files].includes(new URL(request.url).pathname)) await cache.delete(request);
  }
}

/**
 * @param {Response} response
 * @param {BodyInit} body
 */
function cacheable(response, body) {
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  return new Response(body, { headers });
}

/**
 * Clone a blank page, and point its links and forms at the game with this secret.
 * @param {string} name
 */
export function blankPage(name, secret = BLANK_SECRET) {
  const template = shell?.pages.get(name);
  if (!template) throw new Error(`The shell has no page ${name}.`);
  const page = document.importNode(find("main", template.content), true);
  for (const attribute of ["href", "action", "data-game"]) {
    for (const link of [page, ...findAll(`[${attribute}]`, page)]) {
      setAttr(link, attribute, link.getAttribute(attribute)?.replace(BLANK_SECRET, secret) ?? null);
    }
  }
  page.dataset.title = template.dataset.title;
  page.dataset.filledHere = "";
  return page;
}

/**
 * Find a rule pack in the shell, or else in this phone's games.
 * @param {string | undefined} code
 */
export function packFor(code) {
  const played = games.all().flatMap(({ serverState }) => serverState.packs);
  return [...(shell?.packs ?? []), ...played].find((pack) => pack.code === code);
}

/** @param {string} code */
export function isInShell(code) {
  return shell?.packs.some((pack) => pack.code === code) ?? false;
}
