// The game night's TV. It shows a long list one page at a time.
/** @import { PageScript } from "../app/page-lifecycle.js" */
import { keepAwake } from "../app/device.js";
import { find, findAll, setAttr, setText, show } from "../app/dom.js";

const PAGE_MS = 8000;

/** @type {PageScript} */
export function openTv(page, signal) {
  const hold = find("#hold", page);
  let current = 0;
  let paused = false;

  function draw() {
    const board = find("#tv-board", page);
    for (const name of ["across", "lines"])
      board.style.setProperty(`--${name}`, board.dataset[name] ?? "");
    const pages = findAll(".tv-page", board);
    const paged = pages.length > 1 && getComputedStyle(page).getPropertyValue("--paged") !== "";
    current %= pages.length || 1;
    pages.forEach((one, at) => setAttr(one, "data-away", at === current ? null : ""));
    if (pages[current]) fitNames(pages[current]);
    setText(find("#page-number", page), paged ? `${current + 1} / ${pages.length}` : "");
    show(hold, paged);
  }

  const timer = setInterval(() => {
    if (!paused) current++;
    draw();
  }, PAGE_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  const togglePause = () => setAttr(hold, "aria-pressed", (paused = !paused));
  hold.addEventListener("click", togglePause, { signal });
  page.addEventListener("htmx:afterSwap", draw, { signal });
  addEventListener("resize", draw, { signal });
  keepAwake(signal);
  draw();
}

/**
 * Mark the names that are too long for one line. They get two, in a smaller font.
 * @param {HTMLElement} shown
 */
function fitNames(shown) {
  const names = findAll("bdi", shown);
  for (const name of names) setAttr(name, "data-long", null);
  const long = names.filter((name) => name.scrollWidth > name.clientWidth);
  for (const name of long) setAttr(name, "data-long", "");
}
