// Pages from before phones kept their own games stored unsent entries under the game's address,
// each with the revision that it was made on.
/** @import { Entry } from "../engine/entries.js" */
/** @import { Games } from "./games.js" */

/** @typedef {{do: "play" | "undo" | "redo", play: string, key: string, revision: number}} OldEntry */

/** @param {Games} games */
export function adoptOldOutboxes(games) {
  const { shelf } = games;
  for (const name of shelf.namesAfter("/g/")) {
    const replica = games.get(name.replace("/", ""));
    const had = new Set([...replica.held.log, ...replica.outbox.entries].map(({ key }) => key));
    /** @type {OldEntry[]} */
    const old = (shelf.read(`/g/${name}`) ?? []).filter(
      (/** @type {OldEntry} */ { key }) => !had.has(key),
    );
    // An old page that is still open in another tab has its turn once this outbox is empty.
    if (old.length && replica.waiting) continue;
    if (old.length) replica.setOutbox({ base: old[0].revision, entries: old.map(entryOf) });
    if (!replica.fleeting) shelf.remove(`/g/${name}`);
  }
  const [address, revision, dice, chosen, total] = shelf.read("draft") ?? [];
  if (dice || total)
    shelf.write(`draft:${address.split("/")[2]}`, { revision, dice, chosen, total });
  shelf.remove("draft");
  shelf.remove("boards");
}

/**
 * @param {OldEntry} old
 * @returns {Entry}
 */
function entryOf({ do: kind, play, key }) {
  return kind === "play" ? { do: kind, play, key } : { do: kind, key };
}
