// Replays entries through the engine. Each step is cached, so a tap replays only its own entry.
/** @import { Entry } from "../engine/entries.js" */
/** @import { Seat } from "../engine/players.js" */
/** @import { RulePack, Settings } from "../engine/rules.js" */
import { sameAction } from "../engine/entries.js";
import { attempt, Refusal, tooNew } from "../engine/errors.js";
import { History } from "../engine/history.js";
import { Rules, sameSettings } from "../engine/rules.js";
import { sharedLength } from "../engine/values.js";

/**
 * @param {Entry} one
 * @param {Entry} other
 */
export function sameEntry(one, other) {
  return one === other || (one.key === other.key && sameAction(one, other));
}

export class Replay {
  /** @type {Entry[]} */
  #entries = [];
  /** @type {History[]} before the first of those entries, and after each */
  #histories;

  /**
   * @param {{rules: Settings, players: Seat[]}} beginning
   * @param {() => RulePack[]} packs
   */
  constructor({ rules, players }, packs) {
    /** @param {Settings} settings */
    const rulesOf = (settings) => {
      const pack = packs().find((known) => sameSettings(known.settings, settings));
      if (!pack) throw tooNew("rules");
      return new Rules(pack);
    };
    this.#histories = [History.start(rules, players, rulesOf)];
  }

  /**
   * Replay the entries as far as they are legal. Also return the refusal, if one stopped it.
   * @param {Entry[]} entries
   */
  run(entries) {
    const known = sharedLength(entries, this.#entries, sameEntry);
    let history = this.#histories[known];
    if (known < entries.length) this.#entries.length = known;
    for (const entry of entries.slice(known)) {
      const next = attempt(() => history.enter(entry));
      if (next instanceof Refusal) return { history, refusal: next };
      this.#histories[this.#entries.push(entry)] = history = next;
    }
    return { history, refusal: null };
  }
}
