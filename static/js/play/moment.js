// A big moment takes the felt for a breath (templates/play/turn.html). It lets every tap through.
/** @import { Moment } from "../explain/moments.js" */
import { cue } from "../app/device.js";
import { find, mark, show, write } from "../app/dom.js";
import { text } from "../engine/wording.js";

const SHOWN_FOR = 2400;
let timer = 0;

/**
 * @param {HTMLElement} page
 * @param {Moment | null} moment
 * @param {string} thrower whose turn it then is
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
  cue(moment.kind);
  timer = setTimeout(() => show(box, false), SHOWN_FOR);
}
