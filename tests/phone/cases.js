// Situations that the simulation's schedules do not reach, for test_sync.py.
import { Games } from "../../static/js/sync/games.js";
import { JsonStorage } from "../../static/js/sync/storage.js";
import { serve } from "./pipe.js";
import { MemoryStore } from "./store.js";

const PLAYERS = [{ name: "Ann" }, { name: "Bo" }];
let keys = 0;
let hours = 0;

function tab(store) {
  const now = () => new Date(Date.UTC(2026, 0, 1, hours)).toISOString();
  return new Games(new JsonStorage(store), now, () => `key${++keys}`);
}

function action(entry) {
  return typeof entry === "string" ? { do: "play", play: entry } : entry;
}

function syncResponse(replica, entries, packs) {
  const { beginning } = replica.serverState;
  return { beginning, since: 0, packs, entries: entries.map(action) };
}

/** Both versions grow from `base`. Gives the turns of the agreed game, or the kind of obstacle. */
function merged(packs, base, theirs, mine) {
  const replica = tab(new MemoryStore()).begin(packs[0], PLAYERS);
  replica.receive(syncResponse(replica, base, packs));
  for (const entry of mine) replica.enter(action(entry));
  replica.receive(syncResponse(replica, [...base, ...theirs], packs));
  if (replica.obstacle) return replica.obstacle.kind;
  const { position, turn } = replica.history.game;
  return [...position.sides.map(({ name, total }) => `${name} ${total}`), turn.points].join(", ");
}

async function overwrittenByAnotherTab(pack) {
  const store = new MemoryStore();
  const replica = tab(store).begin(pack, PLAYERS);
  replica.enter(action("zilch"));
  const seenByTheOther = store.getItem(`outbox:${replica.secret}`);
  replica.enter(action("total=1000"));
  await new Promise(setImmediate);
  store.setItem(`outbox:${replica.secret}`, seenByTheOther);
  replica.restoreOverwrittenEntry();
  replica.restoreOverwrittenEntry();
  return replica.entries.map(({ play }) => play);
}

/** Of 30 games the first is unsent. Gives the numbers of those that are left. */
function tidied(pack) {
  const games = tab(new MemoryStore());
  const begun = Array.from({ length: 30 }, () => games.begin(pack, PLAYERS));
  for (const replica of begun.slice(1)) {
    hours++;
    replica.receive(syncResponse(replica, [], [pack]));
  }
  games.prune();
  return games.all().map((replica) => begun.indexOf(replica));
}

await serve({ merged, overwrittenByAnotherTab, tidied });
