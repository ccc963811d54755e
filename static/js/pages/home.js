// Home starts a game on the phone, and keeps the phone's copies of the listed games up to date.
import { gameAddress } from "../app/addresses.js";
import { all, find, write } from "../app/dom.js";
import { courier, games, newKey } from "../app/phone.js";
import { go } from "../app/router.js";
import { blankPage, hasShell, packFor, refreshShell, teamPackFor } from "../app/shell.js";
import { checkedSeats, fillSeats } from "./seats.js";

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function openHome(page, signal) {
  /** @type {HTMLFormElement} */
  const form = find("#start", page);
  form.addEventListener("submit", (event) => start(page, form, event), { signal });
  refreshShell().then((fetched) => fetched && catchUp(page));
}

/**
 * With rules that the phone lacks, the form goes to the server as it is.
 * @param {HTMLElement} page
 * @param {HTMLFormElement} form
 * @param {SubmitEvent} event
 */
function start(page, form, event) {
  if (event.submitter?.hasAttribute("formaction") || !hasShell()) return;
  const fields = new FormData(form);
  const code = String(fields.get("rules"));
  const pack = fields.has("teams") && fields.has("team_target") ? teamPackFor(code) : packFor(code);
  if (!pack) return;
  event.preventDefault();
  const seats = checkedSeats(page);
  if (seats)
    go(gameAddress(games.begin(pack, seats, { secret: String(fields.get("secret")) }).secret));
}

/**
 * So that any game under way can be played on if the network goes.
 * @param {HTMLElement} page
 */
function catchUp(page) {
  const listed = new Map(all("[data-stamp]", page).map(({ dataset }) => [dataset.secret, dataset]));
  for (const [secret = "", { stamp, finished }] of listed) {
    const { held } = games.get(secret);
    if (held.stamp !== stamp && (held.beginning || !finished)) courier.look(secret);
  }
  // One that is no longer listed may have been deleted.
  for (const replica of games.all()) {
    const underWay = replica.known && !replica.held.gone && !replica.history.game.over;
    if (underWay && !listed.has(replica.secret)) courier.look(replica.secret);
  }
}

/**
 * Home as the phone can make it.
 * @param {URL} url
 */
export function homeFromPhone({ searchParams }) {
  const page = blankPage("home");
  /** @type {HTMLInputElement} */ (find("[name=secret]", page)).value = newKey();
  const known = games.all().filter((replica) => replica.known);
  for (const replica of known) choiceOf(page, replica.history.game.rules.pack);
  const linked = packFor(searchParams.get("rules") ?? undefined);
  if (linked) choiceOf(page, linked).checked = true;

  const last = known.at(-1)?.history.game;
  const again = find(".again", page);
  if (!last || searchParams.has("again")) again.remove();
  if (!last) return page;
  const seats = last.position.seating.map((player) => last.position.seatOf(player));
  write(find("small", again), seats.map(({ name }) => name).join(", "));
  if (searchParams.has("again")) {
    choiceOf(page, last.rules.pack).checked = true;
    /** @type {HTMLInputElement} */ (find("[name=team_target]", page)).checked = false;
    fillSeats(page, seats);
  }
  return page;
}

/**
 * The button for these rules, added if the shell is older than they are.
 * @param {HTMLElement} page
 * @param {import("../engine/rules.js").RulePack} pack
 */
function choiceOf(page, { code, title, summary }) {
  /** @type {HTMLInputElement[]} */
  const buttons = all("[name=rules]", page);
  const found = buttons.find(({ value }) => value === code);
  if (found) return found;
  const last = all(".choice", page)[buttons.length - 1];
  const added = /** @type {HTMLElement} */ (last.cloneNode(true));
  write(find("b", added), title);
  write(find("small", added), summary);
  /** @type {HTMLInputElement} */
  const button = find("input", added);
  Object.assign(button, { value: code, checked: false });
  last.after(added);
  return button;
}
