// Adopts what early releases stored on a phone: unsent entries under the game's address, each with
// the revision that it was made on, and one draft of the pad.
/** @import { Entry } from "../engine/entries.js" */
/** @import { Games } from "./games.js" */

/** @typedef {{do: "play" | "undo" | "redo", play: string, key: string, revision: number}} OldEntry */

/** @param {Games} games */
export function adoptOldOutboxes(games) {
  const { storage } = games;
  for (const name of storage.keysUnder("/g/")) {
    const replica = games.get(name.replace("/", ""));
    if (replica.waiting) continue; // never overwrite an outbox
    /** @type {OldEntry[]} */
    const old = storage.read(`/g/${name}`) ?? [];
    if (old.length) replica.setOutbox({ base: old[0].revision, entries: old.map(entryOf) });
    if (!replica.inMemoryOnly) storage.remove(`/g/${name}`);
  }
  const [address, revision, dice, chosen, total] = storage.read("draft") ?? [];
  if (dice || total)
    storage.write(`draft:${address.split("/")[2]}`, { revision, dice, chosen, total });
  storage.remove("draft");
  storage.remove("boards");
}

/**
 * @param {OldEntry} old
 * @returns {Entry}
 */
function entryOf({ do: kind, play, key }) {
  return kind === "play" ? { do: kind, play, key } : { do: kind, key };
}
