// A game: its finished turns, the turn under way, and the checks on what is entered next.
/** @import { Place, Play, Rename, TableChange } from "./entries.js" */
/** @import { Seat } from "./players.js" */
/** @import { Amendment, Change, Line, TurnRecord } from "./record.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Turn } from "./turn.js" */
/** @import { Stack } from "./values.js" */
import { applyChange, checkedChange, oneOf, outOfPlace } from "./changes.js";
import { attempt, Refusal, unreadable } from "./errors.js";
import { readSteps } from "./notation.js";
import { readName } from "./players.js";
import { Position } from "./position.js";
import { isLine, newRecord, withSteps } from "./record.js";
import { oldestFirst } from "./values.js";
import { listed, text } from "./wording.js";

const MAX_TURNS = 5000;

export class Game {
  /** @type {TurnRecord | null} what has been entered for `turn` */
  openRecord = null;
  /** @type {Stack<Amendment>} */
  amendments = null;

  /**
   * @param {Seat[]} seats those who began it
   * @param {Position} position
   * @param {Stack<Line | Change>} past
   */
  constructor(seats, position, past = null) {
    this.seats = seats;
    this.position = position;
    this.past = past;
    /** Under way, or about to begin; meaningless once the game is over. */
    this.turn = position.beginTurn();
  }

  /**
   * @param {Rules} rules
   * @param {Seat[]} seats
   */
  static start(rules, seats) {
    return new Game(seats, Position.start(rules, seats));
  }

  get rules() {
    return this.position.rules;
  }

  get over() {
    return this.position.outcome !== null;
  }

  /** The line that the last turn put on the sheet, or null once a turn or a change follows it. */
  get lineJustEnded() {
    const { openRecord, past } = this;
    return !openRecord && past && isLine(past.top) ? past.top : null;
  }

  /**
   * Where the next play belongs.
   * @returns {Place}
   */
  get place() {
    const { thrower, turns } = this.position;
    const step = this.turn.withoutWaitingThrow().steps.length + 1;
    return { player: thrower, turn: turns + 1, step };
  }

  /**
   * @param {Partial<Game>} changes
   * @returns {Game}
   */
  with(changes) {
    return Object.assign(new Game(this.seats, this.position), this, changes);
  }

  events() {
    return oldestFirst(this.past).map((event) => this.asNamedNow(event));
  }

  /**
   * Return `event` with the players' current names. A rename does not rewrite `past`, so that it
   * costs the same however long the game is.
   * @template {Line | Change} T
   * @param {T} event
   * @returns {T}
   */
  asNamedNow(event) {
    const after = event.after.namedAs(this.position);
    if (after === event.after) return event;
    if (!isLine(event)) {
      const joined = event.action.do === "join" && after.seatOf(after.players.length - 1);
      return { ...event, action: { ...event.action, ...joined }, after };
    }
    const before = event.before.namedAs(after);
    const turn = event.turn.with({ name: before.players[before.thrower].name });
    const why = () =>
      event.outOfTurn ? noTurnFor(event.player, before) : replayed(before, event.record);
    return { ...event, turn, before, after, struck: event.struck && why() };
  }

  lines() {
    return this.events().filter(isLine);
  }

  /** @param {number} number */
  line(number) {
    if (number < 1 || number > this.position.turns) {
      throw new Refusal(
        "no_such_turn",
        text("There’s no turn {number} on the score sheet.", { number }),
      );
    }
    return this.asNamedNow(oldestFirst(this.past).filter(isLine)[number - 1]);
  }

  /**
   * Return `action` with its player, turn and step. Refuse it if it names other ones.
   * @template {Play} T
   * @param {T} action
   */
  placed(action) {
    this.checkUnfinished();
    const { place } = this;
    const { player, turn, step } = { ...place, ...action };
    if (player !== place.player) {
      const names = { name: this.turn.name, other: oneOf(this.position.players, player).name };
      throw new Refusal("wrong_player", text("It’s {name}’s turn, not {other}’s.", names));
    }
    if (turn !== place.turn || step !== place.step) {
      throw new Refusal("wrong_place", text("The game has moved on since then."));
    }
    return { ...action, ...place };
  }

  /**
   * Add the steps of a `placed` play. They replace a throw that is waiting for its keep.
   * @param {Play} action
   */
  play(action) {
    this.checkTurnLimit();
    const steps = readSteps(action.play);
    if (!steps.length) throw new Refusal("bad_notation", text("Add some dice or points first."));
    let turn = this.turn.withoutWaitingThrow();
    if (action.stakes_dice && !turn.steps.length)
      turn = this.position.beginTurn(action.stakes_dice);
    turn = turn.playAll(steps);
    const record = this.openRecord ?? newRecord(this.position.thrower);
    return this.withTurn(withSteps(record, turn), turn);
  }

  /**
   * Return the game with `turn` as the thrower's turn, without checking it.
   * @param {TurnRecord} record
   * @param {Turn} turn
   * @param {Refusal | null} struck
   */
  withTurn(record, turn, struck = null) {
    if (!turn.result) return this.with({ turn, openRecord: record });
    const before = this.position;
    const [after, settlement] = before.settle(turn);
    const player = before.thrower;
    const line = { record, player, turn, settlement, before, after, struck, outOfTurn: false };
    return this.withEvent(line);
  }

  /** @param {Line | Change} event */
  withEvent(event) {
    const game = new Game(this.seats, event.after, { top: event, rest: this.past });
    return Object.assign(game, { amendments: this.amendments });
  }

  /** @param {Rename} action */
  rename(action) {
    const { players, sides, teams } = this.position;
    const isTeam = action.do === "rename_team";
    if (isTeam && !teams) throw unreadable(text("This game has no teams."));
    /** @type {[{name: string}[], number]} */
    const [named, index] = isTeam ? [sides, action.side] : [players, action.player];
    const old = oneOf(named, index).name;
    const others = named.map(({ name }) => name).filter((name) => name !== old);
    const name = readName(action.name, others);
    const position = isTeam
      ? this.position.withSide(index, { name })
      : this.position.withName(index, name);
    return this.with({
      seats: this.seats.map((_, player) => position.seatOf(player)),
      position,
      turn: this.turn.with({ name: position.players[position.thrower].name }),
    });
  }

  /** @param {TableChange} action */
  change(action) {
    if (action.do !== "set_date" && !(action.do === "join" && action.late)) this.checkUnfinished();
    return this.withChange(checkedChange(this.position, this.turn, action));
  }

  /**
   * Apply a change that was checked when entered. Strike it out if it no longer fits.
   * @param {TableChange} action
   */
  withChange(action) {
    const { position: before, turn, openRecord } = this;
    const struck = outOfPlace(before, action);
    const after = struck ? before : applyChange(before, action);
    const points =
      action.do === "adjust" ? after.sides[action.side].total - before.sides[action.side].total : 0;
    const game = this.withEvent({ action, after, points, struck });
    const goesOn =
      !after.outcome && after.thrower === before.thrower && game.turn.room === turn.room;
    const { pitPoints } = game.turn;
    return goesOn ? game.with({ turn: turn.with({ pitPoints }), openRecord }) : game;
  }

  /** @param {number} player */
  name(player) {
    return this.position.players[player].name;
  }

  checkUnfinished() {
    if (this.over) throw gameOver(this.position);
  }

  checkTurnLimit() {
    if (this.position.turns >= MAX_TURNS) {
      const most = MAX_TURNS;
      const reason = text("A game can have up to {most} turns. End it from the menu.", { most });
      throw new Refusal("too_long", reason);
    }
  }
}

/** @param {Position} position */
function gameOver({ wins }) {
  const reason = wins.length
    ? text("The game is over: {name} won.", { name: listed(wins) })
    : text("The game is over.");
  return new Refusal("game_over", reason);
}

/** @param {Turn} turn */
export function unfinished({ name, points, rules }) {
  return new Refusal(
    "turn_unfinished",
    text("{name}’s turn stops at {points}. It needs to end with a bank or a zilch.", {
      name,
      points: rules.scaled(points),
    }),
  );
}

/**
 * Replay a recorded turn in `position`. Return the turn, or why it is no longer legal.
 * @param {Position} position
 * @param {TurnRecord} record
 */
export function replayed(position, record, mayResume = false) {
  return attempt(() => {
    let turn = position.beginTurn(record.stakesDice);
    // A keep that now reaches an exact target ends the turn there.
    for (const step of record.steps) turn = turn.result ? turn : turn.play(step);
    if (!turn.result && !mayResume) throw unfinished(turn);
    return turn;
  });
}

/**
 * @param {number} player
 * @param {Position} position
 */
export function noTurnFor(player, position) {
  if (position.outcome) return gameOver(position);
  const { name } = position.players[player];
  return new Refusal("wrong_player", text("It isn’t {name}’s turn here.", { name }));
}
