// The big moments of a game: what the last play did, if it is worth the whole felt.
/** @import { History } from "../engine/history.js" */
/** @import { Line } from "../engine/record.js" */
import { isLine } from "../engine/record.js";
import { signed, text } from "../engine/wording.js";
import { gift, short } from "./narration.js";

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
  const line = game.past?.top;
  if (game.openRecord || !line || !isLine(line)) return null;
  return line.turn.result === "bank" ? bank(line) : loss(line);
}

/** @param {Line} line */
function loss(line) {
  const { points, result } = line.turn;
  const { penalty } = line.settlement;
  const name = short(line.turn.name);
  const detail = points
    ? text("{name} loses {points}", { name, points })
    : text("Nothing for {name}", { name });
  if (penalty)
    return { kind: "penalty", title: text("Third zilch: {penalty}", { penalty }), detail };
  if (result === "over")
    return { kind: "zilch", title: text("Over the target"), detail: gift(line) || detail };
  return result === "zilch" ? { kind: "zilch", title: text("Zilch!"), detail } : null;
}

/** @param {Line} line */
function bank({ before, after, player, settlement }) {
  const own = after.players[player].side;
  const [wasLeading] = before.contenders();
  const name = short(after.sides[own].name);
  const banked = signed(settlement.points);
  if (after.finalRound && !before.finalRound) {
    const detail = text("{name} has {total}", { name, total: after.sides[own].total });
    return { kind: "final", title: text("Final round!"), detail };
  }
  const overtook =
    after.contenders()[0] === own && own !== wasLeading && before.sides[wasLeading].total > 0;
  if (settlement.opens) {
    const detail = overtook ? `${banked} · ${text("in the lead")}` : banked;
    return { kind: "in", title: text("{name} is in!", { name }), detail };
  }
  return overtook
    ? { kind: "lead", title: text("{name} takes the lead", { name }), detail: banked }
    : null;
}
