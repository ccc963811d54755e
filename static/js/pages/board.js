// Fills in the board (templates/play/board.html) as the server would.
/** @import { Board, BoardSide } from "../explain/board.js" */
import { element, find, mark, part, write } from "../app/dom.js";

/**
 * @param {HTMLElement} page
 * @param {Board} board
 */
export function drawBoard(page, { over, colour, sides, headline, progress, remark }) {
  const list = find(".sides ol", page);
  mark(find("#board", page), "class", over ? `${colour} over` : colour);
  find(".sides", page).classList.toggle("many", sides.length > 4);
  find(".sides", page).classList.toggle("crowded", sides.length > 10);
  while (list.children.length > sides.length) list.lastElementChild?.remove();
  sides.forEach((side, at) =>
    drawSide(list.children[at] ?? list.appendChild(part("side", page)), side),
  );
  write(find("#status bdi", page), headline);
  write(find("#status h1 span", page), progress);
  write(find("#status p", page), remark);
}

/**
 * @param {Element} row
 * @param {BoardSide} side
 */
function drawSide(row, { name, total, colour, percent, throwing, remark, zilches }) {
  mark(row, "class", colour);
  mark(row, "aria-current", throwing || null);
  write(find("bdi", row), name);
  write(find("b", row), total);
  mark(find("rect", row), "width", `${percent}%`);
  const small = find("small", row);
  const shown = JSON.stringify([zilches, remark]);
  if (small.dataset.shown === shown) return;
  small.dataset.shown = shown;
  const counts = zilches.flatMap(([dots, said]) => {
    const count = Object.assign(element("span", dots), { className: "zilches" });
    mark(count, "role", "img");
    mark(count, "aria-label", said);
    return [count, " "];
  });
  small.replaceChildren(...counts, remark);
}

/** @param {HTMLElement} page */
export function revealThrower(page) {
  page.querySelector(".sides [aria-current]")?.scrollIntoView({ block: "nearest" });
}
