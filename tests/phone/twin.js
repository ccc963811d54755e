// Shows the phone's engine to test_twin.py, in the form that the test gives the Python engine.
import { attempt, Refusal } from "../../static/js/engine/errors.js";
import { Game } from "../../static/js/engine/game.js";
import { writeSteps } from "../../static/js/engine/notation.js";
import {
  fillingTeams,
  nameKey,
  readSeats,
  seatAlternately,
} from "../../static/js/engine/players.js";
import { certainResult } from "../../static/js/engine/prospects.js";
import { Rules } from "../../static/js/engine/rules.js";
import { breakdown } from "../../static/js/engine/scoring.js";
import { boardOf } from "../../static/js/explain/board.js";
import { anySituation, judgeThrow, situationIn } from "../../static/js/explain/referee.js";
import { Pad } from "../../static/js/play/pad/pad.js";
import { writeGame } from "../../static/js/formats/game-file.js";
import { sheetOf } from "../../static/js/exports/sheet.js";
import { Replay } from "../../static/js/sync/replay.js";
import { serve } from "./pipe.js";

function orRefusal(work) {
  const result = attempt(work);
  return result instanceof Refusal ? [result.code, result.message] : result;
}

/** Every field, under its Python name, so that one which either engine lacks is a difference. */
function fields(value) {
  if (Array.isArray(value)) return value.map(fields);
  if (value === null || typeof value !== "object") return value;
  const snake = (name) => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
  const named = Object.entries(value).filter(([name]) => name !== "rules");
  return Object.fromEntries(named.map(([name, inner]) => [snake(name), fields(inner)]));
}

function stateOf(history, earlierWinners) {
  const { position, turn, over } = history.game;
  const throws = turn.throws.map((one) => ({ ...one, keep: one.keep?.dice ?? null }));
  return {
    position: fields(position),
    turn: over ? null : fields({ ...turn, steps: writeSteps(turn.steps), throws }),
    allowed: over ? null : [turn.mayThrow, turn.mayBank],
    aside: over ? null : turn.keptDice,
    counts: [history.revision, history.steps, history.reworkedSteps],
    stacks: [history.done !== null, history.undone !== null],
    board: boardOf(history, earlierWinners),
    fate: over ? null : certainResult(position, turn.with({ result: "bank" })),
  };
}

function play({ beginning, packs, entries, earlierWinners }) {
  let { history } = new Replay(beginning, () => packs).run([]);
  const steps = entries.map((entry) =>
    orRefusal(() => stateOf((history = history.enter(entry)), earlierWinners)),
  );
  const { rounds, notes } = sheetOf(history.game);
  const file = JSON.parse(writeGame(beginning, history));
  return { steps, rounds, notes, file, rematch: history.game.position.rematchSeats() };
}

function keeps(pack, throws) {
  const rules = new Rules(pack);
  const shown = (keep) => [keep.dice, keep.points, keep.wins, breakdown(keep, rules)];
  return throws.map((dice) => rules.scoring.keeps(dice).map(shown));
}

function verdicts(pack, players, plays, claims) {
  const rules = new Rules(pack);
  let game = players && Game.start(rules, players);
  for (const play of plays) game = game.play({ play });
  const situation = game ? situationIn(game) : anySituation(rules);
  return claims.map(([dice, claim]) => {
    const { right, headline, reasons } = judgeThrow(situation, dice, claim);
    return [right, headline, reasons];
  });
}

/** The keeps that tapping the dice of each throw can reach. */
function reachable(pack, throws) {
  const { turn } = anySituation(new Rules(pack));
  return throws.map((dice) => {
    const first = new Pad(turn, false).showing(dice);
    const found = new Map([[first.keep?.dice, first]]);
    for (const pad of found.values()) {
      for (const place of [...dice].keys()) {
        const next = pad.toggled(place);
        if (!found.has(next.keep?.dice)) found.set(next.keep?.dice, next);
      }
    }
    return [...found.keys()].filter(Boolean).sort();
  });
}

await serve({
  play,
  keeps,
  verdicts,
  reachable,
  compile: (pack) => orRefusal(() => new Rules(pack).dice),
  fillingTeams,
  nameKeys: (names) => names.map(nameKey),
  seats: (stated) => orRefusal(() => seatAlternately(readSeats(stated))),
});
