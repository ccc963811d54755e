// Shrinks the words on the pad's lower keys and in its headline until they fit. Their length varies
// with the language, the name and the points, and a key must stay where the finger expects it.
import { findAll } from "../../app/dom.js";

const SIZES = [1, 0.92, 0.84, 0.77, 0.7, 0.63];

/** @param {HTMLElement} holder */
function fit(holder) {
  const words = document.createRange();
  // In the headline, the count of dice drops out of sight when there is no room for it.
  words.selectNodeContents(holder.querySelector("bdi") ?? holder);
  for (const size of SIZES) {
    holder.style.setProperty("--fit", String(size));
    const { width, height } = words.getBoundingClientRect();
    if (width <= holder.clientWidth && height <= holder.offsetHeight) return;
  }
}

/**
 * Keep those words fitted. Return a function to call after each redraw.
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function keepWordsFitted(page, signal) {
  const observer = new ResizeObserver((resized) => {
    for (const { target } of resized) fit(/** @type {HTMLElement} */ (target));
  });
  signal.addEventListener("abort", () => observer.disconnect());
  const holders = findAll("#pad .actions button, #status h1", page);
  /** @type {string[]} */
  const fitted = [];
  return () =>
    holders.forEach((holder, at) => {
      const now = holder.className + holder.textContent;
      if (now === fitted[at]) return;
      fitted[at] = now;
      // A new observation fires before the next paint, so the tap itself measures nothing.
      observer.unobserve(holder);
      observer.observe(holder);
    });
}
