// One turn, step by step. With banking.js, it alone decides whether a player may throw or bank. The
// pad asks `mayThrow`, `mayBank` and `accepts` instead of repeating the rules.
/** @import { Step } from "./notation.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Keep } from "./scoring.js" */
import { checkDice, checkPoints } from "./banking.js";
import { holds, sorted } from "./dice.js";
import { attempt, Refusal } from "./errors.js";
import { BANK, ZILCH } from "./notation.js";
import { isPoints, MAX_POINTS, STEP } from "./rules.js";
import { facesInWords, plural, spaced, text } from "./wording.js";

const MAX_THROWS = 200;
/** The kinds of step that record a throw. */
const THROW_STEPS = ["keep", "throw", "zilch", "later_zilch"];

/**
 * @typedef {"bank" | "zilch" | "skip" | "over"} Result
 * @typedef {{dice: number, bonus: number}} Offer high stakes
 * @typedef {{hand: number, dice: string, keep: Keep | null, bonus: number, points: number}} Throw
 */

/**
 * @typedef {object} Thrower
 * @property {string} name
 * @property {boolean} opened
 * @property {number | null} room the points up to an exact target
 * @property {Offer | null} offer
 * @property {number} [pitPoints] the points up to the end of the pit that the thrower is in
 */

export class Turn {
  /** @type {Step[]} */
  steps = [];
  /** @type {Throw[]} */
  throws = [];
  points = 0;
  /** A high-stakes bonus, which the next keep earns. */
  bonus = 0;
  /** A scoring throw whose keep is not yet entered. */
  waiting = "";
  /** @type {Result | null} */
  result = null;
  wins = false;

  /**
   * @param {Rules} rules
   * @param {Thrower} thrower
   */
  constructor(rules, { name, opened, room, offer, pitPoints = 0 }) {
    this.rules = rules;
    this.name = name;
    this.hand = rules.dice;
    this.opened = opened;
    this.room = room;
    this.offer = offer;
    this.pitPoints = pitPoints;
  }

  get mayThrow() {
    return this.accepts([ZILCH]); // a zilch stands for any throw, as it names no dice
  }

  get mayBank() {
    return this.accepts([BANK]);
  }

  get hotDice() {
    return this.throws.length > 0 && this.hand === this.rules.dice && !this.result;
  }

  /** The dice that lie aside: those kept since all were last in hand. */
  get keptDice() {
    const { throws, hand, rules } = this;
    const first = Math.max(throws.map((one) => one.hand).lastIndexOf(rules.dice), 0);
    const since = hand === rules.dice ? [] : throws.slice(first);
    return sorted(since.map(({ keep }) => keep?.dice ?? "").join(""));
  }

  /** The fewest turn points that may be banked. */
  get threshold() {
    return Math.max(this.rules.minimumBank, this.opened ? 0 : this.rules.opening, this.pitPoints);
  }

  /**
   * Return the smallest legal bank of at least `points`.
   * @param {number} points
   */
  smallestBank(points) {
    const { bankStep } = this.rules;
    return Math.ceil(Math.max(points, this.threshold, STEP) / bankStep) * bankStep;
  }

  get paysPenalties() {
    return this.opened || this.rules.penaltyBeforeOpening;
  }

  get blankPenalty() {
    return this.paysPenalties ? this.rules.blankPenalty : 0;
  }

  /** Whether it ended in a zilch on its first throw, of all the dice. */
  get isBlank() {
    return this.result === "zilch" && ["throw", "zilch"].includes(this.steps[0].kind);
  }

  /** The high-stakes offer, while it can still be taken. */
  get openOffer() {
    return this.steps.length ? null : this.offer;
  }

  get typed() {
    return this.steps.at(-1)?.kind === "total";
  }

  /** @param {Step[]} steps */
  accepts(steps) {
    return !(attempt(() => this.playAll(steps)) instanceof Refusal);
  }

  /**
   * @param {Step[]} steps
   * @returns {Turn}
   */
  playAll(steps) {
    return steps.reduce((/** @type {Turn} */ turn, step) => turn.play(step), this);
  }

  /**
   * @param {Step} step
   * @returns {Turn}
   */
  play(step) {
    this.#checkOrder(step);
    if (THROW_STEPS.includes(step.kind)) this.#checkThrow(step);
    return this.with({ ...this.#changes(step), steps: [...this.steps, step] });
  }

  /** @returns {Turn} */
  withoutWaitingThrow() {
    return this.waiting ? this.with({ steps: this.steps.slice(0, -1), waiting: "" }) : this;
  }

  /**
   * Pick the keep to take when the player has named none: one that wins or lands on an exact
   * target, or else the highest that does not go over it.
   * @param {Keep[]} keeps the highest first
   * @returns {Keep | undefined}
   */
  preferredKeep(keeps) {
    return (
      keeps.find((keep) => this.#resultOf(keep) === "bank") ??
      keeps.find((keep) => !this.#resultOf(keep)) ??
      keeps[0]
    );
  }

  /** @param {Partial<Turn>} changes */
  with(changes) {
    return Object.assign(new Turn(this.rules, this), this, changes);
  }

  /**
   * @param {Step} step
   * @returns {Partial<Turn>}
   */
  #changes({ kind, thrown, keep, points }) {
    switch (kind) {
      case "keep":
        return this.#keep(thrown, keep);
      case "throw":
        this.#checkCount(thrown, true);
        return this.rules.scoring.keeps(thrown).length ? { waiting: thrown } : this.#zilch(thrown);
      case "zilch":
      case "later_zilch":
        return this.#zilch("");
      case "bank":
        this.#checkBank();
        return { result: "bank" };
      case "total":
        return this.#total(points);
      case "skip":
        return { result: "skip" };
      case "stakes":
        if (!this.offer) throw new Refusal("no_stakes", this.#whyNoStakes());
        return { hand: this.offer.dice, bonus: this.offer.bonus };
    }
  }

  #whyNoStakes() {
    return this.rules.highStakes && this.rules.stakesNeedOpening && !this.opened
      ? text("You can’t take high stakes until you’re on the board.")
      : text("There are no dice to take over for high stakes.");
  }

  /**
   * @param {string} thrown
   * @param {string} dice
   * @returns {Partial<Turn>}
   */
  #keep(thrown, dice) {
    const keep = this.#legalKeep(thrown, dice);
    const points = this.points + this.bonus + keep.points;
    const result = this.#resultOf(keep);
    return {
      throws: [...this.throws, { hand: this.hand, dice: thrown, keep, bonus: this.bonus, points }],
      hand: this.rules.handAfter(this.hand, dice.length),
      points,
      bonus: 0,
      result,
      wins: keep.wins || this.#winsByLanding(result),
    };
  }

  /**
   * @param {string} thrown
   * @returns {Partial<Turn>}
   */
  #zilch(thrown) {
    const last = { hand: this.hand, dice: thrown, keep: null, bonus: 0, points: 0 };
    return { throws: [...this.throws, last], result: "zilch" };
  }

  /**
   * @param {number} points
   * @returns {Partial<Turn>}
   */
  #total(points) {
    if (!points || !isPoints(points)) throw badTotal(this.rules, points);
    const result = this.#resultAtTarget(points);
    if (!result) checkPoints(this, points);
    return { points, result: result ?? "bank", wins: this.#winsByLanding(result) };
  }

  /** @param {Result | null} result */
  #winsByLanding(result) {
    return result === "bank" && !this.rules.finalRound;
  }

  /** @param {Keep} keep */
  #resultOf(keep) {
    return keep.wins ? "bank" : this.#resultAtTarget(this.points + this.bonus + keep.points);
  }

  /** @param {number} points */
  #resultAtTarget(points) {
    if (this.room === null || points < this.room) return null;
    return points === this.room ? "bank" : "over";
  }

  /** @param {Step} step */
  #checkOrder(step) {
    if (this.result) throw new Refusal("turn_over", text("That turn is already over."));
    if (this.waiting) {
      const dice = spaced(this.waiting);
      const reason = text("{dice} scores. Choose which dice to keep.", { dice });
      throw new Refusal("keep_required", reason);
    }
    if (this.steps.length && (step.kind === "skip" || step.kind === "stakes")) {
      const reason = text("You can only skip or take high stakes before your first throw.");
      throw new Refusal("turn_started", reason);
    }
  }

  /**
   * Every rule about whether the player may throw belongs here.
   * @param {Step} step
   */
  #checkThrow(step) {
    // This limits only what is recorded: the player may throw on, and enter a zilch or a total.
    if (this.throws.length >= MAX_THROWS && step.kind === "keep") {
      const most = MAX_THROWS;
      const reason = text("A turn can have up to {most} throws. Type its points instead.", {
        most,
      });
      throw new Refusal("too_long", reason);
    }
  }

  /**
   * @param {string} dice
   * @param {boolean} wholeThrow
   */
  #checkCount({ length }, wholeThrow) {
    if (length > this.hand || (wholeThrow && length < this.hand)) {
      const reason = plural(
        "There is {n} die to throw, not {count}.",
        "There are {n} dice to throw, not {count}.",
        this.hand,
        { count: length },
      );
      throw new Refusal("wrong_dice_count", reason);
    }
  }

  /**
   * @param {string} thrown
   * @param {string} dice
   */
  #legalKeep(thrown, dice) {
    this.#checkCount(thrown || dice, thrown !== "");
    if (thrown && !holds(thrown, dice)) {
      const reason = text("You can’t keep {dice}: the throw was {throw}.", {
        dice: spaced(dice.slice(0, 12)),
        throw: spaced(thrown),
      });
      throw new Refusal("not_in_throw", reason);
    }
    const keep = this.rules.scoring.keep(thrown || dice, dice);
    if (!keep) throw whyNoKeep(this.rules, thrown || dice, dice);
    return keep;
  }

  #checkBank() {
    if (!this.throws.length) {
      throw new Refusal("keep_required", text("Keep some dice that score before you bank."));
    }
    checkPoints(this, this.points);
    checkDice(this);
  }
}

/**
 * @param {Rules} rules
 * @param {number} points
 */
function badTotal(rules, points) {
  const values = {
    points: rules.scaled(points),
    steps: rules.firstSteps,
    most: rules.scaled(MAX_POINTS),
  };
  return new Refusal(
    "bad_total",
    text("A turn can’t score {points}. Use {steps} up to {most}.", values),
  );
}

/**
 * @param {Rules} rules
 * @param {string} thrown
 * @param {string} dice
 */
function whyNoKeep({ scoring }, thrown, dice) {
  const whole = scoring.keeps(thrown).find((keep) => holds(keep.dice, dice));
  const dead = scoring.deadDice(dice);
  if (whole && !dead) {
    const reason = text("You have to keep every die that scores: {dice}.", {
      dice: spaced(whole.dice),
    });
    return new Refusal("must_keep_all", reason);
  }
  const reason = scoring.isToxic(thrown)
    ? text("Four or more 2s in one throw are a zilch in this game.")
    : plural(
        "The {dice} doesn’t score, so you can’t keep it.",
        "The {dice} don’t score, so you can’t keep them.",
        dead.length,
        { dice: facesInWords(dead) },
      );
  return new Refusal("not_scoring", reason);
}
