// A game's rules. The server checks the settings, and compiles the scoring ones to combinations.
import { tooNew } from "./errors.js";
import { Scoring } from "./scoring.js";

export const STEP = 50;
export const MAX_POINTS = 100_000;

/**
 * Whether each ending is exact, and who throws in its final round.
 * @type {Record<string, [exact: boolean, finalRound?: "opponents" | "later_seats"]>}
 */
const ENDINGS = {
  one_more_turn: [false, "opponents"],
  until_unbeaten: [false, "opponents"],
  finish_round: [false, "later_seats"],
  first_to_target: [false],
  exact: [true],
  exact_one_more_turn: [true, "opponents"],
  exact_finish_round: [true, "later_seats"],
  welfare: [true],
};

/** Settings that reach this engine only as combinations. */
const COMPILED = [
  ...["three_ones", "four_of_a_kind", "five_of_a_kind", "six_of_a_kind", "six_ones", "straight"],
  ...["low_straight", "high_straight", "three_pairs", "four_and_pair", "two_triplets"],
  ...["full_house", "own_scores"],
];

/**
 * What these settings mean where a phone has stored rules that lack them.
 * @type {Partial<Settings>}
 */
const IF_MISSING = {
  point_scale: 1,
  confirm_sets: false,
  bank_dice_left: 0,
  pits: [],
  stakes_need_opening: false,
  final_round_bump: true,
};

/**
 * @typedef {object} Settings
 * @property {number} dice
 * @property {number} point_scale
 * @property {boolean} confirm_sets
 * @property {number} bank_dice_left
 * @property {[start: number, end: number][]} pits
 * @property {boolean} stakes_need_opening
 * @property {boolean} final_round_bump
 * @property {number} no_score
 * @property {boolean} toxic_twos
 * @property {number} opening
 * @property {number} minimum_bank
 * @property {boolean} keep_all
 * @property {number} bank_step
 * @property {number | string} zilch_penalty
 * @property {number} blank_penalty
 * @property {boolean} penalty_before_opening
 * @property {false | string} bump
 * @property {boolean} overshoot_is_zilch
 * @property {number} rounds
 * @property {"first" | "last" | "shared"} ties
 * @property {boolean} negative_totals
 * @property {boolean} must_roll_hot_dice
 * @property {number | string} high_stakes
 * @property {number} target
 * @property {string} ending
 */

/**
 * The rules as scorekeeper/games/rule_packs.py sends them.
 * @typedef {object} RulePack
 * @property {string} code
 * @property {Settings} settings
 * @property {[dice: string, points: number, name: string][]} combinations
 * @property {string[]} winning dice that win at once
 * @property {string} title
 * @property {string} [name] what they were saved as, which is then their title in that game
 * @property {string} summary
 * @property {string} rulebook as markup
 */

export class Rules {
  /** @param {RulePack} pack */
  constructor(pack) {
    const settings = { ...IF_MISSING, ...pack.settings };
    const unread = new Set(Object.keys(settings));
    /** @type {<K extends keyof Settings>(name: K) => Settings[K]} */
    const read = (name) => {
      unread.delete(name);
      return settings[name];
    };
    this.dice = read("dice");
    this.pointScale = read("point_scale");
    this.confirmSets = read("confirm_sets");
    this.bankDiceLeft = read("bank_dice_left");
    this.pits = read("pits");
    this.stakesNeedOpening = read("stakes_need_opening");
    this.finalRoundBump = read("final_round_bump");
    this.opening = read("opening");
    this.minimumBank = read("minimum_bank");
    this.bankStep = read("bank_step");
    this.zilchPenalty = read("zilch_penalty");
    this.blankPenalty = read("blank_penalty");
    this.penaltyBeforeOpening = read("penalty_before_opening");
    this.negativeTotals = read("negative_totals");
    this.mustRollHotDice = read("must_roll_hot_dice");
    this.highStakes = read("high_stakes");
    this.bump = read("bump");
    this.target = read("target");
    this.ending = read("ending");
    this.overshootIsZilch = read("overshoot_is_zilch");
    this.rounds = read("rounds");
    this.ties = read("ties");
    this.scoring = new Scoring(pack, {
      dice: this.dice,
      noScore: read("no_score"),
      toxicTwos: read("toxic_twos"),
      keepAll: read("keep_all"),
    });
    // Refuse a setting that this engine does not read, since ignoring it would score wrongly.
    const unknown = [...unread].find((setting) => !COMPILED.includes(setting));
    if (unknown) throw tooNew(unknown);
    if (!ENDINGS[this.ending]) throw tooNew(this.ending);

    const [exact, finalRound] = ENDINGS[this.ending];
    this.pack = pack;
    this.exact = exact && !this.rounds;
    this.finalRound = finalRound;
    this.cancelsBanks = [this.zilchPenalty, this.bump].includes("last_bank");
  }

  /**
   * Return points as the table sees and types them. The engine's own are all full-size.
   * @param {number} points
   */
  scaled(points) {
    return points / this.pointScale;
  }

  /** How points go at this table, for a message: "50, 100, 150…" or "5, 10, 15…". */
  get firstSteps() {
    return `${[1, 2, 3].map((count) => this.scaled(count * STEP)).join(", ")}…`;
  }

  /**
   * Return the points from `total` up to the end of the pit that it is in, or else 0.
   * @param {number} total
   */
  pitPoints(total) {
    const pit = this.pits.find(([start, end]) => start <= total && total < end);
    return pit ? pit[1] - total : 0;
  }

  /**
   * Return the points from `total` up to the target if it is exact, and otherwise null.
   * @param {number} total
   */
  room(total) {
    return this.exact ? this.target - total : null;
  }

  /**
   * Return whether `total` has reached a target that ends the game.
   * @param {number} total
   */
  reached(total) {
    return total >= this.target && !this.rounds;
  }

  /** @param {number} points */
  fitsBankStep(points) {
    return points % this.bankStep === 0;
  }

  /**
   * Return how many dice are thrown next: all of them again after hot dice.
   * @param {number} hand
   * @param {number} kept
   */
  handAfter(hand, kept) {
    return hand - kept || this.dice;
  }
}

/** @param {number} value */
export function isPoints(value) {
  return value >= 0 && value <= MAX_POINTS && value % STEP === 0;
}

/**
 * @param {Settings} one
 * @param {Settings} other
 */
export function sameSettings(one, other) {
  const names = /** @type {(keyof Settings)[]} */ (Object.keys({ ...one, ...other }));
  return names.every(
    (name) =>
      JSON.stringify(one[name] ?? IF_MISSING[name]) ===
      JSON.stringify(other[name] ?? IF_MISSING[name]),
  );
}
