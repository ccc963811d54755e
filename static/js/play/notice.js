// The notice above the pad (templates/play/notice.html).
import { find, findAll, setAttr, setEnabled, setText, show } from "../app/dom.js";

/**
 * @typedef {object} Notice
 * @property {string} words
 * @property {boolean} [calm] true for information, rather than an error
 * @property {{label: string, onTap: () => void}} [button]
 * @property {{label: string, onTap: () => void}} [other] a second button, on the play screen
 * @property {{label: string, onTap: () => void}} [third]
 * @property {boolean} [isBrief] it goes at the next tap on the pad
 * @property {boolean} [isPaused] its buttons do nothing for a moment
 */

/**
 * @param {HTMLElement} page
 * @param {Notice | null} notice
 */
export function drawNotice(page, notice) {
  const box = find("#notice", page);
  const button = find("button", box);
  setAttr(box, "class", notice ? `notice${notice.calm ? " calm" : ""}` : "unseen");
  setText(find("p", box), notice?.words ?? "");
  for (const key of findAll("button", box)) setEnabled(key, !notice?.isPaused);
  show(button, notice?.button !== undefined);
  setText(button, notice?.button?.label ?? "");
  button.onclick = notice?.button?.onTap ?? null;
}
