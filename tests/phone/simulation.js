// Runs three phones with the real sync code, on a network that delays and loses requests, against
// the real server in test_simulation.py.
import assert from "node:assert/strict";
import { setImmediate as settled } from "node:timers/promises";
import { attempt } from "../../static/js/engine/errors.js";
import { boardOf } from "../../static/js/explain/board.js";
import { SyncClient } from "../../static/js/sync/client.js";
import { Games } from "../../static/js/sync/games.js";
import { JsonStorage } from "../../static/js/sync/storage.js";
import { audit, snapshot } from "./audit.js";
import { answer, read } from "./pipe.js";
import { MemoryStore } from "./store.js";

const EVENTS = 120;
const PLAYS = [">1", ">5", ">111 bank", ">1 bank", "bank", "zilch", "zilch", "total=1000", "skip"];

function seeded(seed) {
  let state = seed * 2654435761 + 1;
  return () => {
    state = (Math.imul(state ^ (state >>> 15), 2246822519) + 0x9e3779b9) >>> 0;
    return state / 2 ** 32;
  };
}

function ask(...question) {
  answer({ question });
  return read();
}

class Phone {
  store = new MemoryStore();
  online = true;

  constructor(table) {
    this.table = table;
    this.load();
  }

  /** Reload the page. Only its storage and its requests under way survive. */
  load() {
    const { table } = this;
    const games = new Games(new JsonStorage(this.store), table.now, () => table.newKey());
    const post = (secret, batch) =>
      new Promise((resolve) => {
        const request = { phone: this, games, secret, batch: JSON.stringify(batch), resolve };
        table.network.push({ ...request, dropped: !this.online });
      });
    games.onRepeated = () => table.count("counted once");
    this.timers = [];
    this.games = games;
    this.syncClient = new SyncClient(games, post, (work) => this.timers.push(work));
    this.replica = games.get(table.secret);
    this.syncClient.pull(table.secret);
  }

  play() {
    const { replica, table } = this;
    if (!replica.known) return;
    if (replica.obstacle) return this.choose();
    const { player, turn, step } = replica.history.game.place;
    // Most often the phones record the same dice, as two scorers at one table do.
    const chance =
      table.random() < 0.8 ? seeded(table.seed + turn * 99 + step * 7 + player) : table.random;
    const play = { do: "play", play: table.pick(PLAYS, chance) };
    const action = table.pick([...Array(9).fill(play), { do: "undo" }, { do: "redo" }]);
    if (attempt(() => replica.enter(action))) return;
    const entry = replica.outbox.entries.at(-1);
    table.made.set(entry.key, entry);
    this.syncClient.send();
  }

  choose() {
    const { replica, table } = this;
    const { obstacle } = replica;
    assert.equal(obstacle.kind, "conflict", obstacle.reason);
    const choice = table.pick(["theirs", "mine", "separate"]);
    table.count(choice);
    const before = snapshot(replica);
    if (choice === "separate") {
      const board = boardOf(replica.history);
      table.separate.push({ phone: this, secret: this.games.separate(replica).secret, board });
    } else {
      const listed = obstacle[choice].leftOut.map(({ entry }) => entry.key);
      replica.choose(choice);
      audit(replica, before, choice, listed);
    }
    this.syncClient.send();
  }

  wake() {
    for (const work of this.timers.splice(0)) work();
    this.syncClient.pull(this.table.secret);
  }
}

class Table {
  network = [];
  made = new Map();
  separate = [];
  counts = {};
  keys = 0;
  now = () => "2026-01-31T19:30:00.000Z";

  constructor(seed, secret) {
    Object.assign(this, { seed, secret, random: seeded(seed) });
    this.phones = [1, 2, 3].map(() => new Phone(this));
  }

  newKey() {
    return `${this.seed}-${++this.keys}`.padStart(22, "k");
  }

  pick(items, random = this.random) {
    random(); // the first number follows the seed too closely
    return items[Math.floor(random() * items.length)];
  }

  count(what) {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
  }

  /** A request reaches the server, or its answer the phone. */
  async advance(request) {
    if (!request.dropped && !request.answer) {
      request.answer = await ask("sync", request.secret, request.batch);
      return;
    }
    this.network.splice(this.network.indexOf(request), 1);
    await this.deliver(request, request.dropped ? null : request.answer);
  }

  async deliver(request, reply) {
    const { phone, games, secret, resolve } = request;
    if (request.over || games !== phone.games) return;
    request.over = true;
    const before = snapshot(phone.replica);
    resolve(reply);
    await settled();
    if (secret === this.secret && phone.replica.known) this.count(audit(phone.replica, before));
  }

  /** The phone gives up on a request, which may yet reach the server, or has already. */
  timeOut(request) {
    if (request.answer && !request.over) this.count("lost answer");
    return this.deliver(request, null);
  }

  async restartServer() {
    await ask("restart");
    for (const request of this.network) request.dropped = true;
  }

  async event() {
    const [phone, request] = [this.pick(this.phones), this.pick(this.network)];
    const events = [
      [28, () => phone.play()],
      [48, () => request && this.advance(request)],
      [4, () => request && this.timeOut(request)],
      [9, () => phone.wake()],
      [4, () => (phone.online = !phone.online)],
      [3, () => phone.load()],
      [2, () => this.restartServer()],
      [2, () => ask("edit_on_server")],
    ];
    await this.pick(events.flatMap(([weight, work]) => Array(weight).fill(work)))();
    await settled();
  }

  async settleNetwork() {
    for (const phone of this.phones) phone.online = true;
    const busy = ({ games }) => games.all().some(({ unsent }) => unsent);
    for (let calm = 0, rounds = 0; calm < 2; rounds++) {
      assert.ok(rounds < 30, "the phones never come to rest");
      for (const phone of this.phones) {
        if (phone.replica.obstacle) phone.choose();
        phone.wake();
        await settled();
        while (this.network.length) await this.advance(this.network[0]);
      }
      calm = this.phones.some(busy) ? 0 : calm + 1;
    }
  }

  async run() {
    for (let event = 0; event < EVENTS; event++) await this.event();
    await this.settleNetwork();
    const { log } = this.phones[0].replica.serverState;
    assert.equal(new Set(log.map(({ key }) => key)).size, log.length, "an entry is there twice");
    for (const { key, player, turn } of log.filter((entry) => this.made.has(entry.key))) {
      const made = this.made.get(key);
      assert.deepEqual([player, turn], [made.player, made.turn], "a play has moved");
    }
    const seen = (replica) => [replica.secret, replica.entries.length, boardOf(replica.history)];
    const separate = this.separate.map(({ phone, secret, board }) => {
      assert.deepEqual(boardOf(phone.games.get(secret).history), board);
      return seen(phone.games.get(secret));
    });
    return {
      games: [...this.phones.map(({ replica }) => seen(replica)), ...separate],
      counts: this.counts,
    };
  }
}

for (;;) {
  const [seed, secret] = await read();
  answer({ result: await new Table(seed, secret).run() });
}
