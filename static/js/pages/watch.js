// The watch screen. The server draws each new board, and htmx swaps it in.
import { gameAddress } from "../app/addresses.js";
import { createAnnouncer, keepAwake } from "../app/device.js";
import { find, write } from "../app/dom.js";
import { fetchJson } from "../app/http.js";
import { followStream } from "../app/live.js";
import { go } from "../app/router.js";
import { detailOf, htmx, isFromServer } from "../app/swaps.js";
import { text } from "../engine/wording.js";
import { drawChances } from "../play/chances.js";
import { keepFitted } from "../play/fit.js";
import { openMenu } from "../play/menu.js";
import { showMoment } from "../play/moment.js";
import { drawNotice } from "../play/notice.js";

const RETRY = 2000;
const LONGEST_PAUSE = 10_000;
const LETTERS = { min: 0.75, max: 8 };

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function openWatch(page, signal) {
  const secret = page.dataset.watching ?? "";
  const announce = createAnnouncer(page, signal);
  const refit = keepFitted(page, LETTERS, signal);
  const board = () => find("#board", page).dataset;
  const nextGame = () => page.querySelector("#next-game")?.getAttribute("href");
  /** @type {string | null} the stamp to fetch a board for, or "" for whichever there is */
  let wanted = null;
  let busy = false;
  let gone = false;
  /** @type {import("../play/chances.js").Chances | null} */
  let chances = null;

  /** They are worked out apart, so the board never waits for them. */
  async function fetchChances(pause = RETRY) {
    const { stamp } = board();
    const query = `language=${document.documentElement.lang}&announced=${stamp}`;
    const answer = await fetchJson(gameAddress(secret, `chances/?${query}`));
    const stillWanted = () => !signal.aborted && board().stamp === stamp;
    if (!stillWanted()) return;
    if (answer?.body?.stamp === stamp) {
      chances = answer?.body;
      drawChances(page, chances, true);
      refit();
    } else if (!gone) {
      setTimeout(() => stillWanted() && fetchChances(Math.min(2 * pause, LONGEST_PAUSE)), pause);
    }
  }

  async function fetchBoard() {
    const before = { stamp: board().stamp, next: nextGame() };
    const language = document.documentElement.lang;
    const values = { seen: before.stamp, language, announced: wanted };
    let status = 0;
    /** @param {Event} event */
    const note = (event) => {
      const { xhr } = detailOf(event);
      if (isFromServer(xhr)) status = xhr.status;
    };
    wanted = null;
    page.addEventListener("htmx:afterRequest", note, { once: true });
    const options = { source: page, target: "#board", swap: "outerHTML settle:0ms", values };
    await htmx()
      ?.ajax("get", gameAddress(secret, "scoreboard/"), options)
      .catch(() => {});
    if (signal.aborted) return;
    gone = status === 404;
    const answered = status === 200 || status === 204;
    if (!answered) setTimeout(onStamp, RETRY, null);
    drawTrouble(answered);
    if (board().stamp !== before.stamp) drawNews(before.next);
  }

  function drawTrouble(answered = true) {
    let words = board().stopped;
    if (gone) words = text("This link no longer works. It has been replaced, or the game deleted.");
    else if (!answered) words = text("No connection. This is the last known score.");
    drawNotice(page, words ? { words } : null);
  }

  /** @param {string | null | undefined} nextBefore */
  function drawNews(nextBefore) {
    write(find("#latest", page), board().latest ?? "");
    announce(`${board().latest}. ${find("#status", page).innerText}`);
    drawChances(page, chances, false);
    fetchChances();
    refit();
    const { className: kind, children } = find("#moment", page);
    const [title, detail] = [...children].map(({ textContent }) => textContent ?? "");
    showMoment(page, kind ? { kind, title, detail } : null, find("#status bdi", page).innerText);
    // A TV has nobody to tap for it. Whoever opens an old game on purpose stays there.
    const next = nextGame();
    if (next && next !== nextBefore) moveTo(next);
  }

  /** @param {string} next */
  async function moveTo(next) {
    await go(next, { push: false });
    if (!signal.aborted) setTimeout(() => signal.aborted || moveTo(next), RETRY);
  }

  /** @param {string | null} stamp */
  async function onStamp(stamp) {
    if (gone || signal.aborted || stamp === board().stamp) return;
    wanted = stamp ?? "";
    if (busy) return;
    busy = true;
    while (wanted !== null && !signal.aborted) await fetchBoard();
    busy = false;
  }

  openMenu(page, signal);
  keepAwake(signal);
  drawTrouble();
  refit();
  fetchChances();
  followStream(gameAddress(secret, "events/"), onStamp, signal);
}
