// Draws the pad and its turn into templates/play/pad.html and turn.html.
/** @import { Position } from "../../engine/position.js" */
/** @import { Keep } from "../../engine/scoring.js" */
/** @import { Answer, Pad } from "./pad.js" */
import {
  diceFaces,
  drawList,
  element,
  find,
  findAll,
  setAttr,
  setEnabled,
  setText,
  show,
} from "../../app/dom.js";
import { whyMustThrow } from "../../engine/banking.js";
import { sorted } from "../../engine/dice.js";
import { attempt, Refusal } from "../../engine/errors.js";
import { step } from "../../engine/notation.js";
import { certainResult, zilchCosts } from "../../engine/prospects.js";
import { STEP } from "../../engine/rules.js";
import { breakdown } from "../../engine/scoring.js";
import { number, plural, signed, text } from "../../engine/wording.js";
import { progress, setAside } from "../../explain/board.js";
import { toOthers } from "../../explain/narration.js";
import { shortcutsFor } from "./readings.js";

/** How many dice fit on the keep buttons at their full size. */
const MAX_LARGE_DICE = 11;

/**
 * The coach's words for the turn as it stands, and what it says of each keep. The figures behind
 * the words are shown after a tap.
 * @typedef {[rank: number, words: string, banks: boolean, figures: string]} KeepAdvice
 * @typedef {{now: string, figures?: string, keeps: Record<string, KeepAdvice>}} Advice
 */

/**
 * @typedef {object} DrawState
 * @property {boolean} off no key but Undo can be used
 * @property {boolean} paused the keys that enter something are briefly disabled
 * @property {boolean} canUndo
 * @property {boolean} isAsked a question above the pad is the obvious next tap
 * @property {Advice | null} advice
 * @property {Position | null} position where a bank would lead to, if that is known
 */

export class PadView {
  /** @param {HTMLElement} page holds the pad, and any of its keys that lie elsewhere */
  constructor(page) {
    /** @type {Record<string, HTMLElement[]>} */
    this.keys = {};
    for (const key of findAll("[data-key]", page))
      (this.keys[key.dataset.key ?? ""] ??= []).push(key);
    this.page = page;
    this.why = find("#why", page);
    this.whyWords = find("span", this.why);
    this.tip = find("button", this.why);
    this.tip.onclick = () =>
      setAttr(this.tip, "aria-expanded", this.tip.getAttribute("aria-expanded") !== "true");
    this.points = find("#points", page);
    this.sum = find("#sum", page);
    this.progress = find("#progress", page);
    this.aside = find("#aside", page);
  }

  /**
   * @param {Pad} pad
   * @param {DrawState} state
   */
  draw(pad, { off, paused, canUndo, isAsked, advice, position }) {
    const { keys } = this;
    const ready = !off && !paused;
    const { diceAllowed, rolling } = pad;
    const bank = bankKey(pad, position);
    const offer = pad.dice ? null : pad.turn.openOffer;
    setAttr(this.page, "data-deck", pad.typing ? "total" : offer ? "stakes" : "dice");
    this.#drawThrow(pad, off);
    this.#drawKeeps(pad, advice, off);
    for (const key of keys.dice)
      setEnabled(key, !off && (key.dataset.dice ?? "").length <= diceAllowed);
    for (const key of [...keys.digit, ...keys.erase]) setEnabled(key, !off);
    if (pad.typing) this.#drawShortcuts(pad, off);
    this.#drawTurn(pad);
    const next = off || isAsked ? "" : nextKey(pad, bank.loses, advice);
    for (const name of ["zilch", "roll", "bank"])
      keys[name][0].classList.toggle("next", name === next);
    keys.bank[0].classList.toggle("danger", bank.loses);
    keys.mode.forEach((key, at) => setAttr(key, "aria-pressed", pad.typing === (at === 1)));
    const toThrow = rolling && plural("{n} die", "{n} dice", rolling.hand);
    setAttr(keys.roll[0], "aria-label", [text("Next throw"), toThrow].filter(Boolean).join(" · "));
    label(keys.roll[0], text("Next throw"), toThrow ?? "");
    label(keys.bank[0], bank.words, bank.remark);
    this.#drawZilch(pad, position);
    this.#drawAnswers(pad, ready);
    for (const name of ["roll", "bank", "zilch", "later", "stakes", "skip"]) {
      for (const key of keys[name] ?? []) setEnabled(key, ready && pad.offers(name));
    }
    setEnabled(keys.undo[0], !paused && (canUndo || (!off && !pad.isEmpty)));
  }

  /**
   * Put the answers to the pad's question in the place of Next throw and Bank.
   * @param {Pad} pad
   * @param {boolean} ready
   */
  #drawAnswers(pad, ready) {
    const { answers } = pad;
    show(this.keys.bank[0], !answers.length);
    setAttr(this.page, "data-asking", answers.length ? String(answers.length) : null);
    this.keys.answer.forEach((key, index) => {
      const answer = answers.at(index);
      show(key, answer !== undefined);
      if (!answer) return;
      label(key, ...wordsFor(answer, pad));
      setAttr(key, "data-answer", answer.kind);
      setEnabled(key, ready);
    });
  }

  /**
   * @param {Pad} pad
   * @param {boolean} off
   */
  #drawShortcuts({ turn, standing }, off) {
    const typesTotals = standing.types === "totals";
    const [{ parentElement: totalsNote }] = this.keys.points_again;
    if (totalsNote) show(totalsNote, typesTotals);
    const shortcuts = typesTotals ? [] : shortcutsFor(turn).map((one) => turn.rules.scaled(one));
    this.keys.chip.forEach((key, index) => {
      const points = shortcuts.at(index);
      show(key, points !== undefined);
      setText(key, points ? number(points) : "");
      setAttr(key, "data-points", String(points ?? ""));
      setEnabled(key, !off);
    });
  }

  /**
   * Draw Zilch. If a first-throw zilch costs more, a Later zilch key takes Next throw's place.
   * @param {Pad} pad
   * @param {Position | null} position
   */
  #drawZilch({ risksBlank, isEmpty, turn, answers }, position) {
    const [[zilch], [later], [roll]] = [this.keys.zilch, this.keys.later, this.keys.roll];
    const cost = risksBlank && (position ? zilchCosts(position).blank : turn.blankPenalty);
    setText(zilch.children[0], cost ? ` ${number(-turn.rules.scaled(cost))}` : "");
    show(later, risksBlank && isEmpty);
    show(roll, !(risksBlank && isEmpty) && !answers.length);
  }

  /** @param {Pad} pad */
  #drawTurn({ turn, points, answers, standing: { total }, total: typed }) {
    const isOpen = answers.length > 0 || points < 0;
    const shown = (/** @type {number} */ one) => number(turn.rules.scaled(one));
    const lost = turn.result !== null && turn.result !== "bank";
    setText(this.points, isOpen ? (typed ? number(Number(typed)) : "?") : shown(lost ? 0 : points));
    const fits =
      total !== null && !isOpen && !lost && points > 0 && points <= (turn.room ?? points);
    setText(
      this.sum,
      fits && total !== 0 ? `${shown(total)} + ${shown(points)} = ${shown(total + points)}` : "",
    );
    setText(this.progress, progress(turn));
    drawList(this.aside, setAside(turn), ({ dice, points }) =>
      element("li", dice ? [diceFaces(dice), element("span", points)] : [points]),
    );
  }

  /**
   * @param {Pad} pad
   * @param {boolean} off
   */
  #drawThrow({ dice, kept, turn, draft, answers }, off) {
    this.keys.thrown.forEach((key, place) => {
      const face = dice[place];
      const isKept = answers.length > 0 || kept.includes(place);
      show(key, place < turn.hand);
      key.toggleAttribute("disabled", off || !face);
      setAttr(key.children[0], "class", face ? `die d${face}${isKept ? "" : " dim"}` : "slot");
      setAttr(key, "aria-label", face ? text("Thrown {n}", { n: face }) : text("Empty"));
      setAttr(key, "aria-pressed", Boolean(face) && isKept);
      setAttr(key, "data-after-pause", face && draft.pauses.includes(place) ? "" : null);
    });
  }

  /**
   * @param {Pad} pad
   * @param {Advice | null} advice
   * @param {boolean} off
   */
  #drawKeeps(pad, advice, off) {
    const { keep } = pad;
    const { rules } = pad.turn;
    const keeps = pad.answers.length ? [] : pad.keeps;
    const rank = (/** @type {Keep} */ { dice }) => advice?.keeps[dice]?.[0] ?? -1;
    const best = keeps.filter((one) => rank(one) >= 0).sort((a, b) => rank(b) - rank(a))[0];
    const chips = [...new Set(keeps.map(({ dice }) => dice.length))].map((size) =>
      best?.dice.length === size
        ? best
        : pad.preferred(keeps.filter(({ dice }) => dice.length === size)),
    );
    const diceShown = chips.reduce((sum, chip) => sum + (chip?.dice.length ?? 0), 0);
    setAttr(this.page, "data-small-keeps", diceShown > MAX_LARGE_DICE ? "" : null);
    this.keys.keep.forEach((key, index) => {
      const chip = chips[index];
      show(key, chip !== undefined);
      if (!chip) return;
      const then = whatFollows(pad, chip, chip === best && advice?.keeps[chip.dice][2]);
      const points = text("Keep {n}", { n: rules.scaled(chip.points) });
      const name = `${[points, then].filter(Boolean).join(", ")}: ${breakdown(chip, rules)}`;
      const [faces, ...words] = key.children;
      drawList(faces, [...chip.dice], (face) => element("i", [], { class: `die d${face}` }));
      setText(words[0], number(rules.scaled(chip.points)));
      setText(words[1], `${chip === best ? "★" : ""}${then}`);
      setEnabled(key, !off);
      setAttr(key, "data-dice", chip.dice);
      setAttr(key, "aria-pressed", chip === keep);
      setAttr(key, "aria-label", chip === best ? `${name}, ${text("the coach’s pick")}` : name);
    });

    const offer = pad.dice ? null : pad.turn.openOffer;
    for (const stakes of this.keys.stakes) {
      show(stakes, offer !== null);
      if (!offer) continue;
      const bonus = text("High stakes: +{n}", { n: rules.scaled(offer.bonus) });
      label(stakes, bonus, plural("{n} die", "{n} dice", offer.dice));
    }
    if (pad.answers.length) advice = null;
    const forKeep = keep && advice?.keeps[keep.dice];
    const [advised, figures] = pad.dice
      ? [forKeep?.[1], forKeep?.[3]]
      : [advice?.now, advice?.figures];
    setText(this.whyWords, figures ? "" : (advised ?? explanation(pad)));
    show(this.whyWords, !figures);
    show(this.tip, Boolean(figures));
    label(this.tip, figures ? (advised ?? "") : "", figures ?? "");
    this.why.classList.toggle("advice", Boolean(advised));
  }
}

/**
 * @param {HTMLElement} key
 * @param {string} main
 * @param {string} small
 */
function label(key, main, small) {
  setText(key.children[0], main);
  setText(key.children[1], small && ` ${small}`);
}

/**
 * @param {Pad} pad
 * @param {Keep} keep
 * @param {boolean} [banks] whether that is the coach's advice
 */
function whatFollows(pad, keep, banks) {
  const after = pad.after(keep);
  if (after?.wins) return text("wins");
  if (after?.result) return after.result === "over" ? text("over") : text("exact");
  return banks || after?.mayThrow === false ? text("bank") : "";
}

/**
 * @param {Answer} answer
 * @param {Pad} pad
 * @returns {[what: string, figure: string]}
 */
function wordsFor(answer, { turn, total }) {
  const banked = attempt(() => turn.play(step("total", { points: answer.points })));
  const [points, soFar] = [
    turn.rules.scaled(answer.points),
    turn.rules.scaled(turn.points + turn.bonus),
  ];
  const over = !(banked instanceof Refusal) && banked.result === "over" ? ` · ${text("over")}` : "";
  switch (answer.kind) {
    case "one":
      return [text("One throw:"), points ? number(points) : text("zilch")];
    case "separate":
      return [text("Separate throws:"), number(points)];
    case "turn":
      return [text("This turn:"), number(points) + over];
    case "added":
      return [text("On top of {n}:", { n: soFar }), number(points) + over];
    case "total":
      return [text("New total:"), `${number(Number(total))} (${signed(points)})${over}`];
  }
}

/** @param {Pad} pad */
function explanation({ dice, keep, keeps, turn, wholeThrow, risksBlank, answers }) {
  if (answers.length) return text("Did these dice come in one throw?");
  if (keep) return breakdown(keep, turn.rules);
  if (turn.result) return text("Tap Confirm, or Undo to change it.");
  if (!dice && turn.hotDice) return text("Hot dice: throw all {n}", { n: turn.hand });
  if (!dice && risksBlank) return text("Got past the first throw? Then tap Later zilch.");
  if (!dice) return text("Tap the whole throw, or only the dice you keep.");
  if (keeps.length) return text("Tap the dice to keep.");
  if (turn.rules.scoring.isToxic(sorted(dice))) {
    return text("Four or more 2s in one throw are a zilch in this game.");
  }
  if (!wholeThrow) return text("Nothing scores so far.");
  return text("Nothing scores. Tap Zilch, or ⌫ if a die is wrong.");
}

/**
 * Pick the key to highlight as the obvious next tap, or none if that is a die.
 * @param {Pad} pad
 * @param {boolean} bankLoses
 * @param {Advice | null} advice
 */
function nextKey(pad, bankLoses, advice) {
  if (pad.isZilch) return "zilch";
  if (pad.isEmpty) return "";
  const advisedToRoll = advice?.keeps[pad.keep?.dice ?? ""]?.[2] === false;
  const goodBank = pad.offers("bank") && !bankLoses;
  // A table camera sees the next throw without a tap.
  if (pad.rolling && (!goodBank || advisedToRoll)) return pad.isFromTableCamera ? "" : "roll";
  return goodBank ? "bank" : "";
}

/**
 * @param {Pad} pad
 * @param {Position | null} position
 */
function bankKey(pad, position) {
  const { banking, turn, standing } = pad;
  const { rules } = turn;
  const key = { words: text("Bank"), remark: "", loses: false };
  if (!banking) return key;
  const { outcome, points } = banking;
  if (points <= 0) {
    const total = text("type more than {n}", { n: rules.scaled(standing.total ?? 0) });
    return { ...key, remark: total };
  }
  const n = rules.scaled(points);
  key.words = text("Bank {n}", { n });
  if (outcome instanceof Refusal) {
    return { ...key, remark: whyNoBank(outcome.code, pad) };
  }
  const certain = outcome.wins ? "wins" : position && certainResult(position, outcome);
  if (certain === "wins") key.words = text("Bank {n} and win", { n });
  if (certain && position?.alone) key.words = text("Bank {n} and finish", { n });
  if (certain === "loses") key.words = text("Bank {n} and lose", { n });
  if (certain === "shares") key.remark = text("shares the win");
  const [after, settlement] = position?.settle(outcome) ?? [];
  if (after && settlement?.bumps.length) key.remark = toOthers({ after, settlement });
  const over = outcome.result === "over";
  if (over)
    key.remark = text("{n} over the target", { n: rules.scaled(points - (turn.room ?? 0)) });
  return { ...key, loses: certain === "loses" || over };
}

/**
 * Say in a few words why the engine refuses the bank.
 * @param {string} code of the refusal
 * @param {Pad} pad
 */
function whyNoBank(code, pad) {
  const { turn, keep, points } = pad;
  const n = turn.rules.scaled(turn.threshold - points);
  if (code === "below_opening") return text("{n} more to get on the board", { n });
  if (code === "below_minimum" || code === "in_pit") {
    return turn.pitPoints > turn.rules.minimumBank
      ? text("{n} more to leave the pit", { n })
      : text("{n} more to bank", { n });
  }
  if (code === "bad_step") return text("can’t end in {step}", { step: turn.rules.scaled(STEP) });
  if (code !== "must_roll") return "";
  const why = whyMustThrow((keep && pad.after(keep)) ?? turn);
  if (why === "confirm_sets") return text("three alike: throw again");
  if (why !== "bank_dice_left") return text("you must throw again");
  return plural(
    "only with {n} die left",
    "only with {n} dice left, or fewer",
    turn.rules.bankDiceLeft,
  );
}
