// Shrinks the words on a key until they fit it. Their length varies with the language, the points
// and the reason why a bank is refused, and a key must stay where the finger expects it.
import { findAll } from "../../app/dom.js";

const SIZES = [1, 0.92, 0.84, 0.77, 0.7, 0.63];

/** @param {HTMLElement} key */
function fit(key) {
  const words = document.createRange();
  words.selectNodeContents(key);
  for (const size of SIZES) {
    key.style.setProperty("--fit", String(size));
    const { width, height } = words.getBoundingClientRect();
    if (width <= key.clientWidth && height <= key.offsetHeight) return;
  }
}

/**
 * Keep the pad's lower keys fitted. Return a function to call after each redraw.
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function keepKeysFitted(page, signal) {
  const observer = new ResizeObserver((resized) => {
    for (const { target } of resized) fit(/** @type {HTMLElement} */ (target));
  });
  signal.addEventListener("abort", () => observer.disconnect());
  const keys = findAll("#pad .actions button", page);
  /** @type {string[]} */
  const fitted = [];
  return () =>
    keys.forEach((key, at) => {
      const now = `${key.className} ${key.textContent}`;
      if (now === fitted[at]) return;
      fitted[at] = now;
      // A new observation fires before the next paint, so the tap itself measures nothing.
      observer.unobserve(key);
      observer.observe(key);
    });
}
