// The awards for a finished game: biggest turn, costliest zilch and comeback.
/** @import { Game } from "../engine/game.js" */
/** @import { Line } from "../engine/record.js" */
import { resultOf } from "../engine/record.js";
import { number, text } from "../engine/wording.js";

const MIN_COMEBACK = 500;

/** @param {Game} game */
export function awardsOf(game) {
  const [lines, { rules }] = [game.lines(), game];

  /**
   * Give an award to the turn with the highest `measure` above 0. Of equal turns, the first wins.
   * @param {string} title
   * @param {(line: Line) => number} measure
   * @param {number} sign
   */
  function greatest(title, measure, sign) {
    const most = Math.max(0, ...lines.map(measure));
    const line = most && lines.find((one) => measure(one) === most);
    return line
      ? [{ title, name: game.name(line.player), figure: number(sign * rules.scaled(most)) }]
      : [];
  }

  const found = [
    ...greatest(text("Biggest turn"), (line) => line.settlement.points, 1),
    ...greatest(text("Most painful zilch"), zilchCost, -1),
  ];
  const name = game.position.winners[0]?.name;
  const behind = mostBehind(game);
  if (name && behind >= MIN_COMEBACK) {
    const points = rules.scaled(behind);
    found.push({ title: text("Comeback"), name, figure: text("from {points} behind", { points }) });
  }
  return found;
}

/** @param {Line} line */
function zilchCost(line) {
  return resultOf(line) === "zilch" ? line.turn.points : 0;
}

/**
 * Return the most that the winner trailed by at the end of a round.
 * @param {Game} game
 */
function mostBehind(game) {
  const winner = game.position.outcome?.winners[0] ?? -1;
  const ends = new Map(game.lines().map(({ after }) => [after.lastRound, after.sides]));
  const gaps = [...ends.values()]
    .filter((sides) => sides[winner])
    .map((sides) => Math.max(...sides.map(({ total }) => total)) - sides[winner].total);
  return Math.max(0, ...gaps);
}
