// Builds the pages that work without the server, from the shell's blank pages.
/** @import { OfflinePage } from "../app/router.js" */
/** @import { RulePack } from "../engine/rules.js" */
/** @import { Replica } from "../sync/replica.js" */
import { parseGameUrl } from "../app/addresses.js";
import { element, find, findAll, setAttr, setText, show } from "../app/dom.js";
import { gameFileOf } from "../app/files.js";
import { fetchReply } from "../app/http.js";
import { games } from "../app/phone.js";
import { showCurrentUrl } from "../app/router.js";
import { blankPage, hasBlankPage, hasShell, packFor } from "../app/shell.js";
import { keyOfTurn } from "../explain/referee.js";
import { offlineHome } from "./home.js";
import { offlineSheet } from "./sheet.js";

const RETRY_MS = 3000;

/**
 * @param {URL} url
 * @returns {OfflinePage | null}
 */
export function offlinePageFor(url) {
  if (!hasShell()) return null;
  const game = parseGameUrl(url);
  const make = game ? gamePage(games.get(game.secret), game.page, url) : generalPage(url);
  return make && { make, preferred: game?.page === "" };
}

/**
 * Tell whether a referee URL asks about one throw, with no state from some other game.
 * @param {URL} url
 */
function isOneThrow({ searchParams }) {
  const turnFields = ["turn", "throw", "keep", "entering", "total", "offer"];
  return !turnFields.some((name) => searchParams.has(name));
}

/**
 * @param {Replica} replica
 * @param {string} page
 * @param {URL} url
 * @returns {OfflinePage["make"] | null}
 */
function gamePage(replica, page, url) {
  if (!replica.known) return null;
  const { secret, serverState } = replica;
  const { pack } = replica.history.game.rules;

  /** @param {HTMLElement} made */
  function withStoppedNotice(made) {
    const notice = element("p", serverState.stopped ?? "", { class: "notice" });
    if (serverState.stopped) find(".back", made).after(notice);
    return made;
  }

  if (page === "") return () => blankPage("play", secret);
  if (page === "sheet.json") return () => gameFileOf(replica);
  if (page === "sheet/") return () => withStoppedNotice(offlineSheet(replica));
  if (page === "rules/")
    return () => withStoppedNotice(withRules(blankPage("game_rules", secret), pack));
  const isNow = [null, keyOfTurn(replica.history.game)].includes(url.searchParams.get("who"));
  if (page !== "check/" || !isOneThrow(url) || !isNow) return null;
  return () => withStoppedNotice(withVerdict(blankPage("game_check", secret), pack, url));
}

/**
 * @param {URL} url
 * @returns {OfflinePage["make"] | null}
 */
function generalPage(url) {
  if (url.pathname === "/") return () => offlineHome(url);
  if (hasBlankPage(url.pathname)) return () => blankPage(url.pathname);
  const last =
    !url.search &&
    games
      .all()
      .filter(({ known }) => known)
      .at(-1);
  const pack = last
    ? last.history.game.rules.pack
    : packFor(url.searchParams.get("rules") || "classic");
  if (!pack) return null;
  if (url.pathname === "/rules/") return () => withRules(blankPage("rules"), pack);
  if (url.pathname !== "/check/" || !isOneThrow(url) || url.searchParams.has("stakes")) return null;
  return () => withVerdict(blankPage("check"), pack, url);
}

/**
 * @param {HTMLElement} page
 * @param {RulePack} pack
 */
function selectRules(page, { code, title }) {
  for (const field of /** @type {HTMLInputElement[]} */ (findAll("[name=rules]", page))) {
    field.value = code;
    if (field.value !== code) field.append(new Option(title, code, true, true));
  }
}

/**
 * @param {HTMLElement} page
 * @param {RulePack} pack
 */
function withRules(page, pack) {
  selectRules(page, pack);
  const query = `rules=${encodeURIComponent(pack.code)}`;
  for (const link of findAll("[data-same-rules] a", page))
    setAttr(link, "href", link.getAttribute("href")?.replace(/rules=.*/, query) ?? "");
  for (const title of findAll("[data-rules-title]", page)) setText(title, pack.title);
  find("#rulebook", page).innerHTML = pack.rulebook;
  return page;
}

/**
 * @param {HTMLElement} page
 * @param {RulePack} pack
 * @param {URL} url
 */
function withVerdict(page, pack, url) {
  selectRules(page, pack);
  setAttr(find("form", page), "data-rules", pack.code);
  for (const name of ["dice", "claim"])
    setAttr(find(`[name=${name}]`, page), "value", url.searchParams.get(name));
  find("#took-stakes", page).toggleAttribute("checked", url.searchParams.has("stakes"));
  return page;
}

/**
 * Set up the page that says that the server is needed. It retries by itself, as nobody taps a TV.
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function openUnreachable(page, signal) {
  const game = parseGameUrl(new URL(location.href));
  show(find("#to-game", page), game !== null && games.get(game.secret).known);
  find("#again", page).addEventListener("click", showCurrentUrl, { signal });
  addEventListener("online", showCurrentUrl, { signal });

  async function retry() {
    const reply = document.hidden ? null : await fetchReply("/healthz", {}, RETRY_MS);
    if (reply?.response.ok && !signal.aborted && !document.body.matches(".loading")) {
      showCurrentUrl();
    }
  }

  const timer = setInterval(retry, RETRY_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}
