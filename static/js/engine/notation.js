// Reads and writes the steps of a turn as text, such as `124555>1555 13>1 bank`.
import { readDice } from "./dice.js";
import { Refusal } from "./errors.js";
import { quoted, text } from "./wording.js";

/**
 * @typedef {object} Step
 * @property {"keep" | "throw" | "bank" | "zilch" | "later_zilch" | "total" | "skip" | "stakes"} kind
 * @property {string} thrown empty where the throw was not recorded
 * @property {string} keep
 * @property {number} points
 */

/**
 * @param {Step["kind"]} kind
 * @param {Partial<Step>} details
 * @returns {Step}
 */
export function step(kind, details = {}) {
  return { kind, thrown: "", keep: "", points: 0, ...details };
}

export const BANK = step("bank");
export const ZILCH = step("zilch");
export const LATER_ZILCH = step("later_zilch");
export const SKIP = step("skip");
export const STAKES = step("stakes");

/** @param {Step} step */
export function writeStep({ kind, thrown, keep, points }) {
  if (kind === "keep") return `${thrown}>${keep}`;
  if (kind === "throw") return thrown;
  return kind === "total" ? `total=${points}` : kind;
}

/** @param {Step[]} steps */
export function writeSteps(steps) {
  return steps.map(writeStep).join(" ");
}

/** @param {string} play */
export function readSteps(play) {
  return play.split(/\s+/).filter(Boolean).map(readStep);
}

/** @param {string} word */
function readStep(word) {
  const plain = [BANK, ZILCH, LATER_ZILCH, SKIP, STAKES].find(({ kind }) => kind === word);
  if (plain) return plain;
  const total = word.match(/^total=(-?\d{1,12})$/);
  if (total) return step("total", { points: Number(total[1]) });
  if (/^\d+$/.test(word)) return step("throw", { thrown: readDice(word) });
  const dice = word.match(/^(\d*)>(\d+)$/);
  if (dice) return step("keep", { thrown: dice[1] && readDice(dice[1]), keep: readDice(dice[2]) });
  throw new Refusal(
    "bad_notation",
    text(
      "{word} isn’t part of a turn. Write dice such as 124555>1555, or bank, zilch, skip, stakes or total=650.",
      { word: quoted(word) },
    ),
  );
}
