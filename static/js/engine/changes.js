// Checks and applies changes other than turns: joins, leaves, adjustments, seats and the end.
/** @import { Join, Presence, TableChange } from "./entries.js" */
/** @import { Position } from "./position.js" */
/** @import { Turn } from "./turn.js" */
import { Refusal, tooNew, unreadable } from "./errors.js";
import { checkPlayerCount, readName } from "./players.js";
import { isPoints, MAX_POINTS, STEP } from "./rules.js";
import { gaining, losing } from "./sides.js";
import { text } from "./wording.js";

const MAX_TOTAL = 10 * MAX_POINTS;

/**
 * Return `action` as it will be logged, or throw if it is not allowed during `turn`.
 * @param {Position} position
 * @param {Turn} turn
 * @param {TableChange} action
 */
export function checkedChange(position, turn, action) {
  const { rules, seating, sides, own } = position;
  if (action.do === "join") return checkedJoin(position, turn, action);
  if (action.do === "leave" || action.do === "come_back") checkPresence(position, action);
  if (action.do === "adjust") {
    oneOf(sides, action.side);
    if (!action.points || !isPoints(Math.abs(action.points))) {
      const values = { steps: rules.firstSteps, most: rules.scaled(MAX_POINTS) };
      const reason = text("Add or take away {steps} up to {most}.", values);
      throw new Refusal("bad_total", reason);
    }
  }
  if (action.do === "reseat") {
    if (String([...action.order].sort()) !== String([...seating].sort())) {
      throw new Refusal("no_such_player", text("Put everyone in the new order, once each."));
    }
    if (String(action.order) === String(seating)) {
      throw new Refusal("no_change", text("You already play in that order."));
    }
  }
  if (action.do === "set_result") {
    if (action.totals.length !== sides.length) {
      throw new Refusal("no_such_player", text("Give a total for every player or team."));
    }
    if (action.totals.some((total) => total % STEP || Math.abs(total) > MAX_TOTAL)) {
      const values = { step: rules.scaled(STEP), most: rules.scaled(MAX_TOTAL) };
      const reason = text("Totals go in {step}s, up to {most}.", values);
      throw new Refusal("bad_total", reason);
    }
  }
  const refusal = outOfPlace(position, action);
  if (refusal) throw refusal;
  const changesRoom = rules.exact && action.do === "adjust" && action.side === own;
  if (turn.steps.length && (action.do === "reseat" || action.do === "set_result" || changesRoom)) {
    const reason = text("Let {name} finish this turn first.", { name: turn.name });
    throw new Refusal("turn_started", reason);
  }
  return action;
}

/**
 * Return why `action` is not allowed in this position, if it is not. A correction can move a change
 * that was once allowed to such a position.
 * @param {Position} position
 * @param {TableChange} action
 */
export function outOfPlace({ rules, sides, turns, outcome, finalRound, seatsAreFixed }, action) {
  if (!["adjust", "finish_round", "reseat", "set_result"].includes(action.do)) return null;
  if (outcome) return new Refusal("game_over", text("The game is over."));
  if (action.do === "set_result") {
    if (!turns) return null;
    return new Refusal("turn_started", text("This game has turns, so its totals come from them."));
  }
  if (action.do === "adjust") {
    const { total } = sides[action.side];
    const wasPast = rules.reached(total) && !rules.exact;
    if (action.points < 0 || !rules.reached(total + action.points) || wasPast) return null;
    const reason = text("You can’t reach {target} by adjusting a score.", {
      target: rules.scaled(rules.target),
    });
    return new Refusal("reaches_target", reason);
  }
  if (action.do === "finish_round" && finalRound) {
    return new Refusal("final_round", text("It’s already the final round."));
  }
  if (!seatsAreFixed) return null;
  return new Refusal("final_round", text("You can’t change seats in the final round."));
}

/**
 * @param {Position} position
 * @param {TableChange} action
 */
export function applyChange(position, action) {
  switch (action.do) {
    case "join":
      return position.joined(action, action.seat);
    case "leave":
    case "come_back":
      return position.withPresence(action.player, action.do === "come_back");
    case "end_early":
      return position.ended("ended_early");
    case "finish_round":
      return position.closingRound();
    case "adjust":
      return adjusted(position, action.side, action.points);
    case "reseat":
      return position.reseated(action.order);
    case "set_date":
      return position.with({ date: action.date });
    case "set_result":
      return withResult(position, action.totals);
    default:
      throw tooNew(/** @type {{do: string}} */ (action).do);
  }
}

/**
 * Return the player or side at `index`, or refuse if there is none.
 * @template T
 * @param {T[]} items
 * @param {number} index
 */
export function oneOf(items, index) {
  if (!items[index]) throw new Refusal("no_such_player", text("That player isn’t in this game."));
  return items[index];
}

/**
 * @param {Position} position
 * @param {number} side
 * @param {number} points
 */
function adjusted(position, side, points) {
  const [own, when] = [position.sides[side], position.turns + 0.5]; // between two turns
  const after =
    points > 0 ? gaining(own, points, when) : losing(own, position.rules, -points, when);
  return position.withSide(side, after);
}

/**
 * End the game on these totals. Equal highest ones share the win, since no order is known.
 * @param {Position} position
 * @param {number[]} totals
 */
function withResult(position, totals) {
  const sides = position.sides.map((side, at) => ({ ...side, total: totals[at], opened: true }));
  const highest = Math.max(...totals);
  const winners = highest ? position.seatedSides().filter((side) => totals[side] === highest) : [];
  return position.with({ sides }).ended("result_only", winners);
}

/**
 * @param {Position} position
 * @param {Presence} action
 */
function checkPresence({ players, alone }, action) {
  const { name, present } = oneOf(players, action.player);
  if (action.do === "come_back") {
    if (present) throw new Refusal("playing", text("{name} is still playing.", { name }));
  } else if (!present) {
    throw new Refusal("not_playing", text("{name} has left.", { name }));
  } else if (alone) {
    throw new Refusal("playing", text("Nobody else is playing. End the game instead."));
  }
}

/**
 * @param {Position} position
 * @param {Turn} turn
 * @param {Join} join
 * @returns {Join}
 */
function checkedJoin(position, turn, { name: typed, seat, team = "", late }) {
  const { finalRound, seatsAreFixed, players, teams } = position;
  if (finalRound && (seatsAreFixed || turn.steps.length) && !late) {
    throw new Refusal("final_round", text("Nobody can join during the final round."));
  }
  checkPlayerCount(players.length + 1);
  const taken = players.map((player) => player.name);
  const name = readName(typed, taken);
  if (seat < 0 || seat > players.length) {
    throw unreadable(text("There’s no seat {number} at this table.", { number: seat + 1 }));
  }
  if (teams && !team.trim()) throw unreadable(text("{name} needs a team.", { name }));
  if (team && !teams) throw unreadable(text("This game has no teams."));
  return { do: "join", name, seat, team: team && readName(team) };
}
