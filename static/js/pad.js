// The pad: dice or a total go in, and turn notation comes out. `turn` holds the server's numbers
// to compare with, and is null while the next turn is not known yet.
import { ALL_DICE, keepsOf, nearest, sorted } from "./keeps.js";
import { $, $$, stored } from "./site.js";

const DOUBLE_TAP = 500;
const root = $("#pad");
const phrases = { ...root.dataset };
const keys = {};
for (const button of $$("[data-key]")) (keys[button.dataset.key] ??= []).push(button);
const key = (name) => keys[name][0];
const figure = (value) => String(value).replace(/\B(?=(\d{3})+$)/g, "\u00a0");
export const say = (phrase, n, m) =>
  phrases[phrase].replace("{n}", figure(n)).replace("{m}", () => m);
// Drawing touches only what differs: every change costs a slow phone layout time.
function set(element, property, value) {
  if (element[property] !== value) element[property] = value;
}
const write = (element, words) => set(element, "textContent", words);
function mark(element, attribute, value) {
  if (element.getAttribute(attribute) !== `${value}`) element.setAttribute(attribute, value);
}
// Not `disabled`, which would throw a keyboard's or screen reader's focus away.
export const allow = (button, allowed) => mark(button, "aria-disabled", !allowed);

export const pad = {
  turn: null,
  dice: "", // in the order tapped
  chosen: null, // the dice of a keep that was picked by hand
  lit: [], // the places in `dice` that are kept
  total: "",
  advice: null,
  canUndo: false,
  // Set by the page: onPlay({play, the turn before and after it, label}), onUndo(), onChange().
};
let resting, fromChip, pointedAt;

const hand = () => pad.turn?.hand ?? ALL_DICE;
const pointsWith = (keep) => pad.turn.points + pad.turn.bonus + keep.points;
const handAfter = (keep) => hand() - keep.dice.length || ALL_DICE;
const overBy = (points) => points - (pad.turn.room ?? Infinity);
const wins = (keep) => keep.wins || !overBy(pointsWith(keep));
const ends = (keep) => keep.wins || overBy(pointsWith(keep)) >= 0;
const typing = () => root.classList.contains("typing");
const preferred = (keeps) => keeps.find(wins) ?? keeps.find((keep) => !ends(keep)) ?? keeps[0];
const word = (keep) => `${pad.dice.length === hand() ? sorted(pad.dice) : ""}>${keep.dice}`;

function selected() {
  const keeps = keepsOf(pad.dice);
  return pad.chosen === null ? preferred(keeps) : keeps.find((keep) => keep.dice === pad.chosen);
}

// How many more dice can be tapped. After a complete throw, they start the next one.
function space(keep) {
  if (!pad.turn) return 0;
  if (pad.dice.length < hand()) return hand() - pad.dice.length;
  return keep && !ends(keep) ? handAfter(keep) : 0;
}

// What Bank would do: its label, and its play if it is allowed.
function banking(keep) {
  const { turn } = pad;
  const typed = typing() && +pad.total;
  if (!turn || (!typed && !keep && (pad.dice || !turn.points))) return [say("bank", "")];
  const points = typed || (keep ? pointsWith(keep) : turn.points);
  const play = typed ? `total=${typed}` : keep ? word(keep) : "";
  if ((!typed && keep?.wins) || !overBy(points)) return [say("bankWin", points), play];
  if (overBy(points) > 0) return [say("bank", points), play, say("over", overBy(points))];
  const short = turn.threshold - points;
  if (short > 0) return [say("bank", points), "", say(turn.opened ? "toBank" : "toEnter", short)];
  const hot = !typed && (keep ? handAfter(keep) : turn.hand) === ALL_DICE;
  if (hot && turn.mustRoll) return [say("bank", points), "", say("mustRoll")];
  return [say("bank", points), typed ? play : `${play} bank`.trim()];
}

export function clear(dice = "") {
  Object.assign(pad, { dice, chosen: null, lit: [], total: "" });
}

// Keys that commit pause after each use, so that a double tap does not hit the next player.
export function rest(time = DOUBLE_TAP) {
  clearTimeout(resting);
  resting = time && setTimeout(() => (rest(0), draw()), time);
  document.body.classList.toggle("resting", !!resting);
}

function commit(play, after, label) {
  const before = pad.turn;
  clear();
  pad.turn = after;
  pad.advice = null;
  rest();
  pad.onPlay({ play, before, after, label });
}

function takeKeep(keep) {
  const after = { ...pad.turn, points: pointsWith(keep), hand: handAfter(keep) };
  commit(word(keep), { ...after, bonus: 0, offer: null, waiting: "", begun: true }, say("keep", keep.points));
}

const actions = {
  dice({ dice }) {
    if (pad.dice.length === hand()) takeKeep(selected());
    clear(pad.dice + dice);
  },
  thrown({ place }) {
    const more = !pad.lit.includes(+place);
    const keep = nearest(keepsOf(pad.dice), selected()?.dice ?? "", pad.dice[place], more);
    if (!keep) return;
    pad.chosen = keep.dice;
    pad.lit = more ? [+place, ...pad.lit] : pad.lit.filter((lit) => lit !== +place);
  },
  keep: ({ dice }) => (pad.chosen = dice),
  stakes: () => commit("stakes", { ...pad.turn, ...pad.turn.offer, offer: null, begun: true }, say("stakesTaken")),
  erase: () => (typing() ? (pad.total = pad.total.slice(0, -1)) : clear(pad.dice.slice(0, -1))),
  chip: ({ points }) => (pad.total = fromChip = points),
  digit({ digits }) {
    pad.total = ((pad.total === fromChip ? "" : pad.total) + digits).replace(/^0+/, "").slice(0, 6);
    fromChip = null;
  },
  mode() {
    stored("typing", root.classList.toggle("typing"));
    clear();
  },
  roll: () => takeKeep(selected()),
  bank() {
    const [label, play] = banking(selected());
    commit(play, null, label);
  },
  zilch() {
    const recorded = pad.dice.length === hand() && !keepsOf(pad.dice).length;
    commit(recorded ? sorted(pad.dice) : "zilch", null, key("zilch").textContent);
  },
  skip: (_, button) => commit("skip", null, button.textContent),
  undo() {
    const undoes = !pad.dice && !pad.total;
    clear();
    if (undoes) pad.onUndo();
  },
};
const COMMITS = ["roll", "bank", "zilch", "skip", "undo", "stakes"];

function label(button, main, small = "") {
  write(button.firstChild, main);
  write(button.lastChild, small && ` ${small}`);
}

function drawThrow(keep) {
  const left = [...(keep?.dice ?? "")];
  const places = [...pad.dice].map((_, place) => place);
  pad.lit = [...new Set([...pad.lit, ...places])].filter((place) => {
    const found = left.indexOf(pad.dice[place]);
    return found >= 0 && left.splice(found, 1);
  });
  keys.thrown.forEach((button, place) => {
    const face = pad.dice[place];
    const lit = pad.lit.includes(place);
    set(button, "hidden", place >= hand());
    set(button, "disabled", !face);
    set(button.firstChild, "className", face ? `die d${face}${lit ? "" : " dim"}` : "slot");
    mark(button, "aria-label", face ? say("thrown", face) : say("slot"));
    mark(button, "aria-pressed", lit);
  });
}

function drawKeeps(keep) {
  const keeps = keepsOf(pad.dice);
  const rank = (other) => pad.advice.keeps[other.dice]?.[0];
  const best = pad.advice && [...keeps].sort((a, b) => rank(b) - rank(a))[0];
  const chips = [...new Set(keeps.map(({ dice }) => dice.length))].map((size) =>
    best?.dice.length === size ? best : preferred(keeps.filter(({ dice }) => dice.length === size)),
  );
  keys.keep.forEach((button, index) => {
    const chip = chips[index];
    set(button, "hidden", !chip);
    if (!chip) return;
    const then = wins(chip) ? say("wins") : ends(chip) ? say("goesOver") : say("thenRoll", handAfter(chip));
    label(button, figure(chip.points), chip === best ? `★${then}` : then);
    button.dataset.dice = chip.dice;
    mark(button, "aria-pressed", chip === keep);
    const name = `${say("keep", chip.points)}, ${then}: ${chip.why}`;
    mark(button, "aria-label", chip === best ? `${name}, ${say("best")}` : name);
  });
  const offer = !pad.dice && pad.turn?.offer;
  set(key("stakes"), "hidden", !offer);
  if (offer) label(key("stakes"), say("stakes", offer.bonus), say("thenRoll", offer.hand));

  let why = keep?.why ?? say(pad.turn?.points && hand() === ALL_DICE ? "hot" : "prompt", hand());
  if (!pad.turn) why = say("waiting");
  if (!keep && pad.dice) why = say(keeps.length ? "pick" : pad.dice.length < hand() ? "notYet" : "nothing");
  const advice = keep ? pad.advice?.keeps[keep.dice]?.[1] : !pad.dice && pad.advice?.now;
  write($("#why"), why);
  write($("#advice"), advice || "");
}

export function draw() {
  if (!pad.turn || pad.dice.length > hand()) clear();
  const keep = selected();
  const ready = pad.turn && !resting;
  const [bank, play, remark] = banking(keep);
  drawThrow(keep);
  drawKeeps(keep);
  for (const button of keys.dice) allow(button, button.dataset.dice.length <= space(keep));
  for (const button of [...keys.chip, ...keys.digit]) allow(button, pad.turn);
  write($("output", root), figure(pad.total || 0));
  write(key("mode"), say(typing() ? "toDice" : "toTotal"));
  label(key("bank"), bank, remark);
  write(key("roll"), say("roll", keep ? handAfter(keep) : ""));
  allow(key("bank"), ready && play);
  allow(key("roll"), ready && keep && !ends(keep));
  allow(key("zilch"), ready);
  allow(key("stakes"), ready);
  allow(key("undo"), !resting && (pad.canUndo || pad.dice || pad.total));
  allow(key("skip"), ready && !pad.turn.begun);
  pad.onChange?.();
}

function press(button) {
  const name = button?.dataset.key;
  if (!actions[name] || button.getAttribute("aria-disabled") === "true") return;
  button.closest("dialog")?.close();
  write($("#notice"), "");
  actions[name](button.dataset, button);
  if (!COMMITS.includes(name)) rest(0);
  draw();
}

root.classList.toggle("typing", !!stored("typing"));
addEventListener("click", ({ target, detail }) => {
  const button = target.closest("[data-key]");
  pointedAt = detail && button;
  press(button);
});
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.target.closest("input, dialog")) return;
  const typed = event.key.toLowerCase();
  const name = { backspace: "erase", r: "roll", b: "bank", z: "zilch", u: "undo", t: "mode" }[typed];
  if (name) press(key(name));
  else if (/^\d$/.test(typed)) press($(typing() ? `[data-digits="${typed}"]` : `[data-key=dice][data-dice="${typed}"]`, root));
  else if (typed === "tab") pointedAt = null;
  // A key that was clicked keeps the focus, but Enter is not meant for it.
  else if (typed === "enter" && [document.body, pointedAt].includes(event.target)) {
    event.preventDefault();
    press(key("bank"));
  }
});
