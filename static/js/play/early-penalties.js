// Lets a table switch off penalties for those who are not in yet, when one first hits somebody.
// The phone remembers that for later games of the same players.
/** @import { Game } from "../engine/game.js" */
/** @import { Seat } from "../engine/players.js" */
/** @import { RulePack } from "../engine/rules.js" */
/** @import { Notice } from "./notice.js" */
/** @import { PlayScreen } from "./screen.js" */
import { storage } from "../app/local-storage.js";
import { games } from "../app/phone.js";
import { nameKey } from "../engine/players.js";
import { sameSettings } from "../engine/rules.js";
import { text } from "../engine/wording.js";
import { short } from "../explain/narration.js";

const KEY = "no-early-penalties";

/**
 * Make the pack for the same rules with or without those penalties. No combination changes, so the
 * phone can do it. The server's pack, with its own title and rulebook, replaces this at a sync.
 * @param {RulePack} pack
 * @param {boolean} on
 * @returns {RulePack}
 */
function withPenalties(pack, on) {
  const others = pack.code.split(",").filter((word) => !word.startsWith("penalty_before_opening:"));
  const code = [...others, `penalty_before_opening:${on}`].join(",");
  return { ...pack, code, settings: { ...pack.settings, penalty_before_opening: on } };
}

/** @returns {{secret: string, names: string[]} | null} the game in which they were switched off */
function switchedOff() {
  const stored = storage.read(KEY);
  const replica = stored && games.get(stored.secret);
  const takenBack =
    replica?.known && replica.history.game.rules.pack.settings.penalty_before_opening;
  return takenBack ? null : stored;
}

/**
 * Tell whether at least half of these players were at the table that switched them off.
 * @param {Seat[]} seats
 */
function isTheSameTable(seats) {
  const names = switchedOff()?.names ?? [];
  return 2 * seats.filter(({ name }) => names.includes(nameKey(name))).length >= seats.length;
}

/**
 * Give the rules that a new game of these players starts with.
 * @param {RulePack} pack
 * @param {Seat[]} seats
 */
export function packForTable(pack, seats) {
  const { opening, penalty_before_opening: on, zilch_penalty, blank_penalty } = pack.settings;
  const applies = on && opening > 0 && Boolean(zilch_penalty || blank_penalty);
  return applies && isTheSameTable(seats) ? withPenalties(pack, false) : pack;
}

/** @param {Game} game */
function hasJustHitTheFirst(game) {
  /** @type {(line: import("../engine/record.js").Line) => boolean} */
  const isEarly = ({ settlement, turn }) => settlement.penalty < 0 && !turn.opened;
  const line = game.lineJustEnded;
  return line && isEarly(line) && game.lines().filter(isEarly).length === 1 ? line : null;
}

/**
 * Offer to switch them off. Before a later game's first turn, offer to switch them on again.
 * @param {PlayScreen} screen
 * @returns {Notice | null}
 */
export function earlyPenaltyNotice(screen) {
  const { replica, history } = screen;
  const { game } = history;
  /** @param {boolean} on */
  function switchTo(on) {
    const pack = withPenalties(game.rules.pack, on);
    const { packs } = replica.serverState;
    if (!packs.some(({ settings }) => sameSettings(settings, pack.settings)))
      replica.updateState({ packs: [...packs, pack] });
    const names = game.position.players.map(({ name }) => nameKey(name));
    storage.write(KEY, on ? null : { secret: replica.secret, names });
    screen.enterChange([{ do: "change_rules", rules: pack.settings }], history);
  }

  const line = !game.over && hasJustHitTheFirst(game);
  if (line) {
    const values = {
      name: short(game.name(line.player)),
      points: -game.rules.scaled(line.settlement.penalty),
    };
    return {
      words: text("{name} isn’t on the board yet, but loses {points}.", values),
      calm: true,
      button: { label: text("Turn that penalty off"), onTap: () => switchTo(false) },
    };
  }
  const isOff = !history.revision && !game.rules.pack.settings.penalty_before_opening;
  if (!isOff || !game.rules.opening || !isTheSameTable(game.seats)) return null;
  return {
    words: text("No penalties until you’re on the board, like last time."),
    calm: true,
    button: { label: text("Turn them back on"), onTap: () => switchTo(true) },
  };
}
