// Stores the draft: dice or a total that are on the pad and not yet entered. It then survives a
// reload, or a phone that discards the page.
/** @import { Game } from "../engine/game.js" */
/** @import { History } from "../engine/history.js" */
/** @import { Pad } from "./pad/pad.js" */
import { storage } from "../app/local-storage.js";
import { games } from "../app/phone.js";
import { EMPTY_DRAFT } from "./pad/pad.js";

/**
 * Name the point that a game has reached. A draft is valid only at the point where it was made,
 * and a typed number only in the scale that it was typed in.
 * @param {Game} game
 */
export function pointOf({ over, place, turn, rules }) {
  const steps = turn.withoutWaitingThrow().steps.map(({ kind, keep }) => keep || kind);
  const scale = rules.pointScale > 1 ? ["tenths"] : [];
  return over ? "over" : [place.turn, place.player, ...steps, ...scale].join(" ");
}

/**
 * Save the draft whenever the page is hidden or left.
 * @param {string} secret
 * @param {() => [Game, Pad["draft"]]} current
 * @param {AbortSignal} signal
 */
export function keepDraftSaved(secret, current, signal) {
  const save = () => saveDraft(secret, ...current());
  document.addEventListener("visibilitychange", save, { signal });
  addEventListener("pagehide", save, { signal });
  signal.addEventListener("abort", save);
}

/**
 * @param {string} secret
 * @param {Game} game
 * @param {Pad["draft"]} draft
 */
function saveDraft(secret, game, draft) {
  const key = `draft:${games.get(secret).secret}`;
  const hasInput = draft.total || (draft.dice && !draft.entered);
  if (hasInput) storage.write(key, { ...draft, point: pointOf(game) });
  else storage.remove(key);
}

/**
 * @param {string} secret
 * @param {History} history
 * @returns {Pad["draft"]}
 */
export function loadDraft(secret, { game, revision }) {
  // If the game's link has been replaced, the draft is under the old one. The phone may not know
  // yet that that one is gone.
  const { id } = games.get(secret).serverState.beginning ?? {};
  const isThisGame = (/** @type {string} */ other) => {
    const { beginning } = games.get(other).serverState;
    return games.get(other).secret === secret || beginning?.id === id;
  };
  const others = storage
    .keysUnder("draft:")
    .filter((other) => other !== secret && isThisGame(other));
  const saved = [secret, ...others].map((one) => storage.read(`draft:${one}`)).find(Boolean);
  for (const other of others) storage.remove(`draft:${other}`);
  // A draft from an early release names a revision in place of a point.
  const valid = saved?.point === pointOf(game) || saved?.revision === revision;
  return valid ? { ...EMPTY_DRAFT, ...saved } : EMPTY_DRAFT;
}
