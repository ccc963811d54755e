// Fills in the board (templates/play/board.html) as the server would. The pad draws the turn.
/** @import { Board, BoardSide } from "../explain/board.js" */
import { drawList, element, find, mark, part, show, write } from "../app/dom.js";

/**
 * @param {HTMLElement} page
 * @param {Board} board
 */
export function drawBoard(page, { over, round, final, colour, sides, headline, awards, evening }) {
  const list = find(".sides ol", page);
  mark(find("#board", page), "class", over ? "over" : "");
  mark(find("#status", page), "class", colour);
  write(find("#round", page), round);
  show(find("#final", page), final);
  while (list.children.length > sides.length) list.lastElementChild?.remove();
  sides.forEach((side, at) =>
    drawSide(list.children[at] ?? list.appendChild(part("side", page)), side),
  );
  write(find("#status h1 bdi", page), headline);
  drawList(find("#awards", page), awards, ({ title, name, figure }) => {
    const award = element("li");
    award.append(element("small", title), element("bdi", name), element("b", figure));
    return award;
  });
  write(find("#series", page), evening);
}

/**
 * @param {Element} row
 * @param {BoardSide} side
 */
function drawSide(row, side) {
  const { name, total, colour, percent, throwing, place, remark, result, zilches } = side;
  const [bar, placed, named, totalled, { children: details }, members] = row.children;
  mark(row, "class", colour);
  mark(row, "aria-current", throwing || null);
  mark(row, "data-won", side.won || null);
  mark(bar.children[0], "width", `${percent}%`);
  write(placed, place);
  write(named, name);
  write(totalled, total);
  write(members, side.members);
  mark(details[0], "class", result);
  write(details[0], remark);
  drawList(details[1], zilches, ([dots, label]) => {
    const count = element("span", dots);
    mark(count, "role", "img");
    mark(count, "aria-label", label);
    return count;
  });
}
