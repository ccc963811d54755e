// The referee's page for one throw: its dice keys, and the phone's own verdict.
/** @import { Game } from "../engine/game.js" */
/** @import { Situation, Verdict } from "../explain/referee.js" */
import { diceFaces, element, find, findAll, fromTemplate, setText, show } from "../app/dom.js";
import { games } from "../app/phone.js";
import { packFor } from "../app/shell.js";
import { readTypedDice } from "../engine/dice.js";
import { attempt, Refusal, unreadable } from "../engine/errors.js";
import { Rules } from "../engine/rules.js";
import { breakdown } from "../engine/scoring.js";
import { number, plainNumber, plural, quoted, text } from "../engine/wording.js";
import { anySituation, judgeThrow, keyOfTurn, situationIn } from "../explain/referee.js";
import { drawTapped, MAX_DICE, typeDie } from "./dice-keys.js";
import { keepTabsWithForm } from "./referee-tabs.js";

/**
 * Show the phone's own verdict after each tap. The server's, which adds the odds, then replaces it.
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function openReferee(page, signal) {
  /** @type {HTMLFormElement} */
  const form = find("form", page);
  /** @type {HTMLInputElement} */
  const box = find("[data-dice-box]", page);
  const filledHere = page.dataset.filledHere !== undefined;
  // A page that the phone has drawn has no "Whose turn", so it stays on the turn that it opened on.
  const opened = filledHere ? gameOnPhone(page) : null;
  if (opened) askAbout(form, opened);

  /** @param {boolean} isAnswered whether the server has drawn the verdict already */
  function draw(isAnswered) {
    const fields = new FormData(form);
    const situation = knownSituation(form, fields, [gameOnPhone(page), opened]);
    form.toggleAttribute("data-retries", Boolean(situation));
    const [dice, claim] = [box.value.trim(), String(fields.get("claim")).trim()];
    const judged = situation && dice ? attempt(() => judge(situation, dice, claim)) : null;
    const verdict = judged instanceof Refusal ? null : judged;
    const kept = isAnswered
      ? findAll("#verdict", page)[0]?.dataset.kept || null
      : ((verdict?.keep ?? verdict?.keeps[0])?.dice ?? null);
    drawTapped(page, dice, situation?.turn.hand ?? MAX_DICE, kept);
    if (isAnswered) return;
    drawVerdict(page, judged, situation?.inWords ?? "");
    drawKeeps(page, verdict, situation?.turn.rules);
    find("#answer-link", page).replaceChildren();
  }

  page.addEventListener("click", (event) => typeDie(event, box), { signal });
  page.addEventListener("input", () => draw(false), { signal });
  page.addEventListener("htmx:afterSwap", () => draw(true), { signal });
  box.classList.add("active");
  keepTabsWithForm(page, signal);
  draw(!filledHere);
}

/**
 * Return the phone's copy of the page's game, if it has one that is under way.
 * @param {HTMLElement} page
 */
function gameOnPhone(page) {
  const replica = games.get(page.dataset.game ?? "");
  return replica.known && !replica.history.game.over ? replica.history.game : null;
}

/**
 * Make a blank form ask about the turn under way in `game`.
 * @param {HTMLFormElement} form
 * @param {Game} game
 */
function askAbout(form, game) {
  form.append(element("input", [], { type: "hidden", name: "who", value: keyOfTurn(game) ?? "" }));
  const offer = game.turn.withoutWaitingThrow().openOffer;
  if (!offer) return;
  const words = plural(
    "Took high stakes: {n} die, +{bonus}",
    "Took high stakes: {n} dice, +{bonus}",
    offer.dice,
    { bonus: game.rules.scaled(offer.bonus) },
  );
  setText(find("#stakes span", form), words);
  /** @type {HTMLInputElement} */
  const box = find("#took-stakes", form);
  box.value = String(offer.dice);
  show(find("#stakes", form), true);
}

/**
 * Return the situation to judge the throw in, or null if only the server knows it. The phone can
 * judge a throw on its own, or the next throw of a game that it has.
 * @param {HTMLFormElement} form
 * @param {FormData} fields
 * @param {(Game | null)[]} copies of the game, the newest first
 * @returns {Situation | null}
 */
function knownSituation(form, fields, copies) {
  const who = fields.get("who");
  const game = copies.find((copy) => copy && keyOfTurn(copy) === who);
  if (game) return situationIn(game, fields.has("stakes"));
  const pack = packFor(String(fields.get("rules") ?? form.dataset.rules));
  if (!pack || who || fields.has("stakes") || form.querySelector("[data-standing]")) return null;
  return anySituation(new Rules(pack));
}

/**
 * @param {Situation} situation
 * @param {string} dice
 * @param {string} claim
 */
function judge(situation, dice, claim) {
  const claimed = readClaim(claim);
  return judgeThrow(
    situation,
    readTypedDice(dice),
    claimed && claimed * situation.turn.rules.pointScale,
  );
}

/**
 * Fill in templates/referee/verdict.html.
 * @param {HTMLElement} page
 * @param {Verdict | Refusal | null} judged
 * @param {string} standing
 */
function drawVerdict(page, judged, standing) {
  const answer = find("#answer", page);
  if (!judged) return answer.replaceChildren();
  if (judged instanceof Refusal) {
    return answer.replaceChildren(element("p", judged.message, { class: "notice" }));
  }
  const { right, headline, reasons } = judged;
  const shown = fromTemplate("verdict", page);
  if (right !== null) shown.classList.add(right ? "right" : "wrong");
  setText(find("small", shown), standing);
  setText(find("h2", shown), headline);
  shown.append(...reasons.map((reason) => element("p", reason)));
  answer.replaceChildren(shown);
}

/**
 * List the keeps as templates/referee/figures.html does, without the odds that only the server has.
 * @param {HTMLElement} page
 * @param {Verdict | null} verdict
 * @param {Rules | undefined} rules
 */
function drawKeeps(page, verdict, rules) {
  const rows =
    !verdict || !rules
      ? []
      : verdict.keeps.map((keep) =>
          element("li", [
            diceFaces(keep.dice),
            element("b", number(rules.scaled(keep.points))),
            element("small", breakdown(keep, rules)),
          ]),
        );
  const note = verdict
    ? text("The odds show when you’re connected.")
    : text("Tap some dice first.");
  find("#figures", page).replaceChildren(
    element("ul", rows, { class: "list" }),
    element("p", note, { class: "soft" }),
  );
}

/** @param {string} typed */
function readClaim(typed) {
  if (!typed) return null;
  if (["zilch", text("zilch")].includes(typed.toLowerCase())) return 0;
  if (/^\d{1,9}$/.test(plainNumber(typed))) return Number(plainNumber(typed));
  throw unreadable(text("{claim} isn’t a number of points.", { claim: quoted(typed) }));
}
