// House rules: a setting is one of its usual values or a typed one, and teams propose their target.
import { all, closest, find } from "../app/dom.js";
import { detailOf } from "../app/swaps.js";

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function openSettings(page, signal) {
  /** @type {HTMLInputElement | null} */
  const teams = page.querySelector("[name=teams]");

  /** @param {Event} event */
  function onChoice(event) {
    /** @type {HTMLInputElement | null} */
    const changed = closest(event, "#rules fieldset input");
    if (!changed || (event.type === "click" && changed.type !== "radio")) return;
    if (changed.name.startsWith("target"))
      find("#rules", page).toggleAttribute("data-own-target", true);
    for (const input of changed.closest("fieldset")?.querySelectorAll("input") ?? []) {
      if (input.type === changed.type) continue;
      if (input.type === "radio") input.checked = false;
      else input.value = "";
    }
  }

  /** @param {Event} event */
  function onLoaded(event) {
    const { requestConfig, elt } = detailOf(event);
    if (elt.id !== "rules") return;
    if (teams && requestConfig.elt.hasAttribute("data-teams")) teams.checked = true;
    // The seats and the effect answer to it as to a tap.
    elt.dispatchEvent(new Event("input", { bubbles: true }));
  }

  page.addEventListener("input", onChoice, { signal });
  page.addEventListener("click", onChoice, { signal }); // on the value that was chosen already
  page.addEventListener("htmx:afterSettle", onLoaded, { signal });
  teams?.addEventListener("input", () => proposeTarget(page, teams), { signal });
}

/**
 * Unless the table has chosen its own.
 * @param {HTMLElement} page
 * @param {HTMLInputElement} teams
 */
function proposeTarget(page, { checked, dataset: { together } }) {
  const { ownTarget, target: alone } = find("#rules", page).dataset;
  /** @type {HTMLInputElement[]} */
  const targets = all("[name=target]", page);
  const proposed = targets.find(({ value }) => value === (checked ? together : alone));
  if (proposed && ownTarget === undefined) proposed.checked = true;
}
