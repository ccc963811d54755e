// The score sheet: a column for each player, a row for each round, and the notes under it.
/** @import { Game } from "../engine/game.js" */
/** @import { Change, Line } from "../engine/record.js" */
import { isLine, resultOf, startsFinalRound } from "../engine/record.js";
import { oldestFirst } from "../engine/values.js";
import { number, signed, text } from "../engine/wording.js";
import { amendment, resultWord, tableChange, toOthers } from "../explain/narration.js";

const MAX_OLD_VALUES = 5;
const MAX_NOTES = 1000;

/** @typedef {ReturnType<typeof cellOf>} Cell */

/** @param {Game} game */
export function sheetOf(game) {
  const { position } = game;
  const { seating, rules } = position;
  /** @type {(Cell | null)[][]} */
  const rounds = Array.from({ length: position.lastRound }, () => seating.map(() => null));
  const lines = game.lines();
  const carried = position.sides.map(() => 0);
  for (const event of game.events()) {
    if (isLine(event)) {
      const { name, side } = position.players[event.player];
      const cell = cellOf(event, name, carried[side]);
      rounds[event.after.lastRound - 1][seating.indexOf(event.player)] = cell;
      carried[side] = 0;
      for (const bump of event.settlement.bumps) carried[bump.side] -= bump.points;
    } else if (event.action.do === "adjust") {
      carried[event.action.side] += event.points;
    }
  }
  const columns = seating.map((player) => {
    const { name, side, present } = position.players[player];
    const { team = "" } = position.seatOf(player);
    return { name, team, side, present, total: rules.scaled(position.sides[side].total) };
  });
  const amendedLines = new Map(
    lines.flatMap((line) => oldestFirst(line.record.amendments).map((change) => [change, line])),
  );
  const amended = oldestFirst(game.amendments).map((change) => ({
    what: amendment(change, position, amendedLines.get(change)),
    comment: change.action.note ?? "",
  }));
  const notes = [...game.events().flatMap((event) => noteOn(event, game)), ...amended];
  if (notes.length > MAX_NOTES) {
    const what = text("The rest are in the game file.");
    notes.splice(MAX_NOTES, Infinity, { what, comment: "" });
  }
  return { columns, rounds, notes };
}

/**
 * @param {Line} line
 * @param {string} name
 * @param {number} carried by bumps and adjustments since the side's turn before
 */
function cellOf(line, name, carried) {
  const { settlement, record, before, after } = line;
  const { rules } = after;
  const by = signed(rules.scaled(carried));
  const result = resultOf(line);
  const points = settlement.penalty ? number(rules.scaled(settlement.penalty)) : resultWord(line);
  const total = rules.scaled(after.sideOf(line.player).total);
  const inFinalRound = before.finalRound || startsFinalRound(line);
  const marks = [
    { applies: carried, symbol: `(${by})`, meaning: text("{by} before the turn", { by }) },
    { applies: settlement.opens, symbol: "★", meaning: text("got on the board") },
    { applies: result === "zilch", symbol: "×", meaning: "" }, // said by the points already
    { applies: settlement.penalty, symbol: "▼", meaning: text("penalty") },
    { applies: settlement.bumps.length, symbol: "↯", meaning: text("bumped someone") },
    { applies: inFinalRound, symbol: "⚑", meaning: text("final round") },
    { applies: record.amendments, symbol: "✎", meaning: text("edited or disputed") },
  ].filter(({ applies }) => applies);
  const said = [points, ...marks.map(({ meaning }) => meaning).filter(Boolean)].join(", ");
  return {
    number: after.turns,
    result,
    points,
    total,
    marks: marks.map(({ symbol }) => symbol),
    was: oldestFirst(record.amendments)
      .flatMap(({ action, old }) => (action.do === "correct" && old ? resultWord(old, rules) : []))
      .slice(-MAX_OLD_VALUES),
    spoken: text("Round {round}, {name}: {points}, total {total}", {
      round: after.lastRound,
      name,
      points: said,
      total,
    }),
  };
}

/**
 * @param {Line | Change} event
 * @param {Game} game
 */
function noteOn(event, game) {
  if (!isLine(event) && event.action.do === "set_result") {
    return [{ what: tableChange(event, game.position), comment: "" }]; // it belongs to no round
  }
  const round = Math.max(event.after.lastRound, 1);
  const [what, detail] = isLine(event)
    ? [
        text("Round {round}, {name}", { round, name: game.name(event.player) }),
        event.struck?.message ?? toOthers(event),
      ]
    : [text("Round {round}", { round }), tableChange(event, game.position)];
  const comment = (!isLine(event) && event.action.do === "adjust" && event.action.note) || "";
  return detail ? [{ what: text("{what}: {detail}", { what, detail }), comment }] : [];
}
