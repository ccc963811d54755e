// Keeps the board current, and sends entries. An entry stays in the outbox, on this phone, until
// the server has answered it; its key lets the server recognise a repeat. One request runs at a
// time, so answers never arrive out of order.
import { $, stored } from "./site.js";

const game = $("main").dataset.game;
const words = $("#notice").dataset;
const POLL = 3000;
const STREAM_SILENCE = 45000;
const BOARDS_KEPT = 10;

export const live = {
  outbox: ($("#pad") && stored(game)) || [],
  // Set by the page: onBoard(entries that were not taken, whether another phone moved), onTrouble().
};
export const state = () => JSON.parse($("#board").dataset.state);
export const revision = () => parseInt(state().stamp);
export const notify = (message) => ($("#notice").textContent = message);

const rules = state().rules;
let behind = false;
let failures = 0;
let busy, retry, stream, heard, gone;

export function send(entry) {
  const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const last = live.outbox.at(-1);
  live.outbox.push({ ...entry, key, revision: last ? last.revision + 1 : revision() });
  stored(game, live.outbox);
  pump();
}

async function request(verb, path, values) {
  let status = 0;
  // Only a board is swapped in: not an error page, and not a Wi-Fi login page that says 200.
  const judge = ({ detail }) => {
    detail.shouldSwap = detail.serverResponse.startsWith('<div id="board"');
    status = detail.xhr.status === 200 && !detail.shouldSwap ? 0 : detail.xhr.status;
  };
  const headers = { "X-CSRFToken": document.cookie.match(/csrftoken=(\w+)/)?.[1] ?? "" };
  addEventListener("htmx:beforeSwap", judge);
  const options = { source: "main", target: "#board", swap: "outerHTML settle:0ms", values, headers };
  await htmx.ajax(verb, game + path, options).catch(() => {});
  removeEventListener("htmx:beforeSwap", judge);
  return status;
}

async function pump() {
  const entry = live.outbox[0];
  if (busy || gone || !(entry || behind)) return;
  clearTimeout(retry);
  busy = true;
  const before = revision();
  const announced = behind.stamp ?? "";
  if (!entry) behind = false;
  const status = await (entry
    ? request("post", "move/", { do: entry.do, play: entry.play, key: entry.key, revision: entry.revision })
    : request("get", "board/", { seen: state().stamp, language: document.documentElement.lang, announced }));
  // The CSRF cookie has gone. The page's own address hands out a new one.
  if (status === 403) await fetch(game).catch(() => {});
  busy = false;
  if (![200, 204, 409, 422].includes(status)) {
    gone = status === 404;
    behind = true;
    failures++;
    notify(gone ? words.gone : !live.outbox.length ? words.offline : status === 503 ? words.failed : words.unsaved);
    live.onTrouble?.();
    retry = setTimeout(pump, Math.min(500 * failures, POLL));
    return;
  }
  if (failures) notify("");
  failures = 0;
  if (status !== 204) {
    const refused = entry && status !== 200 ? live.outbox.splice(0) : [];
    if (entry) live.outbox.shift();
    if (entry) stored(game, live.outbox.length ? live.outbox : null);
    if (refused.length) notify($("#board").dataset.error);
    shown(refused, revision() !== (entry && status === 200 ? entry.revision + 1 : before));
  }
  pump();
}

function shown(refused, elsewhere) {
  // Other rules need another table of throws.
  if (state().rules !== rules && navigator.onLine) return location.reload();
  const others = (stored("boards") ?? []).filter(([address]) => address !== game);
  stored("boards", [[game, revision(), $("#board").outerHTML], ...others].slice(0, BOARDS_KEPT));
  live.onBoard?.(refused, elsewhere);
  showThrower();
  const news = $("#board").dataset.latest;
  $("#spoken").textContent = `${news}. ${$("#status").innerText}`;
  if (stored("announce")) {
    const speech = new SpeechSynthesisUtterance($("#spoken").textContent.replace(/(\d)\u00a0(?=\d)/g, "$1"));
    speech.lang = document.documentElement.lang;
    speechSynthesis.cancel();
    speechSynthesis.speak(speech);
  }
}

const showThrower = () => $(".sides [aria-current]")?.scrollIntoView({ block: "nearest" });

function refresh(stamp) {
  behind = { stamp };
  pump();
}

// One stream a page, and none while hidden: browsers allow few, and phones drop them silently.
function listen() {
  stream?.close();
  if (document.hidden || gone) return;
  heard = Date.now();
  stream = new EventSource(`${game}events/`);
  stream.onmessage = ({ data }) => {
    heard = stream.working = Date.now();
    if (data !== state().stamp) refresh(data);
  };
  navigator.wakeLock?.request().catch(() => {});
}

function wake() {
  listen();
  if (!document.hidden) refresh();
}

export function start() {
  // Offline, the page comes from the service worker and may be older than the last board seen.
  const [, seen, board] = stored("boards")?.find(([address]) => address === game) ?? [];
  if (seen > revision() && board.includes(`:${rules},`)) $("#board").outerHTML = board;
  live.onBoard?.([], false);
  showThrower();
  listen();
  if (navigator.onLine) pump();
  else refresh();
  setInterval(() => {
    if (document.hidden) return;
    const silent = Date.now() - heard;
    if (silent > STREAM_SILENCE || (stream?.readyState === EventSource.CLOSED && silent > 3 * POLL)) wake();
    else if (stream?.readyState !== EventSource.OPEN || !stream.working) refresh();
  }, POLL);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());

  const menu = $("dialog");
  $("[data-menu]").onclick = () => menu.showModal();
  menu.addEventListener("click", ({ target }) => target === menu && menu.close());
  const announce = $("#announce");
  announce.checked = stored("announce");
  announce.parentNode.hidden = !window.speechSynthesis;
  announce.onchange = () => stored("announce", announce.checked);

  // A first visit loads before the worker runs, so tell it what to keep.
  const workers = navigator.serviceWorker;
  const files = performance.getEntriesByType("resource").map(({ name }) => name);
  workers?.ready.then(({ active }) => active.postMessage([location.href, ...files.filter((name) => name.includes("/static/"))]));
}
