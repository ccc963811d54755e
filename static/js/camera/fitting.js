// Which of a picture's dice are the throw, given what the pad holds. No DOM.
/** @import { Keep } from "../engine/scoring.js" */
/** @import { Pad } from "../pad/pad.js" */
/** @import { Found } from "./pictures.js" */
import { sorted } from "../engine/dice.js";

/**
 * @typedef {object} Fit
 * @property {Keep | null} keep to take first, from the throw on the pad
 * @property {Found[]} dice
 * @property {number} hand how many there should be
 */

/**
 * Dice that are set aside may be in the picture, or not.
 * @param {Pad} pad
 * @param {Found[]} found
 * @returns {Fit}
 */
export function fitted(pad, found) {
  const keep = followedKeep(pad, found);
  const turn = (keep && pad.after(keep)) || pad.turn;
  const rest = found.length > turn.hand && apartFrom(found, lyingAside(turn));
  return { keep, dice: rest || found, hand: turn.hand };
}

/**
 * As with a die key, a picture after a whole throw begins the next. Its number of dice tells the keep.
 * @param {Pad} pad
 * @param {Found[]} found
 */
function followedKeep(pad, found) {
  const { keep, turn, draft } = pad;
  if (!keep || !pad.wholeThrow || !pad.rolling) return null;
  const faces = sorted(found.map(({ face }) => face).join(""));
  const again = [pad.dice, pad.dice + lyingAside(turn)].some((dice) => sorted(dice) === faces);
  if (again || (draft.doubtful.length && found.length >= turn.hand)) return null;
  /** @param {Keep} one */
  const fits = (one) => {
    const after = pad.after(one);
    if (!after || after.result) return false;
    const rest = apartFrom(found, lyingAside(after));
    return found.length === after.hand || rest?.length === after.hand;
  };
  return [keep, ...pad.keeps].find(fits) ?? keep;
}

/**
 * The dice kept since all were last in hand.
 * @param {import("../engine/turn.js").Turn} turn
 */
function lyingAside({ throws, hand, rules }) {
  const kept = throws.map(({ keep }) => keep?.dice ?? "").join("");
  return hand < rules.dice ? kept.slice(hand - rules.dice) : "";
}

/**
 * Null unless all those faces are there.
 * @param {Found[]} found
 * @param {string} faces
 */
function apartFrom(found, faces) {
  const rest = [...found];
  for (const face of faces) {
    const place = rest.findIndex((die) => die.face === face);
    if (place < 0) return null;
    rest.splice(place, 1);
  }
  return rest;
}
