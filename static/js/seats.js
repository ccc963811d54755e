// The players of a new game: rows that appear as they are needed, their order, and teams.
import { $, $$ } from "./site.js";

const seats = $("#seats");
const teams = $("[name=teams]");

function arrange() {
  const last = seats.lastElementChild;
  if ($("input", last).value && seats.children.length < seats.dataset.most) {
    const row = seats.appendChild(last.cloneNode(true));
    $(".error", row)?.remove();
    for (const input of $$("input", row)) {
      input.value = "";
      input.removeAttribute("aria-invalid");
    }
  }
  const sizes = new Map();
  $$("li", seats).forEach((row, index) => {
    const [name, team] = $$("input", row);
    row.className = `c${index % 8}`;
    for (const control of $$("[data-label]", row)) {
      const label = control.dataset.label.replace("{n}", index + 1);
      control.setAttribute("aria-label", label);
      control.placeholder = label;
    }
    if (teams.checked) team.value ||= team === document.activeElement ? "" : seats.dataset.team.replace("{n}", (index % 2) + 1);
    const key = team.value.trim().toLowerCase();
    if (name.value.trim()) sizes.set(key, (sizes.get(key) ?? 0) + 1);
  });
  $("#table").classList.toggle("teams", teams.checked);
  const proposal = $("[name=team_target]");
  if (proposal) proposal.parentNode.hidden = $("[name=rules]:checked").value.includes("target:");
  $("#uneven").hidden = !teams.checked || new Set(sizes.values()).size < 2;
}

seats.closest("form").addEventListener("input", arrange);
seats.addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  const row = target.parentNode;
  row.previousElementSibling?.before(row);
  arrange();
  target.focus();
});
seats.addEventListener("keydown", (event) => {
  const next = event.target.parentNode.nextElementSibling;
  if (event.key !== "Enter" || !event.target.value || !next) return;
  event.preventDefault();
  $("input", next).focus();
});
arrange();
