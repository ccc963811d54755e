// Finds the legal keeps of a throw. A keep is worth its best split into the game's combinations.
/** @import { RulePack, Rules } from "./rules.js" */
import { holds, selections, without } from "./dice.js";
import { listed, number, text } from "./wording.js";

/**
 * @typedef {{dice: string, points: number, name: string}} Combination
 * @typedef {{dice: string, points: number, parts: Combination[], wins: boolean}} Keep
 * @typedef {{dice: number, noScore: number, toxicTwos: boolean, keepAll: boolean}} ScoringOptions
 */

/** @type {Keep} */
const NOTHING = { dice: "", points: 0, parts: [], wins: false };

export class Scoring {
  /**
   * @param {RulePack} pack
   * @param {ScoringOptions} options
   */
  constructor({ combinations, winning }, options) {
    const lowestFirst = [...combinations].sort((a, b) => a[1] - b[1]);
    this.parts = new Map(lowestFirst.map(([dice, points, name]) => [dice, { dice, points, name }]));
    this.winning = winning;
    this.options = options;
    /** @type {Map<string, Keep | undefined>} */
    this.splits = new Map([["", NOTHING]]);
    /** @type {Map<string, Keep[]>} */
    this.found = new Map();
  }

  /**
   * Return the legal keeps of a throw, best first. A zilch has none.
   * @param {string} thrown
   */
  keeps(thrown) {
    const keeps = this.found.get(thrown) ?? this.#findKeeps(thrown);
    this.found.set(thrown, keeps);
    return keeps;
  }

  /**
   * @param {string} thrown
   * @param {string} dice
   */
  keep(thrown, dice) {
    return this.keeps(thrown).find((keep) => keep.dice === dice);
  }

  /**
   * Return the dice that are left when as many as possible are kept.
   * @param {string} thrown
   */
  deadDice(thrown) {
    const [longest] = [...this.keeps(thrown)].sort((a, b) => b.dice.length - a.dice.length);
    return without(thrown, longest?.dice ?? "");
  }

  /** @param {string} thrown */
  isToxic(thrown) {
    return this.options.toxicTwos && thrown.includes("2222");
  }

  /**
   * @param {string} thrown
   * @returns {Keep[]}
   */
  #findKeeps(thrown) {
    if (this.isToxic(thrown)) return [];
    const found = selections(thrown).flatMap((dice) => (dice && this.#bestSplit(dice)) || []);
    const points = this.options.noScore;
    if (!found.length && points && thrown.length === this.options.dice) {
      const part = { dice: thrown, points, name: text("no scoring dice") };
      return [{ dice: thrown, points, parts: [part], wins: false }];
    }
    const isWhole = (/** @type {Keep} */ keep) =>
      !found.some((other) => other !== keep && holds(other.dice, keep.dice));
    const legal = this.options.keepAll ? found.filter(isWhole) : found;
    // As numbers, fewer dice come first, and then the lower faces.
    return legal.sort((a, b) => +b.wins - +a.wins || b.points - a.points || +a.dice - +b.dice);
  }

  /**
   * @param {string} dice
   * @returns {Keep | undefined}
   */
  #bestSplit(dice) {
    if (!this.splits.has(dice)) {
      const wins = this.winning.some((winning) => holds(dice, winning));
      const splits = selections(dice).flatMap((picked) => {
        const part = this.parts.get(picked);
        const rest = part && this.#bestSplit(without(dice, picked));
        if (!part || !rest) return [];
        return { dice, points: part.points + rest.points, parts: [part, ...rest.parts], wins };
      });
      this.splits.set(dice, splits.sort(bySplitMerit)[0]);
    }
    return this.splits.get(dice);
  }
}

/**
 * Rank a split by its points, then by its largest combination, which explains a keep best.
 * @param {Keep} a
 * @param {Keep} b
 */
function bySplitMerit(a, b) {
  const [first, second] = [a.parts[0], b.parts[0]];
  return (
    b.points - a.points || second.dice.length - first.dice.length || second.points - first.points
  );
}

/**
 * @param {Keep} keep
 * @param {Rules} rules
 */
export function breakdown(keep, rules) {
  return keep.parts
    .map(({ name, points }) => `${name} (${number(rules.scaled(points))})`)
    .join(" + ");
}

/**
 * Name a keep's dice as a player would: "three 2s and a 5".
 * @param {Keep} keep
 */
export function keepInWords(keep) {
  return listed(keep.parts.map(({ name }) => name));
}
