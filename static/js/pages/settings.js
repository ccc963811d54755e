// House rules: a setting is either one of its usual values or a typed one.
import { all, closest, find } from "../app/dom.js";

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function openSettings(page, signal) {
  find("#settings", page).addEventListener("input", dropTheOtherKind, { signal });
  /** @type {HTMLInputElement | null} */
  const teams = page.querySelector("[name=teams]");
  teams?.addEventListener("change", () => proposeTarget(page, teams), { signal });
}

/** @param {Event} event */
function dropTheOtherKind(event) {
  /** @type {HTMLInputElement | null} */
  const changed = closest(event, "input");
  for (const input of changed?.closest("fieldset")?.querySelectorAll("input") ?? []) {
    if (input.type === changed?.type) continue;
    if (input.type === "radio") input.checked = false;
    else input.value = "";
  }
}

/**
 * Ticking "Play in teams" proposes their target, unless the table has chosen its own.
 * @param {HTMLElement} page
 * @param {HTMLInputElement} teams
 */
function proposeTarget(page, { checked, dataset: { alone, together } }) {
  const [from, to] = checked ? [alone, together] : [together, alone];
  /** @type {HTMLInputElement[]} */
  const targets = all("[name=target]", page);
  const proposed = targets.find(({ value }) => value === to);
  if (proposed && targets.some((target) => target.checked && target.value === from)) {
    proposed.checked = true;
  }
}
