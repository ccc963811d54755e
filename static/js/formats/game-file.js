// Writes the JSON game file of docs/formats.md, exactly as the server does.
/** @import { History } from "../engine/history.js" */
import { writeSteps } from "../engine/notation.js";

const FORMAT = 1;

/**
 * @param {{id: string, started: string}} beginning
 * @param {History} history
 */
export function writeGame({ id, started }, history) {
  const { game, first } = history;
  const turns = game.lines().map((line) => ({
    player: game.name(line.player),
    play: writeSteps(line.turn.steps),
    ...(line.struck ? { struck_out: writeSteps(line.record.steps) } : {}),
  }));
  if (game.openRecord) turns.push({ player: game.turn.name, play: writeSteps(game.turn.steps) });
  const file = {
    format: FORMAT,
    id,
    rules: game.rules.pack.settings,
    players: game.position.seating.map((player) => game.position.seatOf(player)),
    turns,
    started,
    history: {
      rules: first.rules.pack.settings,
      players: first.seats,
      entries: history.entries().map((entry) => ({ ...entry, key: undefined })),
    },
  };
  return `${JSON.stringify(file, null, 1)}\n`;
}
