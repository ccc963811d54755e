// Draws the pad and its turn into templates/play/pad.html and turn.html.
/** @import { Position } from "../../engine/position.js" */
/** @import { Keep } from "../../engine/scoring.js" */
/** @import { Pad } from "./pad.js" */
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
import { sorted } from "../../engine/dice.js";
import { Refusal } from "../../engine/errors.js";
import { certainResult, zilchCosts } from "../../engine/prospects.js";
import { breakdown } from "../../engine/scoring.js";
import { number, text } from "../../engine/wording.js";
import { progress, setAside } from "../../explain/board.js";
import { toOthers } from "../../explain/narration.js";

/**
 * The coach's words for the turn as it stands, and what it says of each keep.
 * @typedef {[rank: number, words: string, banks: boolean]} KeepAdvice
 * @typedef {{now: string, keeps: Record<string, KeepAdvice>}} Advice
 */

/**
 * @typedef {object} DrawState
 * @property {boolean} off no key but Undo can be used
 * @property {boolean} paused the keys that enter something are briefly disabled
 * @property {boolean} canUndo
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
    this.points = find("#points", page);
    this.progress = find("#progress", page);
    this.aside = find("#aside", page);
  }

  /**
   * @param {Pad} pad
   * @param {DrawState} state
   */
  draw(pad, { off, paused, canUndo, advice, position }) {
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
    for (const key of keys.chip)
      setEnabled(key, !off && pad.turn.rules.fitsBankStep(Number(key.dataset.points)));
    this.#drawTurn(pad);
    const next = off ? "" : nextKey(pad, bank.loses, advice);
    for (const name of ["zilch", "roll", "bank"])
      keys[name][0].classList.toggle("next", name === next);
    keys.bank[0].classList.toggle("danger", bank.loses);
    setText(keys.mode[0], pad.typing ? text("Dice…") : text("Total…"));
    setText(keys.roll[0], text("Roll {n}", { n: rolling?.hand ?? "" }));
    label(keys.bank[0], bank.words, bank.remark);
    this.#drawZilch(pad, position);
    for (const name of ["roll", "bank", "zilch", "later", "stakes", "skip"]) {
      setEnabled(keys[name][0], ready && pad.offers(name));
    }
    setEnabled(keys.undo[0], !paused && (canUndo || (!off && !pad.isEmpty)));
  }

  /**
   * Draw Zilch. If a first-throw zilch costs more, a Later zilch key takes Roll's place.
   * @param {Pad} pad
   * @param {Position | null} position
   */
  #drawZilch({ risksBlank, isEmpty, turn }, position) {
    const [[zilch], [later], [roll]] = [this.keys.zilch, this.keys.later, this.keys.roll];
    const cost = risksBlank && (position ? zilchCosts(position).blank : turn.blankPenalty);
    setText(zilch.children[0], cost ? ` ${number(-cost)}` : "");
    show(later, risksBlank && isEmpty);
    show(roll, !(risksBlank && isEmpty));
  }

  /** @param {Pad} pad */
  #drawTurn({ turn, points }) {
    setText(this.points, number(points));
    setText(this.progress, progress(turn));
    drawList(this.aside, setAside(turn), ({ dice, points }) =>
      element("li", [dice && diceFaces(dice), points]),
    );
  }

  /**
   * @param {Pad} pad
   * @param {boolean} off
   */
  #drawThrow({ dice, kept, turn }, off) {
    this.keys.thrown.forEach((key, place) => {
      const face = dice[place];
      const isKept = kept.includes(place);
      show(key, place < turn.hand);
      key.toggleAttribute("disabled", off || !face);
      setAttr(key.children[0], "class", face ? `die d${face}${isKept ? "" : " dim"}` : "slot");
      setAttr(key, "aria-label", face ? text("Thrown {n}", { n: face }) : text("Empty"));
      setAttr(key, "aria-pressed", isKept);
    });
  }

  /**
   * @param {Pad} pad
   * @param {Advice | null} advice
   * @param {boolean} off
   */
  #drawKeeps(pad, advice, off) {
    const { keeps, keep } = pad;
    const rank = (/** @type {Keep} */ { dice }) => advice?.keeps[dice]?.[0] ?? -1;
    const best = keeps.filter((one) => rank(one) >= 0).sort((a, b) => rank(b) - rank(a))[0];
    const chips = [...new Set(keeps.map(({ dice }) => dice.length))].map((size) =>
      best?.dice.length === size
        ? best
        : pad.preferred(keeps.filter(({ dice }) => dice.length === size)),
    );
    this.keys.keep.forEach((key, index) => {
      const chip = chips[index];
      show(key, chip !== undefined);
      if (!chip) return;
      const then = whatFollows(pad, chip, chip === best && advice?.keeps[chip.dice][2]);
      const name = `${text("Keep {n}", { n: chip.points })}, ${then}: ${breakdown(chip)}`;
      label(key, number(chip.points), chip === best ? `★${then}` : then);
      setEnabled(key, !off);
      setAttr(key, "data-dice", chip.dice);
      setAttr(key, "aria-pressed", chip === keep);
      setAttr(key, "aria-label", chip === best ? `${name}, ${text("the coach’s pick")}` : name);
    });

    const [stakes] = this.keys.stakes;
    const offer = pad.dice ? null : pad.turn.openOffer;
    show(stakes, offer !== null);
    if (offer) {
      const bonus = text("High stakes: +{n}", { n: offer.bonus });
      label(stakes, bonus, text("roll {n}", { n: offer.dice }));
    }
    const advised = pad.dice ? keep && advice?.keeps[keep.dice]?.[1] : advice?.now;
    setText(this.why, advised ?? explanation(pad));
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
  if (after?.result) return after.result === "over" ? text("over") : text("lands");
  if (banks || after?.mayThrow === false) return text("bank");
  return after ? text("roll {n}", { n: after.hand }) : "";
}

/** @param {Pad} pad */
function explanation({ dice, keep, keeps, turn, wholeThrow, rolling, risksBlank }) {
  if (keep && rolling && !wholeThrow) return text("Tap Roll before you enter the next throw.");
  if (keep) return breakdown(keep);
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
  if (pad.rolling && (!goodBank || advisedToRoll)) return "roll";
  return goodBank ? "bank" : "";
}

/**
 * @param {Pad} pad
 * @param {Position | null} position
 */
function bankKey({ banking, turn }, position) {
  const n = banking?.points ?? "";
  const key = { words: text("Bank {n}", { n }), remark: "", loses: false };
  if (!banking) return key;
  const { outcome, points } = banking;
  if (outcome instanceof Refusal) {
    return { ...key, remark: shortfall(outcome.code, turn.threshold - points) };
  }
  const certain = outcome.wins ? "wins" : position && certainResult(position, outcome);
  if (certain === "wins") key.words = text("Bank {n} and win", { n });
  if (certain && position?.alone) key.words = text("Bank {n} and finish", { n });
  if (certain === "loses") key.words = text("Bank {n} and lose", { n });
  if (certain === "shares") key.remark = text("shares the win");
  const [after, settlement] = position?.settle(outcome) ?? [];
  if (after && settlement?.bumps.length) key.remark = toOthers({ after, settlement });
  const over = outcome.result === "over";
  // A typed total replaces the turn points, but people often mean it to be added.
  const less = points < turn.points;
  if (less) key.remark = text("less than the {n} set aside", { n: turn.points });
  if (over) key.remark = text("{n} over the target", { n: points - (turn.room ?? 0) });
  return { ...key, loses: certain === "loses" || over || less };
}

/**
 * @param {string} code of the refusal
 * @param {number} n
 */
function shortfall(code, n) {
  if (code === "below_opening") return text("{n} more to enter", { n });
  if (code === "below_minimum") return text("{n} more to bank", { n });
  if (code === "bad_step") return text("cannot end in 50");
  return code === "must_roll" ? text("hot dice must be thrown") : "";
}
