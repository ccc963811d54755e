// Which addresses the phone can answer by itself, and with what.
/** @import { StandIn } from "../app/router.js" */
/** @import { RulePack } from "../engine/rules.js" */
/** @import { Replica } from "../sync/replica.js" */
import { gameIn } from "../app/addresses.js";
import { all, element, find, mark, show, write } from "../app/dom.js";
import { gameFileOf } from "../app/files.js";
import { games } from "../app/phone.js";
import { showAddress } from "../app/router.js";
import { blankPage, hasBlank, hasShell, packFor } from "../app/shell.js";
import { homeFromPhone } from "./home.js";
import { sheetFromPhone } from "./sheet.js";

/**
 * @param {URL} url
 * @returns {StandIn | null}
 */
export function standInFor(url) {
  if (!hasShell()) return null;
  const game = gameIn(url);
  const make = game ? inGame(games.get(game.secret), game.page, url) : outsideGames(url);
  return make && { make, first: game?.page === "" };
}

/**
 * Whether it asks about a single throw, and nothing of a thrower in some other game.
 * @param {URL} url
 */
function isOneThrow({ searchParams }) {
  return !["turn", "throw", "keep", "entering", "total", "offer"].some((name) =>
    searchParams.has(name),
  );
}

/**
 * @param {Replica} replica
 * @param {string} page
 * @param {URL} url
 * @returns {StandIn["make"] | null}
 */
function inGame(replica, page, url) {
  if (!replica.known) return null;
  const { secret, held } = replica;
  const { pack } = replica.history.game.rules;

  /** @param {HTMLElement} made */
  function sayingIfStopped(made) {
    const notice = Object.assign(element("p", held.stopped ?? ""), { className: "notice" });
    if (held.stopped) find(".back", made).after(notice);
    return made;
  }

  if (page === "") return () => blankPage("play", secret);
  if (page === "sheet.json") return () => gameFileOf(replica);
  if (page === "sheet/") return () => sayingIfStopped(sheetFromPhone(replica));
  if (page === "rules/")
    return () => sayingIfStopped(withRules(blankPage("game_rules", secret), pack));
  const isNow = (url.searchParams.get("who") ?? "now") === "now";
  if (page !== "check/" || !isOneThrow(url) || !isNow) return null;
  return () => sayingIfStopped(withVerdict(blankPage("game_check", secret), pack, url));
}

/**
 * @param {URL} url
 * @returns {StandIn["make"] | null}
 */
function outsideGames(url) {
  if (url.pathname === "/") return () => homeFromPhone(url);
  if (hasBlank(url.pathname)) return () => blankPage(url.pathname);
  const pack = packFor(url.searchParams.get("rules") || "classic");
  if (!pack) return null;
  if (url.pathname === "/rules/") return () => withRules(blankPage("rules"), pack);
  if (url.pathname !== "/check/" || !isOneThrow(url)) return null;
  return () => withVerdict(blankPage("check"), pack, url);
}

/**
 * @param {HTMLElement} page
 * @param {RulePack} pack
 */
function choose(page, { code }) {
  for (const field of /** @type {HTMLInputElement[]} */ (all("[name=rules]", page)))
    field.value = code;
  for (const link of /** @type {HTMLAnchorElement[]} */ (all("a[data-same-rules]", page))) {
    mark(
      link,
      "href",
      link.getAttribute("href")?.replace(/rules=.*/, `rules=${encodeURIComponent(code)}`) ?? "",
    );
  }
}

/**
 * @param {HTMLElement} page
 * @param {RulePack} pack
 */
function withRules(page, pack) {
  choose(page, pack);
  write(find("[data-rules-title]", page), pack.title);
  find("#rulebook", page).innerHTML = pack.rulebook;
  for (const tab of all("[data-code]", page)) {
    mark(tab, "aria-current", tab.dataset.code === pack.code ? "page" : null);
  }
  return page;
}

/**
 * @param {HTMLElement} page
 * @param {RulePack} pack
 * @param {URL} url
 */
function withVerdict(page, pack, url) {
  choose(page, pack);
  mark(find("form", page), "data-rules", pack.code);
  for (const name of ["dice", "claim"])
    mark(find(`[name=${name}]`, page), "value", url.searchParams.get(name));
  return page;
}

/**
 * The page for an address that needs the server. It tries again when the network is back.
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function openUnreachable(page, signal) {
  const game = gameIn(new URL(location.href));
  show(find("#to-game", page), game !== null && games.get(game.secret).known);
  find("#again", page).addEventListener("click", showAddress, { signal });
  addEventListener("online", showAddress, { signal });
}
