// The referee's page: its dice keys, and the phone's own verdict on one throw.
/** @import { RulePack } from "../engine/rules.js" */
import { all, closest, diceFaces, element, find, show, write } from "../app/dom.js";
import { readTypedDice } from "../engine/dice.js";
import { attempt, Refusal, unreadable } from "../engine/errors.js";
import { Rules } from "../engine/rules.js";
import { breakdown } from "../engine/scoring.js";
import { number, quoted, text } from "../engine/wording.js";
import { judgeThrow } from "../explain/referee.js";

/**
 * The dice keys type into the dice box that was used last.
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function openReferee(page, signal) {
  /** @type {HTMLInputElement[]} */
  const boxes = all("[data-dice-box]", page);
  let box = boxes.find(({ value, name }) => !value && name !== "keep") ?? boxes[0];
  let judged = page.querySelector(".verdict") !== null && box.name === "dice";
  const markBox = () => boxes.forEach((other) => other.classList.toggle("active", other === box));

  /** @param {FocusEvent} event */
  function choose({ target }) {
    const chosen = boxes.find((other) => other === target);
    if (!chosen) return;
    box = chosen;
    judged = false;
    markBox();
  }

  /** @param {MouseEvent} event */
  function type(event) {
    const face = closest(event, "[data-face]")?.dataset.face;
    if (face === undefined) return;
    // After a verdict, the next die begins a new throw.
    box.value = face ? (judged ? "" : box.value) + face : box.value.slice(0, -1);
    judged = false;
  }

  page.addEventListener("focusin", choose, { signal });
  page.addEventListener("click", type, { signal });
  markBox();
}

/**
 * Fills in templates/referee/check.html.
 * @param {HTMLElement} page
 * @param {RulePack} pack
 * @param {URLSearchParams} query
 */
export function drawVerdict(page, pack, query) {
  const [dice, claim] = ["dice", "claim"].map((name) => {
    /** @type {HTMLInputElement} */
    const field = find(`[name=${name}]`, page);
    field.defaultValue = query.get(name) ?? "";
    return field.value.trim();
  });
  const shown = find("#verdict", page);
  if (!dice && !claim) return shown.remove();
  const judged = attempt(() => {
    const claimed = readClaim(claim);
    const thrown = readTypedDice(dice);
    return { thrown, ...judgeThrow(new Rules(pack), thrown, claimed) };
  });
  if (judged instanceof Refusal) {
    return shown.replaceWith(Object.assign(element("p", judged.message), { className: "notice" }));
  }

  const { thrown, right, headline, reasons, keeps } = judged;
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
}

/** @param {string} typed */
function readClaim(typed) {
  if (!typed) return null;
  if (["zilch", text("zilch")].includes(typed.toLowerCase())) return 0;
  if (/^(\d{1,9}|\d{1,3}([\s.,]\d{3})+)$/.test(typed)) return Number(typed.replace(/\D/g, ""));
  throw unreadable(text("The claim {claim} is not a number of points.", { claim: quoted(typed) }));
}
