// Judges a claimed score for one throw, offline. Only the server adds the odds, and other rules
// that would make the claim right.
/** @import { Game } from "../engine/game.js" */
/** @import { Position } from "../engine/position.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Keep } from "../engine/scoring.js" */
import { FACES } from "../engine/dice.js";
import { attempt, Refusal } from "../engine/errors.js";
import { BANK, LATER_ZILCH, STAKES, step, ZILCH } from "../engine/notation.js";
import { certainResult } from "../engine/prospects.js";
import { STEP } from "../engine/rules.js";
import { breakdown, keepInWords } from "../engine/scoring.js";
import { Turn } from "../engine/turn.js";
import { facesInWords, plural, text } from "../engine/wording.js";

/**
 * @typedef {object} Verdict
 * @property {boolean | null} right null where nothing was claimed
 * @property {string} headline
 * @property {string[]} reasons
 * @property {Keep[]} keeps
 * @property {Keep} [keep] the one that the throw was judged by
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
 * @param {boolean} tookStakes whether the thrower took the dice on offer, if any are
 * @returns {Situation}
 */
export function situationIn({ position, turn }, tookStakes = false) {
  const total = position.rules.scaled(position.sideOf(position.thrower).total);
  const inWords = text("{name} on {total}", { name: turn.name, total });
  const now = turn.withoutWaitingThrow();
  return { turn: tookStakes && now.openOffer ? now.play(STAKES) : now, position, inWords };
}

/**
 * Return the key by which "Whose turn" knows the turn under way, or null if the game is over.
 * @param {Game} game
 */
export function keyOfTurn({ position, over }) {
  return over ? null : `${position.thrower}-${position.roundOf(position.thrower)}`;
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
    const reason = text("That’s {count} dice, and you play with {most}.", values);
    throw new Refusal("wrong_dice_count", reason);
  }
  const before = turnBefore(situation, thrown);
  const keeps = rules.scoring.keeps(thrown);
  const highest = highestOf(before, thrown, keeps);
  const claimed = { claim: rules.scaled(claim ?? 0) };
  const dead = deadDice(rules, thrown);
  const costs = keeps.length ? [] : ifNoKeep(situation, thrown);
  if (!keeps.length && !claim) {
    const right = claim === 0 && isZilch(before, thrown) ? true : null;
    return { right, headline: highest, reasons: [...costs, ...dead], keeps };
  }
  const carried = before.points + before.bonus;
  const fitting = keeps.filter(({ points }) => [null, points, points + carried].includes(claim));
  const keep = before.preferredKeep(fitting);
  if (!keep) {
    const reasons = [highest, ...costs, ...dead, ...nearest(rules, keeps, claim ?? 0)];
    return { right: false, headline: text("{claim} is wrong.", claimed), reasons, keeps };
  }
  const how = text("Keep {dice}.", { dice: breakdown(keep, rules) });
  const score = text("{points} points: {dice}", {
    points: rules.scaled(keep.points),
    dice: keepInWords(keep),
  });
  const lower = keep.points < keeps[0].points ? [highest] : [];
  const verdict =
    claim === null
      ? { right: null, headline: score, reasons: [...lower, ...dead] }
      : { right: true, headline: text("{claim} is right.", claimed), reasons: [how, ...lower] };
  return inContext({ ...verdict, keeps, keep }, situation, thrown, keep);
}

/**
 * Return the turn that a keep from `dice` adds to. As on the pad, fewer dice than are in hand are a
 * part of the throw. More, or any outside a game, are a throw on their own.
 * @param {Situation} situation
 * @param {string} dice
 */
function turnBefore({ turn, position }, dice) {
  if (position && dice.length <= turn.hand) return turn;
  return new Turn(turn.rules, turn).with({ hand: dice.length });
}

/**
 * Tell whether dice that offer no keep are a zilch, whatever others are in hand.
 * @param {Turn} before
 * @param {string} dice
 */
function isZilch({ hand, rules }, dice) {
  return dice.length === hand || rules.scoring.isToxic(dice);
}

/**
 * @param {Turn} before
 * @param {string} dice
 * @param {Keep[]} keeps
 */
function highestOf(before, dice, keeps) {
  const [best] = keeps;
  if (!best) {
    return isZilch(before, dice)
      ? text("Zilch: nothing scores.")
      : text("None of these dice score.");
  }
  const keep = keepFor(best, before.rules);
  if (before.preferredKeep(keeps) !== best && keeping(before, dice, best).result === "over") {
    return text("The best score, {keep}, goes over the target.", { keep });
  }
  return text("The best score is {keep}.", { keep });
}

/**
 * @param {Turn} before
 * @param {string} dice
 * @param {Keep} keep
 */
function keeping(before, dice, keep) {
  const thrown = dice.length === before.hand ? dice : "";
  return before.play(step("keep", { thrown, keep: keep.dice }));
}

/**
 * Say what the zilch costs, or that dice are missing.
 * @param {Situation} situation
 * @param {string} dice
 */
function ifNoKeep(situation, dice) {
  const before = turnBefore(situation, dice);
  if (!isZilch(before, dice)) return ifPartial(before, dice);
  const isFirst = before.hand === before.rules.dice && !before.points;
  return consequences(situation, before.play(isFirst ? ZILCH : LATER_ZILCH));
}

/**
 * @param {Turn} before
 * @param {string} dice
 */
function ifPartial({ hand }, { length: count }) {
  return count < hand ? [text("That’s only {count} of the {hand} dice.", { count, hand })] : [];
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
  const before = turnBefore(situation, thrown);
  const { rules } = before;
  const old = rules.scaled(before.points + before.bonus);
  const turn = keeping(before, thrown, keep);
  const notes = situation.inWords || turn.result ? turnOutcome(situation, turn) : [];
  if (old) {
    notes.push(
      text("With the {old} already kept, that makes {new}.", {
        old,
        new: rules.scaled(turn.points),
      }),
    );
  } else if (notes.length && before.hand < rules.dice) {
    notes.push(text("That’s if nothing else was kept this turn."));
  }
  notes.push(...ifPartial(before, thrown));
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
function turnOutcome(situation, turn) {
  const { name, room, rules } = turn;
  const points = rules.scaled(turn.points);
  if (turn.result === "over") {
    const why = text("{name} needs exactly {room}, and this is {points}.", {
      name,
      room: rules.scaled(room ?? 0),
      points,
    });
    return [text("That goes over the target."), why, ...consequences(situation, turn)];
  }
  const banked = turn.result ? turn : attempt(() => turn.play(BANK));
  if (banked instanceof Refusal) return [cannotBank(banked.code), banked.message];
  const { position } = situation;
  const result = turn.wins ? "wins" : position && certainResult(position, banked);
  if (turn.result) {
    if (result === "wins") return [text("That wins the game.")];
    const said = { shares: text("That shares the win."), loses: text("That loses the game.") };
    return [text("That hits the target exactly."), ...(result ? [said[result]] : [])];
  }
  const said = {
    wins: text("Banking {points} wins the game.", { points }),
    shares: text("Banking {points} shares the win.", { points }),
    loses: text("Banking {points} loses the game.", { points }),
  };
  return result ? [said[result]] : [];
}

/**
 * Say what follows from a turn that ended in a zilch or went over.
 * @param {Situation} situation
 * @param {Turn} turn
 */
function consequences({ position }, turn) {
  const costs = position
    ? position.settle(turn)[1]
    : { third: 0, blank: turn.isBlank ? turn.blankPenalty : 0 };
  const [third, blank] = [turn.rules.scaled(costs.third), turn.rules.scaled(costs.blank)];
  const said = [];
  if (third)
    said.push(text("It’s the third zilch in a row, so it costs {points}.", { points: third }));
  if (blank) said.push(text("A zilch on the first throw costs {points}.", { points: blank }));
  if (position && certainResult(position, turn) === "loses")
    said.push(text("That loses the game."));
  return said;
}

/** @param {string} code */
function cannotBank(code) {
  if (code === "below_opening") return text("Not enough to get on the board.");
  if (code === "in_pit") return text("Not enough to get out of the pit.");
  return code === "below_minimum" ? text("Not enough to bank.") : text("You can’t bank that.");
}

/**
 * @param {Keep} keep
 * @param {Rules} rules
 */
function keepFor(keep, rules) {
  return text("{points} for {dice}", {
    dice: keepInWords(keep),
    points: rules.scaled(keep.points),
  });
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
  const values = { dice: facesInWords(dead) };
  if ([...FACES].filter((face) => scoring.keep(face, face)).join("") !== "15") {
    return [plural("The {dice} doesn’t score.", "The {dice} don’t score.", dead.length, values)];
  }
  const reason = plural(
    "The {dice} doesn’t score. Only 1s and 5s score on their own.",
    "The {dice} don’t score. Only 1s and 5s score on their own.",
    dead.length,
    values,
  );
  return [reason];
}

/**
 * @param {Rules} rules
 * @param {Keep[]} keeps
 * @param {number} claim
 */
function nearest(rules, keeps, claim) {
  const inSteps = text("Scores always go in {step}s.", { step: rules.scaled(STEP) });
  const reasons = claim % STEP ? [inSteps] : [];
  const near = [
    ...keeps.filter(({ points }) => points < claim).slice(0, 1),
    ...keeps.filter(({ points }) => points > claim).slice(-1),
  ];
  if (near.some((keep) => keep !== keeps[0])) {
    const named = near.map((keep) => keepFor(keep, rules)).join("; ");
    reasons.push(
      text("Closest to {claim}: {keeps}.", { claim: rules.scaled(claim), keeps: named }),
    );
  }
  return reasons;
}
