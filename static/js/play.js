// The play screen: joins the pad to the live board.
import { live, notify, revision, send, start, state } from "./live.js";
import { allow, clear, draw, pad, rest, say } from "./pad.js";
import { $, stored } from "./site.js";

const game = $("main").dataset.game;
const redo = $("#redo");
const AFTER_ANOTHER_PHONE = 1000;
const coming = () => (live.outbox.length ? live.outbox.at(-1).revision + 1 : revision());

function enter(entry) {
  pad.turn = entry.after;
  pad.canUndo = true;
  rest();
  send({ play: "", ...entry });
  showLatest("saving");
}

function showLatest(phrase) {
  const waiting = live.outbox.map(({ label }) => label).join(", ");
  $("#latest").textContent = waiting ? say(phrase, 0, waiting) : $("#board").dataset.latest;
  $("#latest").className = waiting && phrase;
  // It tells of the last saved throw, which the pad is now ahead of.
  $("#status span").hidden = !!waiting && phrase === "unsaved";
}

async function askCoach() {
  const answer = await fetch(`${game}coach/`).then((response) => response.json()).catch(() => ({}));
  if (answer.stamp !== state().stamp || live.outbox.length || !answer.keeps) return;
  pad.advice = answer;
  draw();
}

pad.onPlay = (step) => enter({ do: "play", ...step });
pad.onUndo = () => {
  // Where an unsaved entry is undone, the turn before it is known without the server.
  const standing = [];
  for (const entry of live.outbox) entry.do === "undo" ? standing.pop() : standing.push(entry);
  enter({ do: "undo", after: standing.pop()?.before ?? null, label: $("[data-key=undo]").textContent });
};
// Dice tapped but not yet entered outlive a reload, and a phone that drops the page in its sleep.
const keepDraft = () => stored("draft", [game, coming(), pad.dice, pad.chosen, pad.total]);
document.addEventListener("visibilitychange", keepDraft);
addEventListener("pagehide", keepDraft);
redo.onclick = () => {
  if (!state().redo || live.outbox.length) return;
  $("dialog").close();
  clear();
  enter({ do: "redo", after: null, label: redo.textContent });
  draw();
};

live.onTrouble = () => showLatest("unsaved");
live.onBoard = (refused, elsewhere) => {
  const { turn, undo, redo: canRedo, stamp } = state();
  const last = live.outbox.at(-1);
  const typed = [...pad.dice].join(" ") || pad.total;
  if (refused.length || (elsewhere && !last)) {
    const lost = [...refused.map(({ label }) => label), typed].filter(Boolean).join(", ");
    const total = refused[0]?.play.match(/^total=(\d+)/);
    clear();
    if (total && !elsewhere && refused.length === 1) pad.total = total[1];
    else if (lost) notify(`${refused.length ? $("#board").dataset.error : say("elsewhere")} ${say("cleared", 0, lost)}`);
    if (elsewhere) rest(AFTER_ANOTHER_PHONE);
  }
  Object.assign(pad, { turn: last ? last.after : turn, canUndo: undo || !!last, advice: null });
  if (!pad.dice && pad.turn?.waiting) {
    clear(pad.turn.waiting);
    $("#pad").classList.remove("typing");
  }
  // The keys that had the focus go away with the last turn.
  if (!turn && document.activeElement.closest("#pad")) $("#status").focus();
  allow(redo, canRedo && !last);
  const coached = stamp.includes("c");
  $("#coach").value = coached ? "off" : "on";
  $("#coach").setAttribute("aria-pressed", coached);
  showLatest("saving");
  draw();
  if (coached && turn && !last) askCoach();
};

const [draftOf, draftAt, dice, chosen, total] = stored("draft") ?? [];
start();
if (draftOf === game && draftAt === coming() && (dice || total)) Object.assign(pad, { dice, chosen, total });
draw();
