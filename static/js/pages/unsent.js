// Lists the games on this phone that the server's lists lack (templates/parts/unsent.html).
/** @import { PageScript } from "../app/page-lifecycle.js" */
/** @import { Replica } from "../sync/replica.js" */
import { gameAddress } from "../app/addresses.js";
import { element, find, findAll, fromTemplate, setAttr, setText, show } from "../app/dom.js";
import { gameFileOf, saveFile } from "../app/files.js";
import { gameLooks, personOf } from "../app/looks.js";
import { couldBeCleared, games, onGamesChanged } from "../app/phone.js";
import { fullDate } from "../app/region.js";
import { listed, number, plural, text } from "../engine/wording.js";
import { drawUnderWay } from "./under-way.js";

/** @param {Replica} replica */
export function describeUnsent({ waiting, serverState }) {
  if (waiting) {
    return plural("{n} change isn’t sent yet", "{n} changes aren’t sent yet", waiting);
  }
  return serverState.begunHere ? text("This game isn’t sent yet") : "";
}

/** @param {Replica} replica */
export function dateOf({ history, serverState }) {
  const { date } = history.game.position;
  const moment = new Date(date ? `${date}T12:00` : (serverState.beginning?.started ?? ""));
  return fullDate(moment);
}

/** @type {PageScript} */
export function openUnsent(page, signal) {
  const everyGame = page.dataset.filledHere !== undefined;
  /** A game stays listed once it is sent, since the server's list is as old as the page. */
  const kept = new Set();
  let shown = "";

  function draw() {
    const replicas = games.all().filter((replica) => {
      const { gone, stopped } = replica.serverState;
      if (!replica.known) return replica.waiting > 0;
      return replica.unsent || (!gone && (everyGame || stopped || kept.has(replica)));
    });
    for (const replica of replicas) kept.add(replica);
    const cards = new Map(replicas.reverse().map((one) => [one, card(page, one, draw)]));
    // Redraw only on a change, or each retry would replace the link under the user's finger.
    const markup = [...cards.values()].map(({ outerHTML }) => outerHTML).join();
    if (markup === shown) return;
    shown = markup;
    const [underWay] = findAll("#under-way", page);
    const onTop = underWay && drawUnderWay(underWay, replicas);
    for (const replica of underWay ? replicas : []) {
      // The Play tab lists a game only if it needs attention, or cannot be reached from History.
      const isFine = !replica.obstacle && !couldBeCleared(replica);
      if (isFine && (replica === onTop || !(everyGame || replica.unsent))) cards.delete(replica);
    }
    find("#unsent ul", page).replaceChildren(...cards.values());
    show(find("#unsent", page), cards.size > 0);
    for (const row of findAll("li[data-secret]", page)) {
      show(row, !kept.has(games.get(row.dataset.secret ?? "")));
    }
  }

  onGamesChanged(draw, signal);
  draw();
}

/**
 * @param {HTMLElement} page
 * @param {Replica} replica
 * @param {() => void} redraw
 */
function card(page, replica, redraw) {
  const row = fromTemplate("game", page);
  const [save, discard] = findAll("button", row);
  const { known, serverState, obstacle } = replica;
  setAttr(find("a", row), "href", gameAddress(replica.secret));
  const status = [describeUnsent(replica), obstacle?.reason];
  setText(find(".error", row), status.filter(Boolean).join(" · "));
  show(find(".at-risk", row), known && couldBeCleared(replica));
  show(save, known && replica.unsent);
  save.onclick = () => saveFile(gameFileOf(replica));
  // An early release left these entries for a link that no longer works, so there is no game.
  show(discard, !known && serverState.gone);
  discard.onclick = () => {
    replica.choose("theirs");
    redraw();
  };
  if (!known) {
    const plays = replica.outbox.entries.map((entry) => ("play" in entry ? entry.play : entry.do));
    find("ol", row).append(element("li", [element("code", plays.join(", "))]));
    return row;
  }

  const { position } = replica.history.game;
  const looks = gameLooks(replica);
  const totals = position.standings().map((side) => {
    const { name } = position.sides[side];
    const total = position.rules.scaled(position.sides[side].total);
    return element("li", [personOf(looks, name), " ", element("span", number(total))]);
  });
  find("ol", row).append(...totals);
  setText(find(".state", row), `${dateOf(replica)} · ${stateOf(position)}`);
  return row;
}

/** @param {import("../engine/position.js").Position} position */
function stateOf({ outcome, wins, alone }) {
  if (!outcome) return `${text("Play on")} ›`;
  if (wins.length) return text("{name} won", { name: listed(wins) });
  return alone ? text("Played alone") : text("Nobody wins");
}
