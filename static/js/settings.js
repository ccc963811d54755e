// A house rule is either one of its usual values or a typed one.
import { $, $$ } from "./site.js";

$("#settings").addEventListener("input", ({ target }) => {
  for (const input of $$("input", target.closest("fieldset"))) {
    if (input.type === target.type) continue;
    if (input.type === "radio") input.checked = false;
    else input.value = "";
  }
});

// Ticking "Play in teams" proposes their target, unless the table has chosen its own.
$("[name=teams]")?.addEventListener("change", ({ target: teams }) => {
  const { alone, together } = teams.dataset;
  const [from, to] = teams.checked ? [alone, together] : [together, alone];
  if ($("[name=target]:checked")?.value === from) $(`[name=target][value="${to}"]`).checked = true;
});
