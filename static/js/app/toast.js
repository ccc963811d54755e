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
  write(box, words);
  if (action) box.append(action);
  if (words) timer = setTimeout(() => toast(""), SHOWN_FOR);
  box.onclick = () => toast("");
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
