// The verdict on one throw. The server adds odds, and the rules that would make a claim right.
/** @import { Rules } from "../engine/rules.js" */
/** @import { Keep } from "../engine/scoring.js" */
import { Refusal } from "../engine/errors.js";
import { STEP } from "../engine/rules.js";
import { breakdown } from "../engine/scoring.js";
import { plural, spaced, text } from "../engine/wording.js";

/**
 * @typedef {object} Verdict
 * @property {boolean | null} right null where nothing was claimed
 * @property {string} headline
 * @property {string[]} reasons
 * @property {Keep[]} keeps
 */

/**
 * @param {Rules} rules
 * @param {string} thrown
 * @param {number | null} claim
 * @returns {Verdict}
 */
export function judgeThrow(rules, thrown, claim) {
  if (thrown.length > rules.dice) {
    const values = { count: thrown.length, most: rules.dice };
    const reason = text("That is {count} dice; this game has {most}.", values);
    throw new Refusal("wrong_dice_count", reason);
  }
  const keeps = rules.scoring.keeps(thrown);
  const best = keeps.length
    ? text("The best keep is {keep}.", { keep: keepFor(keeps[0]) })
    : text("Zilch: nothing scores.");
  if (claim === null || (claim === 0 && !keeps.length)) {
    const right = claim === null ? null : true;
    return { right, headline: best, reasons: deadDice(rules, thrown), keeps };
  }
  const claimed = keeps.find(({ points }) => points === claim);
  if (claimed) {
    const how = { dice: spaced(claimed.dice), why: breakdown(claimed) };
    const reasons = [text("Keep {dice}: {why}.", how), ...(claim < keeps[0].points ? [best] : [])];
    return { right: true, headline: text("{claim} is right.", { claim }), reasons, keeps };
  }
  const reasons = [best, ...deadDice(rules, thrown), ...nearest(keeps, claim)];
  return { right: false, headline: text("{claim} is wrong.", { claim }), reasons, keeps };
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
  const reason = plural(
    "The {dice} does not score: only 1s and 5s count outside a combination.",
    "{dice} do not score: only 1s and 5s count outside a combination.",
    dead.length,
    { dice: spaced(dead) },
  );
  return dead ? [reason] : [];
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
