// The players of a new game: rows that appear as they are needed, their order, and teams.
/** @import { Seat } from "../engine/players.js" */
import { all, closest, element, find, mark, show } from "../app/dom.js";
import { attempt, Refusal, unreadable } from "../engine/errors.js";
import { byTeam, readName, readSeats, seatAlternately } from "../engine/players.js";
import { text } from "../engine/wording.js";
import { colour } from "../explain/board.js";

/** @param {ParentNode} page */
function rowsOf(page) {
  return all("#seats li", page).map((row) => {
    const [name, team] = /** @type {HTMLInputElement[]} */ (all("input", row));
    return { row, name, team };
  });
}

/** @param {ParentNode} page */
function inTeams(page) {
  return /** @type {HTMLInputElement} */ (find("[name=teams]", page)).checked;
}

/** @param {ParentNode} page */
function filledRows(page) {
  return rowsOf(page).filter(({ name }) => name.value.trim());
}

/** @param {ParentNode} page */
function typedSeats(page) {
  const teams = inTeams(page);
  return filledRows(page).map(({ name, team }) => ({
    name: name.value,
    team: teams ? team.value.trim() : "",
  }));
}

/** @param {ParentNode} root */
function clearFaults(root) {
  for (const fault of all(".error[role=alert]", root)) fault.remove();
  for (const field of all("[aria-invalid]", root)) {
    mark(field, "aria-invalid", null);
    mark(field, "aria-describedby", null);
  }
}

/** @param {HTMLElement} page */
function arrange(page) {
  const list = find("#seats", page);
  const last = rowsOf(page).at(-1);
  if (last?.name.value && list.children.length < Number(list.dataset.most)) {
    const row = list.appendChild(/** @type {HTMLElement} */ (last.row.cloneNode(true)));
    clearFaults(row);
    for (const input of row.querySelectorAll("input")) input.value = input.defaultValue = "";
  }
  const teams = inTeams(page);
  rowsOf(page).forEach(({ row, team }, index) => {
    row.className = colour(index);
    for (const control of all("[data-label]", row)) {
      const label = control.dataset.label?.replace("{n}", String(index + 1)) ?? "";
      mark(control, "aria-label", label);
      mark(control, "placeholder", control instanceof HTMLInputElement ? label : null);
    }
    if (teams && team !== document.activeElement)
      team.value ||= text("Team {n}", { n: (index % 2) + 1 });
  });
  find("#table", page).classList.toggle("teams", teams);
  const proposal = page.querySelector("[name=team_target]")?.parentElement;
  const rules = page.querySelector("[name=rules]:checked")?.getAttribute("value");
  if (proposal) show(proposal, !rules?.includes("target:"));
  const sizes = new Set(byTeam(typedSeats(page)).map((team) => team.length));
  show(find("#uneven", page), sizes.size > 1);
}

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function openSeats(page, signal) {
  const list = find("#seats", page);

  /** @param {MouseEvent} event */
  function moveUp(event) {
    const button = closest(event, "button");
    const row = button?.closest("li");
    if (!row) return;
    row.previousElementSibling?.before(row);
    arrange(page);
    button?.focus();
  }

  /** @param {KeyboardEvent} event */
  function toNextRow(event) {
    /** @type {HTMLInputElement | null} */
    const field = closest(event, "input");
    const next = field?.closest("li")?.nextElementSibling;
    if (event.key !== "Enter" || !field?.value || !next) return;
    event.preventDefault();
    find("input", next).focus();
  }

  page.addEventListener("input", () => arrange(page), { signal });
  list.addEventListener("click", moveUp, { signal });
  list.addEventListener("keydown", toNextRow, { signal });
  arrange(page);
}

/**
 * @param {HTMLElement} page
 * @param {Seat[]} seats
 */
export function fillSeats(page, seats) {
  /** @type {HTMLInputElement} */ (find("[name=teams]", page)).checked = Boolean(seats[0].team);
  seats.forEach(({ name, team = "" }, index) => {
    const row = rowsOf(page)[index];
    [row.name.value, row.team.value] = [name, team];
    arrange(page);
  });
}

/**
 * The seats in playing order, or null with the fault shown: the twin of `Seating` in forms.py.
 * @param {HTMLElement} page
 */
export function checkedSeats(page) {
  clearFaults(find("#table", page));
  const typed = typedSeats(page);
  const names = typed.map(({ name }) => name);
  for (const [index, { row, name }] of filledRows(page).entries()) {
    const read = attempt(() => readName(name.value, names.slice(0, index)));
    if (!(read instanceof Refusal)) continue;
    row.append(fault(read));
    mark(name, "aria-invalid", true);
    mark(name, "aria-describedby", "fault");
    name.focus();
    return null;
  }
  const seats = attempt(() => {
    if (typed.length < 2) throw unreadable(text("Type at least two names."));
    if (inTeams(page) && typed.every(({ team }) => !team)) {
      throw unreadable(text("A team game needs at least two teams."));
    }
    return seatAlternately(readSeats(typed));
  });
  if (!(seats instanceof Refusal)) return seats;
  find("#seats", page).after(fault(seats));
  find("#fault", page).scrollIntoView({ block: "center" });
  return null;
}

/** @param {Refusal} refusal */
function fault({ message }) {
  const shown = Object.assign(element("p", message), { className: "error", id: "fault" });
  mark(shown, "role", "alert");
  return shown;
}
