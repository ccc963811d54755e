// Each side's chance to win, on the scoreboard.
import { all, find, mark, write } from "../app/dom.js";

/** @typedef {{chances?: string[], about?: string}} Chances in the order of the scoreboard */

/**
 * The last figures stay, dimmed, until the next come, so that the layout holds.
 * @param {HTMLElement} page
 * @param {Chances | null} shown
 * @param {boolean} current
 */
export function drawChances(page, shown, current) {
  const { chances = [], about = "" } = shown ?? {};
  const places = all(".chance", page);
  const fits = chances.length === places.length && !page.querySelector("#board.over");
  mark(page, "data-chances", fits ? (current ? "current" : "old") : null);
  write(find("#about-chances", page), fits ? about : "");
  places.forEach((place, index) => write(place, fits ? chances[index] : ""));
}
