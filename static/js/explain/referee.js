// Judges a claimed score for one throw, offline. Only the server adds the odds, and other rules
// that would make the claim right.
/** @import { Game } from "../engine/game.js" */
/** @import { Position } from "../engine/position.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Keep } from "../engine/scoring.js" */
import { FACES } from "../engine/dice.js";
import { attempt, Refusal } from "../engine/errors.js";
import { BANK, step } from "../engine/notation.js";
import { certainResult } from "../engine/prospects.js";
import { STEP } from "../engine/rules.js";
import { breakdown } from "../engine/scoring.js";
import { Turn } from "../engine/turn.js";
import { plural, spaced, text } from "../engine/wording.js";

/**
 * @typedef {object} Verdict
 * @property {boolean | null} right null where nothing was claimed
 * @property {string} headline
 * @property {string[]} reasons
 * @property {Keep[]} keeps
 */

/**
 * @typedef {object} Situation
 * @property {Turn} turn as far as it has come
 * @property {Position | null} position
 * @property {string} inWords blank if nothing is known of the thrower
 */

/**
 * @param {Rules} rules
 * @returns {Situation}
 */
export function anySituation(rules) {
  const turn = new Turn(rules, { name: "", opened: true, room: null, offer: null });
  return { turn, position: null, inWords: "" };
}

/**
 * @param {Game} game
 * @returns {Situation}
 */
export function situationIn({ position, turn }) {
  const { total } = position.sideOf(position.thrower);
  const inWords = text("{name} on {total}", { name: turn.name, total });
  return { turn: turn.withoutWaitingThrow(), position, inWords };
}

/**
 * @param {Situation} situation
 * @param {string} thrown
 * @param {number | null} claim
 * @returns {Verdict}
 */
export function judgeThrow(situation, thrown, claim) {
  const { rules } = situation.turn;
  if (thrown.length > rules.dice) {
    const values = { count: thrown.length, most: rules.dice };
    const reason = text("That is {count} dice; this game has {most}.", values);
    throw new Refusal("wrong_dice_count", reason);
  }
  const keeps = rules.scoring.keeps(thrown);
  const highest = keeps.length
    ? text("The highest keep is {keep}.", { keep: keepFor(keeps[0]) })
    : text("Zilch: nothing scores.");
  if (claim === null || (claim === 0 && !keeps.length)) {
    const right = claim === null ? null : true;
    const verdict = { right, headline: highest, reasons: deadDice(rules, thrown), keeps };
    if (keeps.length) return inContext(verdict, situation, thrown, keeps[0]);
    const points = thrown.length === rules.dice && situation.turn.blankPenalty;
    if (points) {
      verdict.reasons.push(text("As the first throw of a turn, it costs {points}.", { points }));
    }
    return verdict;
  }
  const claimed = [0, carriedInto(situation.turn, thrown)]
    .map((extra) => keeps.find(({ points }) => points + extra === claim))
    .find(Boolean);
  if (claimed) {
    const how = { dice: spaced(claimed.dice), why: breakdown(claimed) };
    const reasons = [text("Keep {dice}: {why}.", how)];
    if (claimed.points < keeps[0].points) reasons.push(highest);
    const verdict = { right: true, headline: text("{claim} is right.", { claim }), reasons, keeps };
    return inContext(verdict, situation, thrown, claimed);
  }
  const reasons = [highest, ...deadDice(rules, thrown), ...nearest(keeps, claim)];
  return { right: false, headline: text("{claim} is wrong.", { claim }), reasons, keeps };
}

/**
 * Return the turn points that a keep adds to. The dice count tells which throw it is.
 * @param {Turn} turn
 * @param {string} thrown
 */
function carriedInto({ steps, hand, points, bonus, offer }, thrown) {
  if (steps.length && thrown.length === hand) return points + bonus;
  return thrown.length === offer?.dice ? offer.bonus : 0;
}

/**
 * Add to `verdict` what the keep means for this turn: too little to bank, a win and so on.
 * @param {Verdict} verdict
 * @param {Situation} situation
 * @param {string} thrown
 * @param {Keep} keep
 * @returns {Verdict}
 */
function inContext(verdict, situation, thrown, keep) {
  const old = carriedInto(situation.turn, thrown);
  const before = situation.turn.with({ hand: thrown.length, points: old, bonus: 0 });
  const turn = before.play(step("keep", { thrown, keep: keep.dice }));
  const notes = situation.inWords || turn.result ? turnOutcome(situation, turn) : [];
  if (old) {
    notes.push(text("With the {old} in the turn, that makes {new}.", { old, new: turn.points }));
  } else if (notes.length && thrown.length < turn.rules.dice) {
    notes.push(text("That is with nothing else in the turn."));
  }
  if (!turn.result) return { ...verdict, reasons: [...notes, ...verdict.reasons] };
  const [headline, ...why] = notes;
  const banked = turn.result === "bank";
  if (banked || verdict.right === null) why.push(verdict.headline);
  const right = verdict.right && banked;
  return { ...verdict, right, headline, reasons: [...why, ...verdict.reasons] };
}

/**
 * @param {Situation} situation
 * @param {Turn} turn
 */
function turnOutcome({ position }, turn) {
  const { name, room, points } = turn;
  const winsBy = (/** @type {Turn} */ bank) => position && certainResult(position, bank) === "wins";
  if (turn.wins || (points === room && winsBy(turn))) return [text("It wins the game.")];
  if (points === room) return [text("It lands on the target.")];
  if (turn.result) {
    const figures = { name, room: room ?? 0, points };
    return [text("It goes over."), text("{name} has room for {room}, not {points}.", figures)];
  }
  const banked = attempt(() => turn.play(BANK));
  if (banked instanceof Refusal) return [cannotBank(banked.code), banked.message];
  return winsBy(banked) ? [text("Banking {points} wins the game.", { points })] : [];
}

/** @param {string} code */
function cannotBank(code) {
  if (code === "below_opening") return text("Too little to enter.");
  return code === "below_minimum" ? text("Too little to bank.") : text("It cannot be banked.");
}

/** @param {Keep} keep */
function keepFor({ dice, points }) {
  return text("{dice} for {points}", { dice: spaced(dice), points });
}

/**
 * @param {Rules} rules
 * @param {string} thrown
 */
function deadDice({ scoring }, thrown) {
  if (scoring.isToxic(thrown)) {
    return [text("Four or more 2s in one throw are a zilch in this game.")];
  }
  const dead = scoring.deadDice(thrown);
  if (!dead) return [];
  const values = { dice: spaced(dead) };
  if ([...FACES].filter((face) => scoring.keep(face, face)).join("") !== "15") {
    return [plural("The {dice} does not score.", "{dice} do not score.", dead.length, values)];
  }
  const reason = plural(
    "The {dice} does not score: only 1s and 5s count outside a combination.",
    "{dice} do not score: only 1s and 5s count outside a combination.",
    dead.length,
    values,
  );
  return [reason];
}

/**
 * @param {Keep[]} keeps
 * @param {number} claim
 */
function nearest(keeps, claim) {
  const reasons = claim % STEP ? [text("Every score is a multiple of 50.")] : [];
  const near = [
    ...keeps.filter(({ points }) => points < claim).slice(0, 1),
    ...keeps.filter(({ points }) => points > claim).slice(-1),
  ];
  if (near.some((keep) => keep !== keeps[0])) {
    const named = near.map(keepFor).join("; ");
    reasons.push(text("Nearest to {claim}: {keeps}.", { claim, keeps: named }));
  }
  return reasons;
}
