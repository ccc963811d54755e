// A game night's pages keep themselves up to date. Of a new drawing, only the parts marked
// `data-live` that read differently are taken, so what someone is filling in stays.
import { all, find, show, write } from "../app/dom.js";
import { restoreFields, fieldValues } from "../app/forms.js";
import { fetchReply } from "../app/http.js";
import { followStream } from "../app/live.js";
import { go } from "../app/router.js";
import { text } from "../engine/wording.js";

const RETRY = 2000;
const GONG = { tones: [98, 147, 233, 311, 415], seconds: 5 };

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function openNight(page, signal) {
  const live = find("#live", page);
  const { from, events, rest = 0 } = live.dataset;
  /** @type {string | null} the stamp to fetch the page for, or "" for whichever there is */
  let wanted = null;
  let busy = false;
  let gone = false;

  async function fetchAnew() {
    const query = `language=${document.documentElement.lang}&announced=${wanted}`;
    wanted = null;
    const reply = await fetchReply(from + query);
    const html = await reply?.body.text();
    if (signal.aborted) return;
    gone = reply?.response.status === 404;
    drawTrouble(Boolean(reply?.response.ok));
    if (!reply?.response.ok) return void (events && setTimeout(onStamp, RETRY, null));
    if (reply.response.redirected) return go(reply.response.url, { push: false });
    const drawn = new DOMParser().parseFromString(html ?? "", "text/html");
    const hadRung = live.querySelector("#gong");
    takeChanges(live, drawn);
    live.dataset.stamp = all("[data-stamp]", drawn)[0]?.dataset.stamp;
    if (!hadRung && live.querySelector("#gong")) soundTheGong();
    page.dispatchEvent(new Event("redrawn"));
  }

  /** @param {boolean} answered */
  function drawTrouble(answered) {
    const words = gone
      ? text("This link no longer works. It has been replaced, or the night deleted.")
      : text("No connection. This is the last known score.");
    write(find("#trouble", page), answered ? "" : words);
    show(find("#trouble", page), !answered);
  }

  /** @param {string | null} stamp */
  async function onStamp(stamp) {
    if (gone || signal.aborted || stamp === live.dataset.stamp) return;
    wanted = stamp ?? "";
    if (busy) return;
    busy = true;
    while (wanted !== null && !signal.aborted) {
      await fetchAnew();
      // The host's page is dear to draw, and must leave the server to the TV and the tables.
      await new Promise((rested) => setTimeout(rested, Number(rest)));
    }
    busy = false;
  }

  if (events) return followStream(events, onStamp, signal);
  const timer = setInterval(() => document.hidden || onStamp(null), RETRY);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/**
 * @param {HTMLElement} live
 * @param {Document} drawn
 */
function takeChanges(live, drawn) {
  const focused = document.activeElement;
  // Inner parts first: once they agree, those around them may too.
  for (const old of all("[data-live]", live).reverse()) {
    const fresh = drawn.getElementById(old.id);
    if (!fresh || fresh.textContent === old.textContent) continue;
    const [copy, chosen] = [document.importNode(fresh, true), fieldValues(old)];
    old.replaceWith(copy);
    restoreFields(copy, chosen);
  }
  if (focused && !focused.isConnected) {
    document.getElementById(focused.id)?.focus({ preventScroll: true });
  }
}

/** A browser allows it only once the page has been tapped. */
function soundTheGong() {
  if (!("AudioContext" in window) || navigator.userActivation?.hasBeenActive === false) return;
  const context = new AudioContext();
  const volume = new GainNode(context);
  volume.gain.setValueAtTime(0.18, 0).exponentialRampToValueAtTime(0.001, GONG.seconds);
  volume.connect(context.destination);
  for (const frequency of GONG.tones) {
    const tone = new OscillatorNode(context, { frequency });
    tone.connect(volume);
    tone.start();
  }
  setTimeout(() => context.close(), 1000 * GONG.seconds);
}
