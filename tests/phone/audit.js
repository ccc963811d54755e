// Checks the invariants each time a phone's outbox changes, independently of the merge code.
import assert from "node:assert/strict";
import { writeSteps } from "../../static/js/engine/notation.js";
import { oldestFirst, sharedLength } from "../../static/js/engine/values.js";
import { Replay } from "../../static/js/sync/replay.js";

/**
 * Reduce each entry that is not undone to a fact: the steps and their turn, or the other action.
 */
function factsOf(history) {
  return oldestFirst(history.done).map(({ entry, after }) => {
    if (entry.do !== "play") {
      return {
        key: entry.key,
        change: JSON.stringify({ ...entry, at: undefined, key: undefined }),
      };
    }
    const turn = after.openRecord ? after.turn : after.past.top.turn;
    return {
      key: entry.key,
      turn: `${entry.turn} ${entry.player}`,
      steps: `${writeSteps(turn.steps)} `,
      result: turn.result && `${turn.result} ${turn.result === "zilch" ? 0 : turn.points}`,
    };
  });
}

/** Whether `facts` contain `fact`: the same steps, or a turn that came to the same. */
function contains(facts, fact, siblings) {
  if (fact.change) return facts.some(({ change }) => change === fact.change);
  const ending = siblings.findLast(({ turn }) => turn === fact.turn).result;
  return facts.some(({ turn, steps, result }) => {
    if (turn !== fact.turn) return false;
    return (ending && result === ending) || steps.startsWith(fact.steps);
  });
}

/** A merge may enter an old entry again, under a new key. */
function alike(one, other) {
  return ["change", "turn", "steps"].every((field) => one[field] === other[field]);
}

function replayed({ serverState }, entries) {
  const replay = new Replay(serverState.beginning, () => serverState.packs);
  const { history, refusal } = replay.run(entries);
  assert.equal(refusal, null);
  return factsOf(history);
}

export function snapshot(replica) {
  return { outbox: replica.outbox, entries: replica.entries };
}

/**
 * Nothing that either side added is lost. After a choice, that holds for the side chosen, and
 * whatever the other side lost was `listed` for the table to see.
 */
export function audit(replica, before, choice = null, listed = []) {
  const { log } = replica.serverState;
  const { base, entries: waiting } = before.outbox;
  const sent = waiting.findIndex(({ key }, at) => key !== log[base + at]?.key);
  if (sent < 0 || base + sent === log.length) {
    assert.deepEqual(replica.outbox.entries, sent < 0 ? [] : waiting.slice(sent));
    return "alone";
  }
  if (!choice && replica.obstacle) {
    assert.deepEqual(replica.outbox.entries, waiting.slice(sent));
    return "conflict";
  }
  const shared = replayed(replica, log.slice(0, base + sent));
  const now = replayed(replica, replica.entries);
  const sides = { mine: replayed(replica, before.entries), theirs: replayed(replica, log) };
  const details = Object.entries({ shared, ...sides, now })
    .map(([name, facts]) => `${name}: ${JSON.stringify(facts)}`)
    .join("\n");
  for (const [side, facts] of Object.entries(sides)) {
    const added = facts.slice(sharedLength(facts, shared, alike));
    const lost = added.filter((fact) => !contains(now, fact, facts));
    const mayBeLost = choice && choice !== side ? listed : [];
    assert.deepEqual(
      lost.filter(({ key }) => !mayBeLost.includes(key)),
      [],
      `Lost from ${side} without a choice:\n${details}`,
    );
  }
  const both = [...sides.mine, ...sides.theirs];
  const invented = now.filter((fact) => !contains(both, fact, now));
  assert.deepEqual(invented, [], `Entered by nobody, or for another player:\n${details}`);
  return "merged";
}
