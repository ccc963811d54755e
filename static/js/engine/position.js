// Where a game stands between turns: totals, seating, whose turn it is, and how it ends.
/** @import { Seat } from "./players.js" */
/** @import { Rules } from "./rules.js" */
import { nameKey } from "./players.js";
import { STEP } from "./rules.js";
import { Turn } from "./turn.js";
import { put } from "./values.js";

export const ZILCHES_FOR_PENALTY = 3;

/**
 * @typedef {{name: string, side: number, zilches: number, present: boolean}} Player
 * @typedef {"final_round" | "target" | "gift" | "six_ones" | "last_side" | "ended_early"} Reason
 * @typedef {{winner: number | null, reason: Reason}} Outcome
 * @typedef {{side: number, points: number, lost: boolean}} Gift
 * @typedef {{points: number, penalty: number, opens: boolean, gift: Gift | null}} Settlement
 */

/**
 * @typedef {object} Side
 * @property {string} name
 * @property {boolean} opened
 * @property {number} since the turn that gave it this total; the earlier one wins a tie
 * @property {number} total
 * @property {boolean} reachedTarget
 */

/** @type {Settlement} */
export const NO_POINTS = { points: 0, penalty: 0, opens: false, gift: null };

/** Players and sides are known by their index, which never changes; `seating` orders them. */
export class Position {
  /** @type {Player[]} */
  players = [];
  /** @type {Side[]} */
  sides = [];
  /** @type {number[]} */
  seating = [];
  thrower = 0;
  /** @type {number | null} */
  lastThrower = null;
  lastRound = 0;
  turns = 0;
  /** What the turn before banked, and the dice that it left. */
  lastBank = 0;
  diceLeft = 0;
  /** @type {number[] | null} in the final round: who follows the thrower */
  finalSeats = null;
  /** @type {Outcome | null} */
  outcome = null;

  /**
   * @param {Rules} rules
   * @param {boolean} teams
   */
  constructor(rules, teams) {
    this.rules = rules;
    this.teams = teams;
  }

  /**
   * @param {Rules} rules
   * @param {Seat[]} seats
   */
  static start(rules, seats) {
    const empty = new Position(rules, Boolean(seats[0].team));
    return seats.reduce((position, seat, index) => position.joined(seat, index), empty);
  }

  get finalRound() {
    return this.finalSeats !== null && !this.outcome;
  }

  get winner() {
    const side = this.outcome?.winner ?? null;
    return side === null ? null : this.sides[side];
  }

  /** @param {number} player */
  sideOf(player) {
    return this.sides[this.players[player].side];
  }

  /**
   * @param {number} player
   * @returns {Seat}
   */
  seatOf(player) {
    const { name } = this.players[player];
    return this.teams ? { name, team: this.sideOf(player).name } : { name };
  }

  /**
   * The round that a turn by `player` would now belong to.
   * @param {number} player
   */
  roundOf(player) {
    const { seating, lastThrower } = this;
    const wraps = lastThrower === null || seating.indexOf(player) <= seating.indexOf(lastThrower);
    return this.lastRound + Number(wraps);
  }

  /**
   * Everyone in seating order, starting after `player` and ending with them.
   * @param {number} player
   */
  seatsAfter(player) {
    const seat = this.seating.indexOf(player) + 1;
    return [...this.seating.slice(seat), ...this.seating.slice(0, seat)];
  }

  presentSeats() {
    const present = this.seating.filter((player) => this.players[player].present);
    return present.map((player) => this.seatOf(player));
  }

  /** Those still at the table, the second seat first. */
  rematchSeats() {
    const everyone = this.presentSides().size < 2;
    return this.seatsAfter(this.seating[0])
      .filter((player) => everyone || this.players[player].present)
      .map((player) => this.seatOf(player));
  }

  presentSides() {
    return new Set(this.players.filter(({ present }) => present).map(({ side }) => side));
  }

  /** The sides that can still win, the leader first. */
  contenders() {
    const present = this.presentSides();
    return this.#ranked().filter((side) => present.has(side) || this.sides[side].reachedTarget);
  }

  /** Every side, the winner first. */
  standings() {
    const winner = this.outcome?.winner;
    return this.#ranked().sort((a, b) => Number(b === winner) - Number(a === winner));
  }

  /** The bank that would put the thrower's side ahead; 0 if it leads already. */
  pointsToLead() {
    const [leader] = this.contenders();
    const own = this.players[this.thrower].side;
    return leader === own ? 0 : this.sides[leader].total - this.sides[own].total + STEP;
  }

  /**
   * What the thrower's finished turn would make certain for their side.
   * @param {Turn} turn
   */
  fate(turn) {
    const [after] = this.settle(turn);
    const own = this.players[this.thrower].side;
    if (after.outcome) return after.outcome.winner === own ? "wins" : "loses";
    if (!after.finalSeats) return null;
    const toCome = [after.thrower, ...after.finalSeats].map((player) => after.players[player]);
    const unsettled = toCome.filter(({ present }) => present).map(({ side }) => side);
    const ahead = after.contenders().slice(0, after.contenders().indexOf(own));
    const beaten = ahead.some((side) => !unsettled.includes(side));
    return beaten && !unsettled.includes(own) ? "loses" : null;
  }

  /** What a zilch would now cost the thrower's side, besides the turn points. */
  penaltyAtStake() {
    const { zilchPenalty, negativeTotals } = this.rules;
    if (this.players[this.thrower].zilches + 1 < ZILCHES_FOR_PENALTY) return 0;
    return negativeTotals ? zilchPenalty : Math.min(zilchPenalty, this.sideOf(this.thrower).total);
  }

  /** `stakesDice` is an offer once taken: it stands while the turn before is a bank. */
  beginTurn(stakesDice = 0) {
    const { rules, lastBank } = this;
    const side = this.sideOf(this.thrower);
    const dice = stakesDice || this.diceLeft;
    const bonus = typeof rules.highStakes === "number" ? rules.highStakes : lastBank;
    return new Turn(rules, {
      name: this.players[this.thrower].name,
      opened: side.opened,
      room: rules.exact ? rules.target - side.total : null,
      offer: bonus && lastBank && dice > 0 && dice < rules.dice ? { dice, bonus } : null,
    });
  }

  /**
   * Put the thrower's finished turn on the totals and pass the dice on.
   * @param {Turn} turn
   * @returns {[Position, Settlement]}
   */
  settle(turn) {
    const player = this.players[this.thrower];
    const settlement = this.#settlement(turn);
    const { points, penalty, opens, gift } = settlement;
    let zilches = turn.result === "skip" ? player.zilches : 0;
    if (turn.result === "zilch") zilches = (player.zilches + 1) % ZILCHES_FOR_PENALTY;
    let sides = this.#credit(this.sides, player.side, points + penalty);
    if (opens) sides = put(sides, player.side, { opened: true });
    if (gift && !gift.lost) sides = this.#credit(sides, gift.side, gift.points);
    const after = this.notingTurnBy(this.thrower).#with({
      players: put(this.players, this.thrower, { zilches }),
      sides,
      lastBank: points,
      diceLeft: turn.typed ? 0 : turn.hand,
    });
    return [after.#afterTurn(turn, settlement), settlement];
  }

  /**
   * Count a line on the sheet, without touching a total or passing the dice.
   * @param {number} player
   */
  notingTurnBy(player) {
    const lastRound = this.roundOf(player);
    return this.#with({ lastThrower: player, lastRound, turns: this.turns + 1 });
  }

  /**
   * @param {number} player
   * @param {string} name
   */
  withName(player, name) {
    const { players, sides, teams } = this;
    const named = teams ? sides : put(sides, players[player].side, { name });
    return this.#with({ players: put(players, player, { name }), sides: named });
  }

  /** @param {Position} later */
  namedAs({ players }) {
    /** @type {Position} */
    let position = this;
    for (const [player, { name }] of this.players.entries()) {
      if (name !== players[player].name) position = position.withName(player, players[player].name);
    }
    return position;
  }

  /**
   * @param {Seat} seat
   * @param {number} index
   */
  joined(seat, index) {
    const name = seat.team || seat.name;
    const sides = [...this.sides];
    let side = sides.findIndex((other) => nameKey(other.name) === nameKey(name));
    if (side < 0) {
      side = sides.length;
      const opened = !this.rules.opening;
      sides.push({ name, opened, since: this.turns, total: 0, reachedTarget: false });
    }
    return this.#with({
      sides,
      players: [...this.players, { name: seat.name, side, zilches: 0, present: true }],
      seating: [...this.seating.slice(0, index), this.players.length, ...this.seating.slice(index)],
    });
  }

  /**
   * @param {number} player
   * @param {boolean} present
   */
  withPresence(player, present) {
    const after = this.#with({ players: put(this.players, player, { present }) });
    if (present || this.outcome) return after;
    if (after.presentSides().size < 2) return after.ended("last_side");
    return player === this.thrower ? after.#nextThrower() : after;
  }

  /**
   * Stop the game; the leader wins.
   * @param {Reason} reason
   * @returns {Position}
   */
  ended(reason) {
    if (this.outcome) return this;
    const [leader, second] = this.contenders();
    const level = second !== undefined && this.#compare(leader, second) === 0;
    return this.#with({ outcome: { winner: level ? null : leader, reason } });
  }

  /**
   * @param {Partial<Position>} changes
   * @returns {Position}
   */
  #with(changes) {
    return Object.assign(new Position(this.rules, this.teams), this, changes);
  }

  #ranked() {
    return [...this.sides.keys()].sort((a, b) => this.#compare(a, b));
  }

  /**
   * @param {number} a
   * @param {number} b
   */
  #compare(a, b) {
    return this.sides[b].total - this.sides[a].total || this.sides[a].since - this.sides[b].since;
  }

  /**
   * @param {Turn} turn
   * @returns {Settlement}
   */
  #settlement({ result, points, opened }) {
    if (result === "bank") return { ...NO_POINTS, points, opens: !opened };
    if (result === "zilch") return { ...NO_POINTS, penalty: 0 - this.penaltyAtStake() };
    if (result !== "over" || this.rules.ending !== "welfare") return NO_POINTS;
    const own = this.players[this.thrower].side;
    const [{ side }] = this.seatsAfter(this.thrower)
      .map((player) => this.players[player])
      .filter((player) => player.present && player.side !== own)
      .sort((a, b) => this.sides[a.side].total - this.sides[b.side].total);
    const lost = this.sides[side].total + points > this.rules.target;
    return { ...NO_POINTS, gift: { side, points, lost } };
  }

  /**
   * @param {Side[]} sides
   * @param {number} index
   * @param {number} points
   */
  #credit(sides, index, points) {
    if (!points) return sides;
    const total = sides[index].total + points;
    const reachedTarget = sides[index].reachedTarget || total >= this.rules.target;
    return put(sides, index, { total, since: this.turns + 1, reachedTarget });
  }

  /**
   * @param {Turn} turn
   * @param {Settlement} settlement
   */
  #afterTurn(turn, { gift }) {
    const own = this.players[this.thrower].side;
    if (turn.wins) {
      const byOnes = !turn.typed && turn.throws.at(-1)?.keep?.wins;
      return this.#with({ outcome: { winner: own, reason: byOnes ? "six_ones" : "target" } });
    }
    if (gift && this.sides[gift.side].reachedTarget) {
      return this.#with({ outcome: { winner: gift.side, reason: "gift" } });
    }
    if (this.finalSeats || !this.sides[own].reachedTarget) return this.#nextThrower();
    if (this.rules.ending === "first_to_target") {
      return this.#with({ outcome: { winner: own, reason: "target" } });
    }
    const finalSeats =
      this.rules.ending === "finish_round"
        ? this.seating.slice(this.seating.indexOf(this.thrower) + 1)
        : this.seatsAfter(this.thrower).filter((player) => this.players[player].side !== own);
    return this.#with({ finalSeats }).#nextThrower();
  }

  #nextThrower() {
    const seats = this.finalSeats ?? this.seatsAfter(this.thrower);
    const next = seats.findIndex((player) => this.players[player].present);
    if (next < 0) return this.ended("final_round");
    const finalSeats = this.finalSeats && seats.slice(next + 1);
    return this.#with({ thrower: seats[next], finalSeats });
  }
}
