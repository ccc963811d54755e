// A table's rules. The server checks the settings, and compiles those that score to combinations.
import { tooNew } from "./errors.js";
import { Scoring } from "./scoring.js";

export const STEP = 50;
export const MOST_POINTS = 100_000;
export const ENDINGS = ["one_more_turn", "finish_round", "first_to_target", "exact", "welfare"];

/** Settings that reach this engine only as combinations. */
const COMPILED = [
  ...["three_ones", "four_of_a_kind", "five_of_a_kind", "six_of_a_kind", "straight"],
  ...["low_straight", "high_straight", "three_pairs", "four_and_pair", "two_triplets"],
  "full_house",
];

/**
 * @typedef {object} Settings
 * @property {number} dice
 * @property {number | string} six_ones
 * @property {number} no_score
 * @property {boolean} toxic_twos
 * @property {number} opening
 * @property {number} minimum_bank
 * @property {number} zilch_penalty
 * @property {boolean} negative_totals
 * @property {boolean} must_roll_hot_dice
 * @property {number | string} high_stakes
 * @property {number} target
 * @property {string} ending
 */

/**
 * From games/rule_packs.py.
 * @typedef {object} RulePack
 * @property {string} code
 * @property {Settings} settings
 * @property {[dice: string, points: number, name: string][]} combinations
 * @property {string} title
 * @property {string} summary
 * @property {string} rulebook as markup
 */

export class Rules {
  /** @param {RulePack} pack */
  constructor(pack) {
    const { dice, six_ones, no_score, toxic_twos, opening, minimum_bank, ...more } = pack.settings;
    const { zilch_penalty, negative_totals, must_roll_hot_dice, high_stakes, ...rest } = more;
    const { target, ending, ...others } = rest;
    // To play on without a rule would be to score wrongly.
    const unknown = Object.keys(others).find((setting) => !COMPILED.includes(setting));
    if (unknown) throw tooNew(unknown);
    if (!ENDINGS.includes(ending)) throw tooNew(ending);

    this.pack = pack;
    this.dice = dice;
    this.opening = opening;
    this.minimumBank = minimum_bank;
    this.zilchPenalty = zilch_penalty;
    this.negativeTotals = negative_totals;
    this.mustRollHotDice = must_roll_hot_dice;
    this.highStakes = high_stakes;
    this.target = target;
    this.ending = ending;
    this.exact = ending === "exact" || ending === "welfare";
    this.scoring = new Scoring(pack.combinations, {
      dice,
      sixOnesWin: six_ones === "win",
      noScore: no_score,
      toxicTwos: toxic_twos,
    });
  }

  /**
   * The dice to throw next: all of them again after hot dice.
   * @param {number} hand
   * @param {number} kept
   */
  handAfter(hand, kept) {
    return hand - kept || this.dice;
  }
}

/** @param {number} value */
export function isPoints(value) {
  return value >= 0 && value <= MOST_POINTS && value % STEP === 0;
}

/**
 * @param {Settings} one
 * @param {Settings} other
 */
export function sameSettings(one, other) {
  const names = /** @type {(keyof Settings)[]} */ (Object.keys({ ...one, ...other }));
  return names.every((name) => one[name] === other[name]);
}
