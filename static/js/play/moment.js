// Shows a big moment, such as a zilch or hot dice, briefly over the turn panel
// (templates/play/turn.html). Taps pass through it.
/** @import { Moment } from "../explain/moments.js" */
import { playCue } from "../app/device.js";
import { find, mark, show, write } from "../app/dom.js";
import { text } from "../engine/wording.js";

const VISIBLE_MS = 2400;
let timer = 0;

/**
 * @param {HTMLElement} page
 * @param {Moment | null} moment
 * @param {string} thrower whose turn is next
 */
export function showMoment(page, moment, thrower = "") {
  const box = find("#moment", page);
  clearTimeout(timer);
  show(box, moment !== null);
  if (!moment) return;
  const [title, detail, next] = box.children;
  mark(box, "class", moment.kind);
  write(title, moment.title);
  write(detail, moment.detail);
  write(next, moment.kind === "hot" ? "" : text("{name} is to throw.", { name: thrower }));
  playCue(moment.kind);
  timer = setTimeout(() => show(box, false), VISIBLE_MS);
}
