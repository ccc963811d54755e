// Tells test_pad.py which keys the pad offers, and what each would enter.
import { readSteps, writeSteps } from "../../static/js/engine/notation.js";
import { Rules } from "../../static/js/engine/rules.js";
import { Turn } from "../../static/js/engine/turn.js";
import { Pad } from "../../static/js/play/pad/pad.js";
import { serve } from "./pipe.js";

const KEYS = ["roll", "bank", "zilch", "later", "skip", "stakes"];

function describe(pad) {
  const offered = KEYS.filter((key) => pad.offers(key));
  return {
    keys: Object.fromEntries(offered.map((key) => [key, writeSteps(pad.stepsFor(key))])),
    takesDice: pad.diceAllowed > 0,
    wholeThrow: pad.wholeThrow,
  };
}

/** Describe the empty pad, then the pad with each keep of each throw, and with each total. */
function pads(unplayed, play, throws, totals) {
  const turn = new Turn(new Rules(unplayed.pack), unplayed).playAll(readSteps(play));
  const empty = new Pad(turn, false);
  const withDice = throws
    .map((dice) => empty.showing(dice))
    .flatMap((pad) => [pad, ...pad.keeps.map(({ dice }) => pad.with({ chosen: dice }))]);
  const withTotals = totals.map((total) => empty.switched().typed(String(total)));
  return [empty, ...withDice, ...withTotals].map(describe);
}

await serve({ pads });
