// The referee's page: its dice keys, and the phone's own verdict on one throw.
/** @import { RulePack } from "../engine/rules.js" */
import { all, closest, diceFaces, element, find, part, show, write } from "../app/dom.js";
import { packFor } from "../app/shell.js";
import { readTypedDice } from "../engine/dice.js";
import { attempt, Refusal, unreadable } from "../engine/errors.js";
import { Rules } from "../engine/rules.js";
import { breakdown } from "../engine/scoring.js";
import { number, quoted, text } from "../engine/wording.js";
import { judgeThrow } from "../explain/referee.js";

const MOST_DICE = 6;
const MOST_THROWS = 30;

/**
 * The dice keys type into the dice box that was used last, and the verdict follows each tap. The
 * phone's own comes at once; the server's, with the odds, takes its place.
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function openReferee(page, signal) {
  /** @type {HTMLFormElement} */
  const form = find("form", page);
  const boxes = () => /** @type {HTMLInputElement[]} */ (all("[data-dice-box]", page));
  let box = boxes().find(({ value, name }) => !value && name !== "keep") ?? boxes()[0];
  const markBox = () => boxes().forEach((other) => other.classList.toggle("active", other === box));

  /** @param {FocusEvent} event */
  function choose({ target }) {
    box = boxes().find((other) => other === target) ?? box;
    markBox();
  }

  /** @param {MouseEvent} event */
  function type(event) {
    const face = closest(event, "[data-face]")?.dataset.face;
    if (face === undefined) return;
    // A die too many begins a new throw.
    const isFull = box.value.replace(/\D/g, "").length >= MOST_DICE;
    box.value = face ? (isFull ? "" : box.value) + face : box.value.slice(0, -1);
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function answer() {
    const fields = new FormData(form);
    const pack = fields.has("dice") && packFor(String(fields.get("rules") ?? form.dataset.rules));
    form.toggleAttribute("data-retries", Boolean(pack));
    if (pack)
      drawVerdict(
        page,
        pack,
        String(fields.get("dice")).trim(),
        String(fields.get("claim")).trim(),
      );
    else addRow(page);
  }

  page.addEventListener("focusin", choose, { signal });
  page.addEventListener("click", type, { signal });
  page.addEventListener("input", answer, { signal });
  markBox();
  if (page.dataset.filledHere !== undefined) answer();
  if (location.search.match(/=\d/))
    page.querySelector(".verdict")?.scrollIntoView({ block: "nearest" });
}

/**
 * A whole turn always has a row to spare.
 * @param {HTMLElement} page
 */
function addRow(page) {
  const rows = all("[data-throw]", page);
  const last = rows.at(-1);
  const isUsed = last && [...last.querySelectorAll("input")].some(({ value }) => value);
  if (!isUsed || rows.length >= MOST_THROWS) return;
  const row = /** @type {HTMLElement} */ (last.cloneNode(true));
  for (const input of row.querySelectorAll("input"))
    Object.assign(input, { value: "", className: "" });
  for (const label of all("[data-label]", row)) {
    write(label, label.dataset.label?.replace("{n}", String(rows.length + 1)) ?? "");
  }
  last.after(row);
}

/**
 * Fills in templates/referee/verdict.html.
 * @param {HTMLElement} page
 * @param {RulePack} pack
 * @param {string} dice
 * @param {string} claim
 */
function drawVerdict(page, pack, dice, claim) {
  const answer = find("#answer", page);
  if (!dice) return answer.replaceChildren();
  const judged = attempt(() => {
    const claimed = readClaim(claim);
    const thrown = readTypedDice(dice);
    return { thrown, ...judgeThrow(new Rules(pack), thrown, claimed) };
  });
  if (judged instanceof Refusal) {
    return answer.replaceChildren(
      Object.assign(element("p", judged.message), { className: "notice" }),
    );
  }

  const { thrown, right, headline, reasons, keeps } = judged;
  const shown = part("verdict", page);
  const sign = right ? "✓ " : "✕ ";
  find(".verdict", shown).classList.toggle("wrong", right === false);
  write(find("h2", shown), right === null ? headline : sign + headline);
  find("h2", shown).after(diceFaces(thrown), ...reasons.map((reason) => element("p", reason)));
  write(find("[data-rules-title]", shown), pack.title);
  show(find("#keeps", shown), keeps.length > 0);
  for (const keep of keeps) {
    const row = find("#keeps ul", shown).appendChild(element("li"));
    row.append(diceFaces(keep.dice), element("b", number(keep.points)));
    row.append(element("small", breakdown(keep)));
  }
  answer.replaceChildren(shown);
}

/** @param {string} typed */
function readClaim(typed) {
  if (!typed) return null;
  if (["zilch", text("zilch")].includes(typed.toLowerCase())) return 0;
  if (/^(\d{1,9}|\d{1,3}([\s.,]\d{3})+)$/.test(typed)) return Number(typed.replace(/\D/g, ""));
  throw unreadable(text("The claim {claim} is not a number of points.", { claim: quoted(typed) }));
}
