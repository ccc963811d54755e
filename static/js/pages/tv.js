// A hall's screen shows a long list a page at a time.
import { keepAwake } from "../app/device.js";
import { all, find, mark, show, write } from "../app/dom.js";

const EACH_PAGE = 8000;

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function openTv(page, signal) {
  const hold = find("#hold", page);
  let turned = 0;
  let held = false;

  function draw() {
    const hall = find("#hall", page);
    for (const name of ["across", "lines"])
      hall.style.setProperty(`--${name}`, hall.dataset[name] ?? "");
    const pages = all(".tv-page", hall);
    const paged = pages.length > 1 && getComputedStyle(page).getPropertyValue("--paged") !== "";
    turned %= pages.length || 1;
    pages.forEach((one, at) => mark(one, "data-away", at === turned ? null : ""));
    if (pages[turned]) fitNames(pages[turned]);
    write(find("#page-number", page), paged ? `${turned + 1} / ${pages.length}` : "");
    show(hold, paged);
  }

  const timer = setInterval(() => {
    if (!held) turned++;
    draw();
  }, EACH_PAGE);
  signal.addEventListener("abort", () => clearInterval(timer));
  hold.addEventListener("click", () => mark(hold, "aria-pressed", (held = !held)), { signal });
  page.addEventListener("redrawn", draw, { signal });
  addEventListener("resize", draw, { signal });
  keepAwake(signal);
  draw();
}

/**
 * A name that is too long for its line takes two, in smaller letters.
 * @param {HTMLElement} shown
 */
function fitNames(shown) {
  const names = all("bdi", shown);
  for (const name of names) mark(name, "data-long", null);
  const long = names.filter((name) => name.scrollWidth > name.clientWidth);
  for (const name of long) mark(name, "data-long", "");
}
