// The rules that forbid a bank: those about the turn's points, and those about its last keep.
/** @import { Turn } from "./turn.js" */
import { Refusal } from "./errors.js";
import { plural, text } from "./wording.js";

/**
 * Refuse a bank of these points, whether they were thrown or typed, unless the rules allow it.
 * @param {Turn} turn
 * @param {number} points
 */
export function checkPoints({ rules, name, opened, pitPoints }, points) {
  const { opening, minimumBank } = rules;
  /** @param {number} needed */
  const figures = (needed) => ({
    name,
    needed: rules.scaled(needed),
    points: rules.scaled(points),
  });
  if (!opened && points < opening) {
    const values = figures(opening);
    const reason = text(
      "{name} needs {needed} to get on the board, but has only {points}.",
      values,
    );
    throw new Refusal("below_opening", reason);
  }
  if (points < minimumBank) {
    const values = figures(minimumBank);
    const reason = text("{name} needs {needed} to bank, but has only {points}.", values);
    throw new Refusal("below_minimum", reason);
  }
  if (points < pitPoints) {
    const values = figures(pitPoints);
    const reason = text(
      "{name} needs {needed} to get out of the pit, but has only {points}.",
      values,
    );
    throw new Refusal("in_pit", reason);
  }
  if (!rules.fitsBankStep(points)) {
    const values = { points: rules.scaled(points) };
    const reason =
      rules.pointScale > 1
        ? text("You can only bank whole tens, not {points}.", values)
        : text("You can only bank whole hundreds, not {points}.", values);
    throw new Refusal("bad_step", reason);
  }
}

/**
 * Return the setting that makes the player throw again after the turn's last keep, if any does.
 * @param {Turn} turn
 */
export function whyMustThrow({ rules, throws, hand, hotDice }) {
  if (hotDice && rules.mustRollHotDice) return "must_roll_hot_dice";
  if (rules.confirmSets && /(.)\1\1/.test(throws.at(-1)?.keep?.dice ?? "")) return "confirm_sets";
  return !hotDice && rules.bankDiceLeft && hand > rules.bankDiceLeft ? "bank_dice_left" : null;
}

/**
 * Refuse a bank if the turn's last keep must be followed by a throw.
 * @param {Turn} turn
 */
export function checkDice(turn) {
  const why = whyMustThrow(turn);
  if (why) throw new Refusal("must_roll", inWords(why, turn));
}

/**
 * @param {NonNullable<ReturnType<typeof whyMustThrow>>} why
 * @param {Turn} turn
 */
function inWords(why, { hand: count, rules }) {
  switch (why) {
    case "must_roll_hot_dice":
      return text("Hot dice! Throw all {count} again before you bank.", { count });
    case "confirm_sets":
      return text("After three or more of a kind, you have to throw again before you bank.");
    case "bank_dice_left":
      return plural(
        "You have {count} dice left, so throw again. You can only bank with {n} die left.",
        "You have {count} dice left, so throw again. You can only bank with {n} or fewer.",
        rules.bankDiceLeft,
        { count },
      );
  }
}
