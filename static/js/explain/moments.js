// Announces the last play if it was a big one: hot dice, a zilch, a new leader and so on.
/** @import { History } from "../engine/history.js" */
/** @import { Line } from "../engine/record.js" */
import { startsFinalRound } from "../engine/record.js";
import { signed, text } from "../engine/wording.js";
import { short, toOthers, turnResult } from "./narration.js";

/** @typedef {{kind: string, title: string, detail: string}} Moment */

/**
 * @param {History} history
 * @returns {Moment | null}
 */
export function momentOf({ game, log }) {
  if (game.over || log?.top.do !== "play") return null;
  if (game.openRecord && game.turn.hotDice) {
    const detail = text("Throw all {n} again", { n: game.turn.hand });
    return { kind: "hot", title: text("Hot dice!"), detail };
  }
  const line = game.lineJustEnded;
  if (!line) return null;
  if (line.after.closing && !line.before.closing) {
    return { kind: "final", title: text("Final round!"), detail: turnResult(line) };
  }
  return line.turn.result === "bank" ? bank(line) : loss(line);
}

/** @param {Line} line */
function loss(line) {
  const { rules, result } = line.turn;
  const [points, penalty] = [rules.scaled(line.turn.points), rules.scaled(line.settlement.penalty)];
  const name = short(line.turn.name);
  const detail = points
    ? text("{name} misses out on {points}", { name, points })
    : text("Nothing for {name}", { name });
  if (penalty) {
    const title = line.settlement.third
      ? text("Third zilch: {penalty}", { penalty })
      : text("First throw: {penalty}", { penalty });
    return { kind: "penalty", title, detail };
  }
  if (result === "over")
    return { kind: "zilch", title: text("Over the target"), detail: toOthers(line) || detail };
  return result === "zilch" ? { kind: "zilch", title: text("Zilch!"), detail } : null;
}

/** @param {Line} line */
function bank(line) {
  const { before, after, player, settlement } = line;
  const own = after.players[player].side;
  const led = before.sides[before.contenders()[0]].total > 0;
  const name = short(after.sides[own].name);
  const banked = signed(after.rules.scaled(settlement.points));
  const bumped = toOthers(line);
  if (bumped) return { kind: "penalty", title: text("Bumped!"), detail: bumped };
  if (startsFinalRound(line) || settlement.restarts) {
    const title = settlement.restarts ? text("One more turn each!") : text("Final round!");
    const total = after.rules.scaled(after.sides[own].total);
    const detail = text("{name} has {total}", { name, total });
    return { kind: "final", title, detail };
  }
  const [ledAlone, leadsAlone] = [before, after].map((at) => String(at.leaders()) === String(own));
  const overtook = led && leadsAlone && !ledAlone;
  if (settlement.opens) {
    const detail = overtook ? `${banked} · ${text("in the lead")}` : banked;
    return { kind: "in", title: text("{name} is on the board!", { name }), detail };
  }
  return overtook
    ? { kind: "lead", title: text("{name} takes the lead", { name }), detail: banked }
    : null;
}
