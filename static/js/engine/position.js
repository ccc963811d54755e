// Where a game stands between turns: totals, seating, whose turn it is, and how it ends.
/** @import { Seat } from "./players.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Settlement } from "./settlement.js" */
/** @import { Player, Side } from "./sides.js" */
import { nameKey } from "./players.js";
import { settleTurn } from "./settlement.js";
import { Turn } from "./turn.js";
import { replaceAt } from "./values.js";

/**
 * @typedef {"final_round" | "target" | "gift" | "six_ones" | "winning_keep"} WayToWin
 * @typedef {WayToWin | "last_side" | "ended_early" | "result_only"} Reason
 * @typedef {{winners: number[], reason: Reason}} Outcome
 */

const EARLIER_IS_BETTER = { first: 1, last: -1, shared: 0 };

/**
 * The state of a game between turns. A side owns a total: it is one player, or a team. Players and
 * sides are identified by their index, which never changes. `seating` gives their order.
 */
export class Position {
  /** @type {Player[]} */
  players = [];
  /** @type {Side[]} */
  sides = [];
  /** @type {number[]} */
  seating = [];
  thrower = 0;
  /** @type {number | null} null where the next turn begins a round, whatever its seat */
  lastThrower = null;
  lastRound = 0;
  turns = 0;
  /** What the previous turn banked, and the dice that it left. */
  lastBank = 0;
  diceLeft = 0;
  /** @type {number[] | null} in the final round: who follows the thrower */
  finalSeats = null;
  /** No bank can extend the final round. */
  closing = false;
  /** @type {number[] | null} in a game of rounds, reseated in this one: who follows */
  roundLeft = null;
  /** @type {Outcome | null} */
  outcome = null;
  date = "";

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

  get mayRestart() {
    return this.finalRound && !this.closing && this.rules.ending === "until_unbeaten";
  }

  /** Whether a bank now would bump a side whose total it lands on. */
  get mayBump() {
    return Boolean(this.rules.bump) && (this.rules.finalRoundBump || !this.finalRound);
  }

  /**
   * Whether a final round forbids joining and reseating. In a game of rounds, that starts only with
   * the last round's first turn.
   */
  get seatsAreFixed() {
    const { rounds } = this.rules;
    return this.finalRound && !(this.lastRound < rounds && rounds <= this.roundOf(this.thrower));
  }

  get alone() {
    return this.sides.length === 1;
  }

  /** The thrower's side. */
  get own() {
    return this.players[this.thrower].side;
  }

  get winners() {
    return this.outcome?.winners.map((side) => this.sides[side]) ?? [];
  }

  /** The names of the winning sides. Playing alone gives no win. */
  get wins() {
    return this.alone ? [] : this.winners.map(({ name }) => name);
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
   * Return the round that a turn by `player` would now belong to.
   * @param {number} player
   */
  roundOf(player) {
    const { seating, lastThrower, lastRound } = this;
    if (lastThrower === null) return lastRound + 1;
    const wraps = this.roundLeft
      ? this.outcome || player !== this.thrower
      : seating.indexOf(player) <= seating.indexOf(lastThrower);
    return wraps ? lastRound + 1 : lastRound;
  }

  /**
   * Return everyone in seating order, starting after `player` and ending with them.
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

  /** Return the seats for a rematch: the players still present, with the second seat first. */
  rematchSeats() {
    const everyone = this.presentSides().size < 2;
    return this.seatsAfter(this.seating[0])
      .filter((player) => everyone || this.players[player].present)
      .map((player) => this.seatOf(player));
  }

  presentSides() {
    return new Set(this.players.filter(({ present }) => present).map(({ side }) => side));
  }

  seatedSides() {
    return [...new Set(this.seating.map((player) => this.players[player].side))];
  }

  /** @param {number} player */
  hasTurnsLeft(player) {
    const landed = this.finalRound && this.rules.room(this.sideOf(player).total) === 0;
    return this.players[player].present && !landed;
  }

  /**
   * Return a negative number if side `a` ranks above side `b`.
   * @param {number} a
   * @param {number} b
   */
  compare(a, b) {
    const [one, other] = [this.sides[a], this.sides[b]];
    return (
      other.total - one.total || (one.since - other.since) * EARLIER_IS_BETTER[this.rules.ties]
    );
  }

  /** Return the sides that can still win, the leader first. */
  contenders() {
    const present = this.presentSides();
    return this.#ranked().filter((side) => present.has(side) || this.sides[side].finished);
  }

  /** Return the sides that would win if the game stopped here. */
  leaders() {
    const best = this.contenders().filter((side, _, [first]) => !this.compare(side, first));
    const shared = this.rules.ties === "shared" && this.sides[best[0]].total;
    return best.length > 1 && !shared
      ? []
      : this.seatedSides().filter((side) => best.includes(side));
  }

  /** Return every side, the winners first. */
  standings() {
    const won = (/** @type {number} */ side) => Number(this.outcome?.winners.includes(side) ?? 0);
    return this.#ranked().sort((a, b) => won(b) - won(a));
  }

  /**
   * Return the thrower's turn before its first step. `stakesDice` replays a high-stakes offer that
   * was taken, which holds while the previous turn is a bank.
   */
  beginTurn(stakesDice = 0) {
    const { rules, lastBank } = this;
    const side = this.sideOf(this.thrower);
    const dice = stakesDice || this.diceLeft;
    const bonus = typeof rules.highStakes === "number" ? rules.highStakes : lastBank;
    const mayTake = side.opened || !rules.stakesNeedOpening;
    return new Turn(rules, {
      name: this.players[this.thrower].name,
      opened: side.opened,
      room: rules.room(side.total),
      pitPoints: rules.pitPoints(side.total),
      offer: mayTake && bonus && lastBank && dice > 0 && dice < rules.dice ? { dice, bonus } : null,
    });
  }

  /**
   * Put the thrower's finished turn on the totals and pass the dice on.
   * @param {Turn} turn
   * @returns {[Position, Settlement]}
   */
  settle(turn) {
    const [settlement, sides, zilches] = settleTurn(this, turn);
    const after = this.notingTurnBy(this.thrower).with({
      players: replaceAt(this.players, this.thrower, { zilches }),
      sides,
      lastBank: settlement.points,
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
    return this.with({ lastThrower: player, lastRound, turns: this.turns + 1 });
  }

  /**
   * @param {number} player
   * @param {string} name
   */
  withName(player, name) {
    const after = this.with({ players: replaceAt(this.players, player, { name }) });
    return this.teams ? after : after.withSide(this.players[player].side, { name });
  }

  /**
   * @param {number} side
   * @param {Partial<Side>} changes
   */
  withSide(side, changes) {
    return this.with({ sides: replaceAt(this.sides, side, changes) });
  }

  /** @param {Position} later */
  namedAs({ players, sides }) {
    /** @type {Position} */
    let position = this;
    for (const [player, { name }] of this.players.entries()) {
      if (name !== players[player].name) position = position.withName(player, players[player].name);
    }
    for (const [side, { name }] of position.sides.entries()) {
      if (name !== sides[side].name) position = position.withSide(side, { name: sides[side].name });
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
      sides.push({ name, opened, since: this.turns, total: 0, finished: false, banks: null });
    }
    return this.with({
      sides,
      players: [...this.players, { name: seat.name, side, zilches: 0, present: true }],
      seating: [...this.seating.slice(0, index), this.players.length, ...this.seating.slice(index)],
    }).#countingRounds();
  }

  /**
   * Apply a new seating order. In a game of rounds, nobody gains or loses a turn by it.
   * @param {number[]} seating
   */
  reseated(seating) {
    const { thrower, rules } = this;
    let after = this.with({ seating });
    if (!this.turns)
      return after.with({ thrower: this.#fromFirstAble(seating)[0] }).#countingRounds();
    const left = this.#restOfRound();
    const follow = after.seatsAfter(thrower).filter((player) => left.includes(player));
    if (this.roundLeft || String(follow) !== String(after.#restOfRound())) {
      if (rules.rounds) after = after.with({ roundLeft: follow });
      if (!rules.rounds || this.roundOf(thrower) > this.lastRound) {
        after = after.with({ lastThrower: null });
      }
    }
    return after.#countingRounds();
  }

  /**
   * @param {number} player
   * @param {boolean} present
   */
  withPresence(player, present) {
    const after = this.with({ players: replaceAt(this.players, player, { present }) });
    if (present || this.outcome) return after;
    if (after.presentSides().size < 2) return after.ended("last_side");
    return player === this.thrower ? after.#nextThrower() : after;
  }

  /** Make the round under way the last one. */
  closingRound() {
    const finalSeats = this.#restOfRound();
    const done = this.presentSides();
    for (const player of [this.thrower, ...finalSeats]) {
      if (this.hasTurnsLeft(player)) done.delete(this.players[player].side);
    }
    const sides = this.sides.map((side, index) => ({ ...side, finished: done.has(index) }));
    return this.with({ sides, finalSeats, closing: true });
  }

  /**
   * Stop the game.
   * @param {Reason} reason
   * @param {number[]} [winners] by default, the leaders
   * @returns {Position}
   */
  ended(reason, winners) {
    if (this.outcome) return this;
    return this.with({ outcome: { winners: winners ?? this.leaders(), reason } });
  }

  /**
   * @param {Partial<Position>} changes
   * @returns {Position}
   */
  with(changes) {
    return Object.assign(new Position(this.rules, this.teams), this, changes);
  }

  #ranked() {
    return [...this.sides.keys()].sort((a, b) => this.compare(a, b));
  }

  /** @returns {Position} */
  #countingRounds() {
    const { rounds } = this.rules;
    const due = rounds && this.roundOf(this.thrower) >= rounds;
    return due && !this.outcome && !this.seatsAreFixed ? this.closingRound() : this;
  }

  #restOfRound() {
    return this.roundLeft ?? this.seating.slice(this.seating.indexOf(this.thrower) + 1);
  }

  /**
   * @param {Turn} turn
   * @param {Settlement} settlement
   */
  #afterTurn(turn, { points, gift, restarts }) {
    const { rules, own, sides, players } = this;
    const reached = points > 0 && rules.reached(sides[own].total);
    if (turn.wins || (reached && !rules.finalRound)) return this.ended(howItWins(turn), [own]);
    if (gift && rules.reached(sides[gift.side].total)) return this.ended("gift", [gift.side]);
    const after = reached || this.closing ? this.withSide(own, { finished: true }) : this;
    if (!restarts && (!reached || this.finalSeats)) return after.#nextThrower();
    const finalSeats =
      rules.finalRound === "later_seats"
        ? this.#restOfRound()
        : this.seatsAfter(this.thrower).filter((player) => players[player].side !== own);
    return after.with({ finalSeats }).#nextThrower();
  }

  #nextThrower() {
    const { finalSeats, roundLeft } = this;
    const seats = finalSeats ?? roundLeft ?? this.seatsAfter(this.thrower);
    const [thrower, ...rest] = this.#fromFirstAble(seats);
    if (thrower !== undefined) {
      const after = this.with({
        thrower,
        finalSeats: finalSeats && rest,
        roundLeft: roundLeft && rest,
      });
      return finalSeats ? after : after.#countingRounds();
    }
    if (finalSeats) return this.ended("final_round");
    const [first] = this.#fromFirstAble(this.seating);
    return this.with({ thrower: first, roundLeft: null, lastThrower: null }).#countingRounds();
  }

  /** @param {number[]} seats */
  #fromFirstAble(seats) {
    const first = seats.findIndex((player) => this.hasTurnsLeft(player));
    return first < 0 ? [] : seats.slice(first);
  }
}

/** @param {Turn} turn */
function howItWins({ typed, throws }) {
  const keep = typed ? null : throws.at(-1)?.keep;
  if (!keep?.wins) return "target";
  return keep.dice === "111111" ? "six_ones" : "winning_keep";
}
