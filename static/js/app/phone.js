// This phone's games and their courier, joined to the browser's storage, network and clock.
/** @import { Done } from "../engine/history.js" */
/** @import { Post } from "../sync/client.js" */
/** @import { Replica } from "../sync/replica.js" */
import { Courier } from "../sync/client.js";
import { Games } from "../sync/games.js";
import { adoptOldOutboxes } from "../sync/old-outbox.js";
import { Shelf } from "../sync/storage.js";
import { askForJson } from "./http.js";

const AFTER_THE_PAINT = 60;
const OTHER_TAB_GOES_FIRST = 1000;

function localStore() {
  try {
    return localStorage;
  } catch {
    return null; // the browser's settings forbid it
  }
}

/** 22 random characters, like the server's secrets. Plain HTTP has no `crypto.randomUUID`. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const base64 = btoa(String.fromCharCode(...bytes));
  return base64.slice(0, 22).replaceAll("+", "-").replaceAll("/", "_");
}

/** @type {Post} */
function post(secret, batch) {
  const headers = { "Content-Type": "application/json" };
  return askForJson(`/g/${secret}/sync/`, { method: "POST", headers, body: JSON.stringify(batch) });
}

export const shelf = new Shelf(localStore());
export const games = new Games(shelf, () => new Date().toISOString(), newKey);
export const courier = new Courier(games, post, (work, delay) => setTimeout(work, delay));

const news = new EventTarget();

/**
 * Calls `listener` whenever a game may have changed, other than by this page's own doing.
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function onNews(listener, signal) {
  news.addEventListener("news", listener, { signal });
}

/**
 * Calls `listener` when an entry made here turns out to have been made on another phone too.
 * @param {(replica: Replica, done: Done) => void} listener
 * @param {AbortSignal} signal
 */
export function onRepeated(listener, signal) {
  /** @param {Event} event */
  const tell = (event) => {
    const { replica, done } = /** @type {CustomEvent} */ (event).detail;
    listener(replica, done);
  };
  news.addEventListener("repeated", tell, { signal });
}

/** Sends once the tap's own result has been painted. */
export function sendSoon() {
  setTimeout(() => courier.send(), AFTER_THE_PAINT);
}

export function startPhone() {
  let askedToPersist = false;
  courier.onChange = () => {
    // Safari may clear a site's storage after a week. Firefox asks the user, so wait for a reason.
    if (!askedToPersist && courier.trouble && games.all().some(({ unsent }) => unsent)) {
      askedToPersist = true;
      navigator.storage?.persist?.().catch(() => {});
    }
    news.dispatchEvent(new Event("news"));
  };
  games.onRepeated = (replica, done) => {
    news.dispatchEvent(new CustomEvent("repeated", { detail: { replica, done } }));
  };
  addEventListener("storage", ({ key }) => {
    if (!key?.match(/^(game|outbox):/)) return;
    for (const replica of games.all()) replica.mendAfterOtherTab();
    news.dispatchEvent(new Event("news"));
    setTimeout(() => courier.send(), OTHER_TAB_GOES_FIRST);
  });
  addEventListener("online", () => courier.send());
  document.addEventListener("visibilitychange", () => courier.send());
  adoptOldOutboxes(games);
  games.tidy();
}
