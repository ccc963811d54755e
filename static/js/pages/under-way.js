// The Play tab's card for the game under way (templates/home/under_way.html).
/** @import { Replica } from "../sync/replica.js" */
import { gameAddress } from "../app/addresses.js";
import { element, find, setAttr, setText, show } from "../app/dom.js";
import { drawBadge, gameLooks } from "../app/looks.js";
import { games } from "../app/phone.js";
import { number, text } from "../engine/wording.js";

const MAX_BADGES = 3;

/** @param {Replica} replica */
function lastPlayed({ entries, serverState }) {
  return Date.parse(entries.at(-1)?.at ?? serverState.beginning?.started ?? "") || 0;
}

/**
 * Show the unfinished game that was played last among those that the phone knows better than the
 * server, and return it. Without one, the server's card stays unless its game has ended here.
 * @param {HTMLElement} card
 * @param {Replica[]} replicas
 */
export function drawUnderWay(card, replicas) {
  const playable = replicas.filter(
    ({ known, serverState }) => known && !serverState.gone && !serverState.stopped,
  );
  const [latest] = playable
    .filter(({ history }) => !history.game.over)
    .sort((a, b) => lastPlayed(b) - lastPlayed(a));
  if (!latest) {
    const { secret } = card.dataset;
    if (secret && replicas.includes(games.get(secret))) show(card, false);
    return null;
  }
  const { position } = latest.history.game;
  const sides = position.standings().map((side) => position.sides[side]);
  const looks = gameLooks(latest);
  const badges = sides.slice(0, MAX_BADGES).map(({ name }) => drawBadge(element("i"), looks, name));
  const totals = sides.flatMap(({ name, total }, place) => [
    place ? " · " : "",
    element("bdi", name),
    ` ${number(position.rules.scaled(total))}`,
  ]);
  const round = text("Round {round}", { round: position.roundOf(position.thrower) });
  find(".badges", card).replaceChildren(...badges);
  find("b", card).replaceChildren(...totals);
  setText(find("small", card), `${text("Play on")} · ${round}`);
  setAttr(card, "href", gameAddress(latest.secret));
  setAttr(card, "data-secret", latest.secret);
  show(card, true);
  return latest;
}
