// Lays the scoreboard out in as many columns, and in as large letters, as its room allows.
import { all, find, mark } from "../app/dom.js";
import { text } from "../engine/wording.js";

// In em. A side is one line, or two with its name on top, or three with a team's members between.
const HEIGHTS = { 1: 1.82, 2: 3, 3: 4.6 };
const GAP = 0.14;
const PLACE_AND_GAPS = 4.1;
const CHANCE = 2.9;
const MAX_NAME_LENGTH = 9.5;
// In px. Larger text than this would leave room for one side at a time.
const LARGEST_REM_KEPT = 24;
const COLUMNS = [1, 2, 3, 4];

/**
 * Those with a penalty, which stands beside the count of zilches.
 * @param {HTMLElement} section
 */
function costlyZilches(section) {
  const counted = all(".zilch", section).filter(
    (last) => last.nextElementSibling?.firstElementChild,
  );
  return counted.map(({ textContent }) => textContent ?? "").filter((words) => /\d/.test(words));
}

/**
 * From what may come to stand there, so that the layout holds from turn to turn.
 * @param {HTMLElement} section
 * @param {string[]} names
 */
function widthsFor(section, names) {
  const ruler = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );
  ruler.font = `700 100px ${getComputedStyle(section).fontFamily}`;
  const widthOf = (/** @type {string} */ words) => ruler.measureText(words).width / 100;
  const name = Math.min(Math.max(...names.map(widthOf)), MAX_NAME_LENGTH);
  const teams = section.closest("[data-teams]");
  const inPlay = ["zilch", ...costlyZilches(section)].map(
    (words) => `${words} ${teams ? "A●● B●●" : "●●○"}`,
  );
  const atTheEnd = teams ? "Anna, Bertil" : "";
  const last = 0.76 * Math.max(...(section.closest(".over") ? [atTheEnd] : inPlay).map(widthOf));
  const totals = all("li > b", section).map(({ textContent }) => textContent ?? "");
  const total = 1.22 * Math.max(...["10 000", ...totals].map(widthOf));
  const chance = section.closest("[data-chances]") ? CHANCE : 0;
  const widths = {
    1: PLACE_AND_GAPS + name + chance + total + last,
    2: Math.max(PLACE_AND_GAPS - 0.7 + name + chance, total + Math.max(last, 1.2) + 1.8),
  };
  return { last, widths };
}

/**
 * Returns how many sides are then in view.
 * @param {HTMLElement} section
 * @param {{least: number, most: number}} letters in px
 */
function fit(section, { least, most }) {
  const names = all("li > bdi", section).map(({ textContent }) => textContent ?? "");
  const { last, widths } = widthsFor(section, names);
  const { clientWidth: width, clientHeight: height } = section;

  /** @param {1 | 2 | 3} lines */
  const layoutsOf = (lines) =>
    COLUMNS.map((columns) => {
      const rows = Math.ceil(names.length / columns);
      const tall = rows * HEIGHTS[lines];
      const byWidth = width / columns / widths[lines === 1 ? 1 : 2];
      return { columns, rows, lines, tall, byWidth, size: Math.min(most, byWidth, height / tall) };
    });

  const withMembers = section.closest("[data-teams]") ? layoutsOf(3) : [];
  const roomy = withMembers.filter(({ size }) => size >= 1.2 * least);
  const plain = [...layoutsOf(1), ...layoutsOf(2)].sort((a, b) => a.columns - b.columns);
  // Another layout must be clearly better, since one line a side shows the seats best.
  let best = (roomy.length ? roomy : plain).reduce((one, other) =>
    other.size > 1.2 * one.size ? other : one,
  );
  let rowsShown = best.rows;
  if (best.size < least) {
    // Not all can be shown at once: scroll as little as may be, and by whole rows.
    const wideEnough = plain.filter(({ byWidth }) => byWidth >= 0.9 * least);
    best = wideEnough.sort((a, b) => a.tall - b.tall)[0] ?? plain[1];
    best.size = Math.min(least, best.byWidth / 0.9, height / HEIGHTS[best.lines]);
    rowsShown = Math.min(best.rows, Math.floor(height / best.size / HEIGHTS[best.lines] + 0.01));
  }
  section.dataset.lines = String(best.lines);
  section.style.setProperty("--columns", String(best.columns));
  section.style.setProperty("--rows", String(best.rows));
  section.style.setProperty("--row", `calc(${height / rowsShown}px - ${GAP}em)`);
  section.style.setProperty("--last", `${last}em`);
  section.style.fontSize = `${Math.floor(best.size * 10) / 10}px`;
  return Math.min(rowsShown * best.columns, names.length);
}

/**
 * Returns a function to call whenever the board has been drawn anew.
 * @param {HTMLElement} page
 * @param {{least: number, most: number}} letters in rem
 * @param {AbortSignal} signal
 */
export function keepFitted(page, letters, signal) {
  /** @type {HTMLElement | null} */
  let section = null;
  let held = "";
  /** @type {Element | null} */
  let thrower = null;
  let scrolls = false;

  const reveal = () => scrolls && thrower?.scrollIntoView({ block: "nearest" });
  const observer = new ResizeObserver(() => {
    if (!section) return;
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const least = letters.least * Math.min(rem, LARGEST_REM_KEPT);
    const shown = fit(section, { least, most: letters.most * rem });
    const sides = all("li", section).length;
    scrolls = shown < sides;
    mark(
      find(".heading", page),
      "data-more",
      scrolls ? `↕ ${text("{shown} of {sides}", { shown, sides })}` : null,
    );
    reveal();
  });
  signal.addEventListener("abort", () => observer.disconnect());

  return () => {
    const now = find(".sides", page);
    const lengths = all("li > b", now).map(({ textContent }) => textContent?.length ?? 0);
    const names = all("li > bdi", now).map(({ textContent }) => textContent);
    const nowHeld = [
      ...names,
      ...costlyZilches(now),
      "chances" in page.dataset,
      Math.max("10 000".length, ...lengths),
    ].join();
    if (now !== section || nowHeld !== held) {
      // Observing anew fits it before the next paint.
      observer.disconnect();
      observer.observe(now);
      observer.observe(find("#spoken", page)); // 1rem wide, so it tells when the text size changes
    }
    const nowThrower = now.querySelector("[aria-current]");
    if (nowThrower !== thrower) requestAnimationFrame(reveal);
    [section, held, thrower] = [now, nowHeld, nowThrower];
  };
}
