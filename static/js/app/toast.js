// A message over whichever page is showing, for what could not be done there.
import { text } from "../engine/wording.js";
import { element, find, write } from "./dom.js";

const SHOWN_FOR = 10_000;
let timer = 0;

/**
 * @param {string} words none takes the message away
 * @param {HTMLElement} [action] a link or a button
 */
export function toast(words, action) {
  const box = find("#toast");
  clearTimeout(timer);
  removeEventListener("click", dismiss);
  write(box, words);
  if (action) box.append(action);
  if (!words) return;
  timer = setTimeout(dismiss, SHOWN_FOR);
  // Not by the very tap that it answers.
  setTimeout(() => addEventListener("click", dismiss, { once: true }));
}

/**
 * @param {string} words
 * @param {() => void} onTap
 */
export function toastButton(words, onTap) {
  return Object.assign(element("button", words), { onclick: onTap });
}

/** @param {() => void} again */
export function toastNeedsServer(again) {
  const words = text("That needs the server, which cannot be reached. Nothing is lost.");
  toast(words, toastButton(text("Try again"), again));
}

function dismiss() {
  toast("");
}
