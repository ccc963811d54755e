// Fills in the score sheet (templates/sheet/sheet.html) as the server would.
/** @import { Replica } from "../sync/replica.js" */
import { element, find, findAll, setAttr, setText, show } from "../app/dom.js";
import { followStream } from "../app/live.js";
import { gameLooks } from "../app/looks.js";
import { games, onGamesChanged } from "../app/phone.js";
import { go } from "../app/router.js";
import { blankPage } from "../app/shell.js";
import { heading, howItEnded, undoLabel } from "../explain/narration.js";
import { fillSheet } from "./sheet-table.js";
import { dateOf } from "./unsent.js";

/**
 * Scroll to the latest round, and reload the sheet when this phone learns of a later entry. When
 * others play on, only say so: a reload could put another entry's Undo under a finger.
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function openSheet(page, signal) {
  const sheet = find(".sheet", page);
  const replica = games.get(page.dataset.game ?? "");
  const drawn = () => Number(find("header", page).dataset.revision);
  const isOutdated = () => replica.known && replica.history.revision > drawn();
  onGamesChanged(() => isOutdated() && go(location.href), signal);
  for (const notice of findAll("#outdated", page)) {
    const onStamp = (/** @type {string | null} */ stamp) =>
      stamp && show(notice, parseInt(stamp, 10) > drawn()); // a stamp begins with the revision
    followStream(notice.dataset.stream ?? "", onStamp, signal);
  }
  sheet.scrollTop = sheet.scrollHeight;
  show(find(".sideways", page), sheet.scrollWidth > sheet.clientWidth);
}

/** @param {Replica} replica */
export function offlineSheet(replica) {
  const { secret, history } = replica;
  const { game } = history;
  const page = blankPage("sheet", secret);
  const { rounds, notes } = fillSheet(page, game, gameLooks(replica), ({ number, result }) =>
    element("a", [], { class: result, href: `../turn/${number}/` }),
  );
  const about = [dateOf(replica), game.rules.pack.title, howItEnded(game.position)];
  setAttr(find("header", page), "data-revision", String(history.revision));
  setText(find("h1", page), heading(game.position));
  setText(find("header p", page), about.filter(Boolean).join(" · "));

  const [noTurns, someTurns] = findAll("[data-hint]", page);
  show(noTurns, rounds.length === 0 && !game.position.outcome);
  show(someTurns, rounds.length > 0);

  show(find("#notes", page), notes.length > 0);
  for (const { what, comment } of notes) {
    const note = find("#notes ul", page).appendChild(element("li"));
    note.append(element("span", what), comment && element("small", `“${comment}”`));
  }
  offerUndo(find("#undo", page), replica);
  return page;
}

/**
 * @param {HTMLElement} form
 * @param {Replica} replica
 */
function offerUndo(form, replica) {
  const { history, obstacle } = replica;
  if (!history.done || obstacle) return form.remove();
  find("button span", form).append(undoLabel(history.done.top));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // Undo only if the button still names the last entry.
    if (replica.history === history) replica.enter({ do: "undo" });
    go(location.href);
  });
}
