// Connects the classes in sync/ to the browser's storage, network and clock.
/** @import { Post } from "../sync/client.js" */
import { SyncClient } from "../sync/client.js";
import { Games } from "../sync/games.js";
import { adoptOldOutboxes } from "../sync/old-outbox.js";
import { JsonStorage } from "../sync/storage.js";
import { fetchJson } from "./http.js";

const SEND_DELAY_MS = 60;
const OTHER_TAB_DELAY_MS = 1000;

function localStore() {
  try {
    return localStorage;
  } catch {
    return null; // the browser's settings forbid it
  }
}

/** Make 22 random characters, like the server's secrets. Plain HTTP has no `randomUUID`. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const base64 = btoa(String.fromCharCode(...bytes));
  return base64.slice(0, 22).replaceAll("+", "-").replaceAll("/", "_");
}

/** @type {Post} */
function post(secret, batch) {
  const headers = { "Content-Type": "application/json" };
  return fetchJson(`/g/${secret}/sync/`, { method: "POST", headers, body: JSON.stringify(batch) });
}

export const storage = new JsonStorage(localStore());
export const games = new Games(storage, () => new Date().toISOString(), newKey);
export const syncClient = new SyncClient(games, post, (work, delay) => setTimeout(work, delay));

const events = new EventTarget();

/**
 * Call `listener` whenever a sync or another tab may have changed a game.
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function onGamesChanged(listener, signal) {
  events.addEventListener("changed", listener, { signal });
}

/** Send the outboxes once the result of the tap has been painted. */
export function sendSoon() {
  setTimeout(() => syncClient.send(), SEND_DELAY_MS);
}

export function startPhone() {
  let askedToPersist = false;
  syncClient.onChange = () => {
    // Safari may clear a site's storage after a week, so ask for it to persist. Firefox then
    // prompts the user, so ask only when unsent entries are at risk.
    if (!askedToPersist && syncClient.failure && games.all().some(({ unsent }) => unsent)) {
      askedToPersist = true;
      navigator.storage?.persist?.().catch(() => {});
    }
    events.dispatchEvent(new Event("changed"));
  };
  addEventListener("storage", ({ key }) => {
    if (!key?.match(/^(game|outbox):/)) return;
    for (const replica of games.all()) replica.restoreOverwrittenEntry();
    events.dispatchEvent(new Event("changed"));
    setTimeout(() => syncClient.send(), OTHER_TAB_DELAY_MS);
  });
  addEventListener("online", () => syncClient.send());
  document.addEventListener("visibilitychange", () => syncClient.send());
  adoptOldOutboxes(games);
  games.prune();
}
