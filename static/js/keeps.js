// Looks dice up in the table that the engine made (see games/pad.py). It scores nothing itself.

const table = JSON.parse(document.getElementById("keep-table").textContent);
const FIRST_SYMBOL = 0x28;
const keeps = table.keeps.map(([dice, points, wins, ...parts]) => ({
  dice,
  points,
  wins,
  why: parts.map((part) => table.parts[part]).join(" + "),
}));
const words = table.throws.split(" ");
const throws = new Map();
function list(dice, count) {
  if (!count) return throws.set(dice, words[throws.size]);
  for (let face = +dice.slice(-1) || 1; face < 7; face++) list(dice + face, count - 1);
}
for (let count = 1; count <= table.dice; count++) list("", count);

export const ALL_DICE = table.dice;
export const sorted = (dice) => [...dice].sort().join("");
const count = (dice, face) => dice.split(face).length - 1;

// Best first.
export const keepsOf = (dice) =>
  [...(throws.get(sorted(dice)) ?? "")].map((symbol) => keeps[symbol.charCodeAt() - FIRST_SYMBOL]);

// The legal keep nearest to `kept` with more, or fewer, dice of one face.
export function nearest(options, kept, face, more) {
  const distance = (keep) =>
    [..."123456"].reduce((sum, other) => {
      const added = count(keep.dice, other) - count(kept, other);
      // Going against the tap, by dropping dice when asked for more, is the last resort.
      return sum + Math.abs(added) * (added > 0 === more ? 1 : 7);
    }, 0);
  const wanted = ({ dice }) => Math.sign(count(dice, face) - count(kept, face)) === (more ? 1 : -1);
  return [...options, { dice: "" }].filter(wanted).sort((a, b) => distance(a) - distance(b))[0];
}
