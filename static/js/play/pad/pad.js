// The pad as a value: the dice or the total tapped so far, and what each key would enter.
/** @import { Step } from "../../engine/notation.js" */
/** @import { Keep } from "../../engine/scoring.js" */
/** @import { Turn } from "../../engine/turn.js" */
/** @import { Meaning, Standing, Throws } from "./readings.js" */
import { count, FACES, sorted } from "../../engine/dice.js";
import { attempt, Refusal } from "../../engine/errors.js";
import { BANK, LATER_ZILCH, SKIP, STAKES, step, ZILCH } from "../../engine/notation.js";
import { asSeparateThrows, meaningsOf } from "./readings.js";

const MAX_TOTAL_DIGITS = 6;
/** Dice that are tapped further apart than this may be from different throws. */
const PAUSE_MS = 2000;
/** Refusals of what was typed, not of the play. Bank stays enabled, so that a tap explains them. */
const EXPLAINED_ON_TAP = ["bad_total", "too_long"];

/**
 * @typedef {object} Draft what is tapped but not yet entered
 * @property {string} dice in the order tapped
 * @property {number[]} pauses the places of the dice that were tapped after a pause
 * @property {number} tappedAt when the last die was tapped, or 0 if they were read from a picture
 * @property {string | null} chosen the dice of a keep that was picked by hand
 * @property {number[]} picked the places in `dice` to show as kept, where equal faces leave a choice
 * @property {string} total as typed, in the table's points
 * @property {boolean} fromChip a digit then starts a new total
 * @property {string} camera the key of the picture that the dice were read from
 * @property {boolean} entered the server holds these dice already: as a table camera's throw, or as
 *   one that was entered without its keep
 * @property {number[]} doubtful the places that the camera is not sure of
 * @property {number | null} mending the place that the next die key replaces
 */

/** @type {Draft} */
export const EMPTY_DRAFT = {
  dice: "",
  pauses: [],
  tappedAt: 0,
  chosen: null,
  picked: [],
  total: "",
  fromChip: false,
  camera: "",
  entered: false,
  doubtful: [],
  mending: null,
};

/** @type {Standing} */
export const NO_STANDING = { total: null, types: null, totalIfTyped: null };

/**
 * One of the answers to the pad's question, with the turn points that it gives.
 * @typedef {{kind: "one" | "separate" | Meaning["kind"], points: number}} Answer
 */

export class Pad {
  /**
   * @param {Turn} turn
   * @param {boolean} typing whether the total is showing; the dice wait behind it
   * @param {Draft} draft
   * @param {Standing} standing
   */
  constructor(turn, typing, draft = EMPTY_DRAFT, standing = NO_STANDING) {
    this.standing = standing;
    this.turn = turn.withoutWaitingThrow();
    this.typing = typing;
    this.draft = draft;
    this.dice = typing ? "" : draft.dice;
    this.total = typing ? draft.total : "";
    this.keeps = turn.rules.scoring.keeps(sorted(this.dice));
    this.keep =
      draft.chosen === null
        ? this.preferred(this.keeps)
        : this.keeps.find(({ dice }) => dice === draft.chosen);
    /** @type {Throws | null} the dice as several throws, if they can be that */
    this.separate = asSeparateThrows(this.turn, this.dice, draft.pauses, (before, dice) => {
      const last = new Pad(before, false, { ...EMPTY_DRAFT, dice });
      return last.wholeThrow ? last.keep !== undefined : last.keeps.some(takesAll(dice));
    });
    this.meanings = this.total
      ? meaningsOf(Number(this.total) * turn.rules.pointScale, this.turn, standing, draft.fromChip)
      : [];
    /** @type {Answer[]} the scorer must pick one of these before anything is entered */
    this.answers = this.#answers();
  }

  /** @returns {Answer[]} */
  #answers() {
    if (!this.separate) return this.meanings.length > 1 ? this.meanings : [];
    const last = new Pad(this.separate.turn, false, { ...EMPTY_DRAFT, dice: this.separate.last });
    const [one, several] = [this, last].map((pad) => pad.keep && pad.after(pad.keep));
    const same = one?.points === several?.points && one?.hand === several?.hand;
    if (same && one?.result === several?.result) return [];
    return [
      { kind: "separate", points: several?.points ?? 0 },
      { kind: "one", points: one?.points ?? 0 },
    ];
  }

  get isEmpty() {
    return !this.dice && !this.total;
  }

  get isFromTableCamera() {
    return this.draft.entered && this.draft.camera !== "";
  }

  get wholeThrow() {
    return this.dice.length === this.turn.hand;
  }

  /** Whether the throw is a zilch, whatever dice may still be missing. */
  get isZilch() {
    if (this.answers.length) return false;
    return (
      !this.keeps.length && (this.wholeThrow || this.turn.rules.scoring.isToxic(sorted(this.dice)))
    );
  }

  /** The turn points to show: with the selected keep, or as typed. */
  get points() {
    return this.banking?.points ?? this.turn.points;
  }

  /** How many more dice can be tapped. After a whole throw, they start the next one. */
  get diceAllowed() {
    if (this.draft.mending !== null) return 1;
    // A table camera has this throw. Ignore dice, which people tap again out of habit.
    if (this.isFromTableCamera || !this.turn.mayThrow) return 0;
    return this.wholeThrow ? (this.rolling?.hand ?? 0) : this.turn.hand - this.dice.length;
  }

  /** The places in the throw that the selected keep takes. */
  get kept() {
    let left = this.keep?.dice ?? "";
    return [...new Set([...this.draft.picked, ...[...this.dice].keys()])].filter((place) => {
      const before = left;
      left = left.replace(this.dice[place], "");
      return left !== before;
    });
  }

  /** @param {Keep} keep */
  keeping(keep) {
    // Dice that all score may have come from several throws, so no one throw is recorded.
    const isOneThrow = this.wholeThrow && !(this.separate && takesAll(this.dice)(keep));
    return step("keep", { thrown: isOneThrow ? sorted(this.dice) : "", keep: keep.dice });
  }

  /**
   * Return the turn after `keep`, or null if the engine refuses it.
   * @param {Keep} keep
   */
  after(keep) {
    const turn = attempt(() => this.turn.play(this.keeping(keep)));
    return turn instanceof Refusal ? null : turn;
  }

  /**
   * Pick the keep to preselect: one that wins or lands on an exact target, or else the best that
   * does not go over it.
   * @param {Keep[]} keeps best first
   * @returns {Keep | undefined}
   */
  preferred(keeps) {
    return this.turn.preferredKeep(keeps);
  }

  /** What Next throw would enter, and how many dice are then thrown. */
  get rolling() {
    const after = this.keep && this.after(this.keep);
    if (!this.keep || !after?.mayThrow || this.answers.length) return null;
    return { steps: [this.keeping(this.keep)], hand: after.hand };
  }

  /**
   * What Bank would enter, and the finished turn or the refusal.
   * @returns {{steps: Step[], points: number, outcome: Turn | Refusal} | null}
   */
  get banking() {
    const { turn, keep } = this;
    let { points } = turn;
    let steps = [BANK];
    if (this.answers.length) return null;
    if (this.total) {
      [{ points }] = this.meanings;
      steps = [step("total", { points })];
    } else if (keep) {
      const after = this.after(keep);
      points = after?.points ?? points;
      steps = after?.result ? [this.keeping(keep)] : [this.keeping(keep), BANK];
    } else if (this.draft.dice || !points) {
      // Dice that wait behind the keypad belong to the turn too, so it is not banked without them.
      return null;
    }
    return { steps, points, outcome: attempt(() => turn.playAll(steps)) };
  }

  /** Whether Zilch would be one on the first throw, where that costs more than a later one. */
  get risksBlank() {
    const { blankPenalty, steps } = this.turn;
    return blankPenalty > 0 && !steps.length && !this.keeps.length && !this.total;
  }

  /** What Zilch enters: the throw, if the pad shows a whole one that scores nothing. */
  get zilching() {
    const { blankPenalty, steps } = this.turn;
    if (this.wholeThrow && !this.keeps.length)
      return [step("throw", { thrown: sorted(this.dice) })];
    return [blankPenalty && !steps.length && !this.risksBlank ? LATER_ZILCH : ZILCH];
  }

  /**
   * The steps that a key would enter, or null if it has none.
   * @param {string} key
   * @returns {Step[] | null}
   */
  stepsFor(key) {
    switch (key) {
      case "roll":
        return this.rolling?.steps ?? null;
      case "bank":
        return this.banking?.steps ?? null;
      case "zilch":
        return this.zilching;
      default:
        return { later: [LATER_ZILCH], skip: [SKIP], stakes: [STAKES] }[key] ?? null;
    }
  }

  /**
   * Whether a key that enters steps is enabled.
   * @param {string} key
   */
  offers(key) {
    const steps = this.stepsFor(key);
    const outcome = steps && attempt(() => this.turn.playAll(steps));
    if (outcome instanceof Refusal)
      return key === "bank" && this.points > 0 && EXPLAINED_ON_TAP.includes(outcome.code);
    return outcome !== null;
  }

  /** @param {Partial<Draft>} changes */
  with(changes) {
    return new Pad(this.turn, this.typing, { ...this.draft, ...changes }, this.standing);
  }

  /** @param {string} dice */
  showing(dice) {
    const { camera, doubtful, mending } = this.draft;
    const read = {
      camera: dice && camera,
      doubtful: doubtful.filter((place) => place < dice.length && place !== mending),
    };
    // A pause before a die that is erased still comes before the die that replaces it.
    const pauses = dice ? this.draft.pauses.filter((place) => place <= dice.length) : [];
    const reset = { entered: false, chosen: null, picked: [], mending: null };
    return this.with({ ...read, ...reset, dice, pauses });
  }

  /**
   * @param {string} dice tapped after those that the pad has
   * @param {number} now
   */
  adding(dice, now) {
    const { pauses, tappedAt, camera } = this.draft;
    const isLate = this.dice && !camera && tappedAt && Math.abs(now - tappedAt) > PAUSE_MS;
    const all = isLate ? [...new Set([...pauses, this.dice.length])] : pauses;
    return this.showing(this.dice + dice).with({ pauses: this.dice ? all : [], tappedAt: now });
  }

  /** @param {string} face the new face of the die at `draft.mending` */
  mended(face) {
    const { mending } = this.draft;
    return this.showing(this.dice.replace(/./g, (old, place) => (place === mending ? face : old)));
  }

  /**
   * Return the pad with the die at `place` kept or released, and any others that a legal keep
   * needs.
   * @param {number} place
   */
  toggled(place) {
    const { kept } = this;
    const more = !kept.includes(place);
    const chosen = nearestKeep(this.keeps, this.keep?.dice ?? "", this.dice[place], more);
    if (chosen === undefined) return this;
    const picked = more ? [place, ...kept] : kept.filter((other) => other !== place);
    return this.with({ chosen, picked, pauses: [] });
  }

  /** @param {string} digits */
  typed(digits) {
    const total = (this.draft.fromChip ? "" : this.total) + digits;
    const trimmed = total.replace(/^0+/, "").slice(0, MAX_TOTAL_DIGITS);
    return this.with({ total: trimmed, fromChip: false });
  }

  /** @param {number} now */
  erased(now = 0) {
    if (!this.typing) return this.showing(this.dice.slice(0, -1)).with({ tappedAt: now });
    return this.with({ total: this.total.slice(0, -1), fromChip: false });
  }

  /** Clear the dice or the total, whichever is showing. */
  cleared() {
    return this.typing ? this.with({ total: "" }) : this.showing("");
  }

  switched() {
    return new Pad(this.turn, !this.typing, this.draft, this.standing);
  }
}

/** @param {string} dice */
function takesAll(dice) {
  return (/** @type {Keep} */ keep) => keep.dice.length === dice.length;
}

/**
 * Find the legal keep nearest to `kept` that has more, or fewer, dice of one face.
 * @param {Keep[]} keeps
 * @param {string} kept
 * @param {string} face
 * @param {boolean} more
 * @returns {string | undefined}
 */
function nearestKeep(keeps, kept, face, more) {
  /** @param {string} dice */
  const distance = (dice) =>
    [...FACES].reduce((sum, other) => {
      const added = count(dice, other) - count(kept, other);
      // Going against the tap, by dropping dice when asked for more, is the last resort.
      return sum + Math.abs(added) * (added > 0 === more ? 1 : 7);
    }, 0);
  return [...keeps.map(({ dice }) => dice), ""]
    .filter((dice) => Math.sign(count(dice, face) - count(kept, face)) === (more ? 1 : -1))
    .sort((a, b) => distance(a) - distance(b))[0];
}
