// A message over whichever page is showing, for what could not be done there.
import { text } from "../engine/wording.js";
import { element, find, write } from "./dom.js";

const SHOWN_FOR = 8000;
let timer = 0;

/**
 * @param {string} words none takes the message away
 * @param {HTMLElement} [action] a link or a button; with one, the message stays until it is tapped
 */
export function toast(words, action) {
  const box = find("#toast");
  clearTimeout(timer);
  write(box, words);
  if (action) box.append(action);
  else if (words) timer = setTimeout(() => toast(""), SHOWN_FOR);
  box.onclick = () => setTimeout(() => toast(""));
}

/**
 * @param {string} words
 * @param {() => void} onTap
 */
export function toastButton(words, onTap) {
  return Object.assign(element("button", words), { onclick: onTap });
}

export function toastNeedsServer() {
  toast(text("That needs the server, which cannot be reached. Nothing is lost; try again later."));
}
