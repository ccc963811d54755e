// Which of a picture's dice are the throw, given what the pad holds. No DOM.
/** @import { Turn } from "../engine/turn.js" */
/** @import { Pad } from "../play/pad/pad.js" */
/** @import { Found } from "./pictures.js" */
import { sorted } from "../engine/dice.js";

/**
 * Dice that are set aside may be in the picture, or not.
 * @param {Turn} turn
 * @param {Found[]} found
 */
export function thrownIn(turn, found) {
  return (found.length > turn.hand && apartFrom(found, lyingAside(turn))) || found;
}

/**
 * What a picture is, beside a whole throw on the pad. It is taken again when it was read wrongly,
 * so other faces alone do not make it the next throw.
 * @param {Pad} pad
 * @param {Found[]} found
 * @returns {"same" | "next" | "either"}
 */
export function whichThrow(pad, found) {
  const faces = sorted(found.map(({ face }) => face).join(""));
  const before = [pad.dice, pad.dice + lyingAside(pad.turn)];
  if (!pad.wholeThrow || before.some((dice) => sorted(dice) === faces)) return "same";
  if (!pad.isDead && !pad.rolling) return "same";
  const others = [...before[1]].reduce((left, face) => left.replace(face, ""), faces);
  // A poor picture may both cut a die off and misread one.
  const cutOff = others.length <= (found.length > 3 ? 1 : 0);
  const fewer = found.length < pad.turn.hand && keepLeaving(pad, found.length);
  return fewer && !cutOff && !pad.draft.doubtful.length ? "next" : "either";
}

/**
 * The selected keep if it leaves so many dice, or else the best that does.
 * @param {Pad} pad
 * @param {number} count
 */
export function keepLeaving(pad, count) {
  return [pad.keep, ...pad.keeps].find((keep) => {
    const after = keep && pad.after(keep);
    return after && !after.result && after.hand === count;
  });
}

/**
 * The dice kept since all were last in hand.
 * @param {Turn} turn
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
