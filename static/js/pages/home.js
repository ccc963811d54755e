// The Play tab: starts a game on the phone, and keeps its copy of the game under way up to date.
/** @import { PageScript } from "../app/page-lifecycle.js" */
import { gameAddress } from "../app/addresses.js";
import { closest, element, find, findAll, setAttr, setText } from "../app/dom.js";
import { householdLooks, personOf } from "../app/looks.js";
import { checkGames, games, syncClient } from "../app/phone.js";
import { go } from "../app/router.js";
import { blankPage, hasShell, packFor, refreshShell } from "../app/shell.js";
import { packForTable } from "../play/early-penalties.js";
import { checkedSeats, fillSeats } from "./seats.js";

const RETRY_MS = 5000;
const MAX_KNOWN_NAMES = 8;

/**
 * Start the game on the phone. If the phone lacks its rules, the form goes to the server instead.
 * @type {PageScript}
 */
export function openStart(page, signal) {
  /** @type {HTMLFormElement} */
  const form = find("#start", page);

  /** @param {SubmitEvent} event */
  function start(event) {
    if (event.submitter?.hasAttribute("formaction") || !hasShell()) return;
    const fields = new FormData(form);
    const { pack: alone, teamPack, name } = find("[name=rules]:checked", form).dataset;
    const pack = packFor(fields.has("teams") && fields.has("team_target") ? teamPack : alone);
    if (!pack) return;
    event.preventDefault();
    const seats = checkedSeats(page);
    const [secret, club] = ["secret", "club"].map((name) => fields.get(name)?.toString());
    if (!seats) return;
    // A club's games are played by the club's rules.
    const played = club ? pack : packForTable(pack, seats);
    const rules = name ? { ...played, name, title: name } : played;
    go(gameAddress(games.begin(rules, seats, { secret, club }).secret));
  }

  /** @type {HTMLDetailsElement} */
  const list = find("#rules-list", form);

  function showRules() {
    setText(find("summary b", list), find(":checked + span b", list).textContent);
  }

  /** @param {MouseEvent} event */
  function foldRules(event) {
    // The arrow keys also click, and must be able to pass a choice.
    if (!closest(event, "[name=rules]:not(:focus-visible)")) return;
    list.open = false;
    find("summary", list).focus();
  }

  form.addEventListener("submit", start, { signal });
  list.addEventListener("input", showRules, { signal });
  list.addEventListener("toggle", () => list.open && list.scrollIntoView(), { signal });
  list.addEventListener("click", foldRules, { signal });
  showRules();
}

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export async function openHome(page, signal) {
  if (await refreshShell()) {
    page.querySelector("#unanswered")?.remove();
    pullGameUnderWay(page);
    checkGames();
    warmUp();
  } else {
    setTimeout(() => signal.aborted || openHome(page, signal), RETRY_MS);
  }
}

/** Lay out the play screen once, unseen. The first layout is slow, as it looks up fonts. */
function warmUp() {
  if (!hasShell()) return;
  const screen = blankPage("play");
  find("#remark", screen).append("▸●○ 10 000");
  document.body.appendChild(screen).getBoundingClientRect();
  screen.remove();
}

/**
 * Pull the game under way if the phone lacks it, so that it can be played on if the network goes.
 * @param {HTMLElement} page
 */
function pullGameUnderWay(page) {
  for (const { dataset } of findAll("#under-way[data-secret]", page)) {
    const replica = games.get(dataset.secret ?? "");
    if (!replica.serverState.beginning) syncClient.pull(replica.secret);
  }
}

/**
 * Build the home page without the server.
 * @param {URL} url
 */
export function offlineHome({ searchParams }) {
  const page = blankPage("home");
  const known = games.all().filter((replica) => replica.known);
  for (const { rules, position } of known.map(({ history }) => history.game)) {
    rulesButton(page, rules.pack, position.teams);
  }
  const listed = findAll("#known button", page).map(({ textContent }) => textContent.trim());
  const players = known.flatMap(({ history }) => history.game.position.players);
  const everyone = new Set([...listed, ...players.map(({ name }) => name).reverse()]);
  const names = [...everyone].slice(0, MAX_KNOWN_NAMES);
  const looks = householdLooks(names);
  const buttons = names.map((name) =>
    element("button", [personOf(looks, name)], { type: "button" }),
  );
  find("#known", page).replaceChildren(...buttons);

  const last = known.at(-1)?.history.game;
  if (last) offerAgain(page, last, searchParams.has("again"));
  else find("#same-players", page).remove();
  const linked = packFor(searchParams.get("rules") ?? undefined);
  if (linked) rulesButton(page, linked).checked = true;
  return page;
}

/**
 * Choose the last game's rules, and offer its players or seat them. Mirrors pages/home.py.
 * @param {HTMLElement} page
 * @param {import("../engine/game.js").Game} game
 * @param {boolean} seated
 */
function offerAgain(page, { position, rules }, seated) {
  const seats = position.presentSeats();
  const button = rulesButton(page, rules.pack, position.teams);
  /** @type {HTMLInputElement[]} */
  const [teams, teamTarget] = findAll("[name=teams], [name=team_target]", page);
  button.checked = true;
  teams.checked = position.teams && button.hasAttribute("data-teams");
  setText(find("#same-players small", page), seats.map(({ name }) => name).join(", "));
  if (!seated) return;
  teamTarget.checked = !position.teams || button.dataset.pack !== rules.pack.code;
  fillSeats(page, seats);
}

/**
 * Find the radio button that gives these rules. Add one if the cached shell lacks it.
 * @param {HTMLElement} page
 * @param {import("../engine/rules.js").RulePack} pack
 */
function rulesButton(page, { code, name = "", title, summary }, inTeams = false) {
  /** @type {HTMLInputElement[]} */
  const buttons = findAll("[name=rules]", page);
  const same = buttons.filter(
    ({ dataset }) => dataset.pack === code || (inTeams && dataset.teamPack === code),
  );
  const found = same.find(({ dataset }) => dataset.name === name) ?? (!name && same[0]);
  if (found) return found;
  const last = findAll(".choice", page)[buttons.length - 1];
  const added = /** @type {HTMLElement} */ (last.cloneNode(true));
  setText(find("b", added), title);
  setText(find("small", added), summary);
  /** @type {HTMLInputElement} */
  const button = find("input", added);
  Object.assign(button, { value: code, checked: false });
  Object.assign(button.dataset, { pack: code, teamPack: code, name });
  setAttr(button, "data-teams", null);
  last.after(added);
  return button;
}
