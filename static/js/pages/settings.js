// The house rules form. A setting has a usual value or a typed one, and a button may set several.
/** @import { PageScript } from "../app/page-lifecycle.js" */
import { closest, find, findAll, setAttr, typeInto } from "../app/dom.js";
import { detailOf } from "../app/swaps.js";
import { plainNumber } from "../engine/wording.js";
import { typeDie } from "./dice-keys.js";

const TIMES_OR_POINTS = /[x×]\s*\d+|(\d{1,3}[\s.,'’]\d{3}(?!\d)|\d+)/gi;

/**
 * What a button's `data-sets` holds: values by their fields' names. An own score of null is removed.
 * @typedef {{values: Record<string, string>, own?: Record<string, string | number | null>}} Sets
 */

/** @type {PageScript} */
export function openSettings(page, signal) {
  /** @type {HTMLInputElement | null} */
  const teams = page.querySelector("[name=teams]");

  /** @param {Event} event */
  function onChoice(event) {
    /** @type {HTMLInputElement | null} */
    const changed = closest(event, "#rules fieldset input");
    if (!changed || (event.type === "click" && changed.type !== "radio")) return;
    if (changed.name.startsWith("target")) setAttr(find("#rules", page), "data-together", null);
    for (const input of changed.closest("fieldset")?.querySelectorAll("input") ?? []) {
      if (input.type === changed.type) continue;
      if (input.type === "radio") input.checked = false;
      else input.value = "";
    }
  }

  /**
   * Keep what the "Other" boxes mean when the players choose what a 1 is worth. Restoring the form
   * fires no `change`, and its boxes are in the restored scale already.
   * @param {Event} event
   */
  function onScaleChosen(event) {
    /** @type {HTMLInputElement | null} */
    const scale = closest(event, "[name=point_scale]");
    if (!scale) return;
    for (const box of /** @type {HTMLInputElement[]} */ (findAll("#rules [data-points]", page))) {
      box.value = box.value.replace(TIMES_OR_POINTS, (whole, points) => {
        const typed = points && Number(plainNumber(points));
        return typed ? String(scale.value === "1" ? typed * 10 : typed / 10) : whole;
      });
    }
  }

  /** @param {MouseEvent} event */
  function onTap(event) {
    typeDie(event, find("[data-dice-box]", page));
    const button = closest(event, "[data-sets]");
    // The second half of a double tap would switch it off again.
    if (!button || event.detail > 1) return;
    const { values, own = {} } = setsOf(button);
    const off = button.getAttribute("aria-pressed") === "true";
    for (const [name, value] of Object.entries(values)) choose(page, name, value);
    const scores = ownScores(page);
    for (const [dice, worth] of Object.entries(own)) {
      if (worth === null || off) scores.delete(dice);
      else scores.set(dice, String(worth));
    }
    const written = [...scores].map((one) => one.join("=")).join("/");
    typeInto(fieldOf(page, "own_scores"), written || "none");
  }

  function showPressed() {
    const scores = ownScores(page);
    for (const button of findAll("[data-sets][aria-pressed]", page)) {
      const { values, own = {} } = setsOf(button);
      const holds =
        Object.entries(values).every(([name, value]) => chosen(page, name) === value) &&
        Object.entries(own).every(([dice, worth]) => scores.get(dice) === String(worth));
      setAttr(button, "aria-pressed", holds);
    }
  }

  /** @param {Event} event */
  function onBaseRestored(event) {
    /** @type {HTMLInputElement | null} */
    const base = closest(event, "[name=base]");
    if (!base) return;
    for (const button of findAll("#bases button", page)) {
      setAttr(button, "aria-pressed", button.dataset.key === base.value);
    }
    const { alone = null, together = null } = pressedBase(page)?.dataset ?? {};
    setAttr(find("#rules", page), "data-alone", alone);
    setAttr(find("#rules", page), "data-together", together);
    revealBase(page);
  }

  /** @param {Event} event */
  function onLoaded(event) {
    const { elt } = detailOf(event);
    if (["rules", "saving"].includes(elt.id)) revealBase(page);
    if (elt.id !== "rules") return;
    // Fire `input`, so that the seats and the summary of the rules update as after a tap.
    elt.dispatchEvent(new Event("input", { bubbles: true }));
  }

  page.addEventListener("input", onChoice, { signal });
  page.addEventListener("input", onBaseRestored, { signal });
  page.addEventListener("input", showPressed, { signal });
  page.addEventListener("change", onScaleChosen, { signal });
  page.addEventListener("click", onChoice, { signal }); // on the value that was chosen already
  page.addEventListener("click", onTap, { signal });
  page.addEventListener("htmx:afterSettle", onLoaded, { signal });
  teams?.addEventListener("input", () => proposeTarget(page, teams), { signal });
  showPressed();
  revealBase(page);
}

/**
 * @param {HTMLElement} page
 * @returns {HTMLElement | null}
 */
function pressedBase(page) {
  return page.querySelector("#bases [aria-pressed=true]");
}

/**
 * Scroll the row of presets sideways to the chosen one.
 * @param {HTMLElement} page
 */
function revealBase(page) {
  const [row, button] = [find("#bases", page), pressedBase(page)];
  if (button) row.scrollLeft = button.offsetLeft - (row.clientWidth - button.offsetWidth) / 2;
}

/**
 * @param {HTMLElement} button
 * @returns {Sets}
 */
function setsOf({ dataset }) {
  return JSON.parse(dataset.sets ?? "");
}

/**
 * @param {HTMLElement} page
 * @param {string} name
 * @returns {HTMLInputElement}
 */
function fieldOf(page, name) {
  return find(`[name=${name}]`, page);
}

/**
 * @param {HTMLElement} page
 * @param {string} name
 * @returns {HTMLInputElement[]}
 */
function usualValues(page, name) {
  return findAll(`[name=${name}]`, page);
}

/** @param {HTMLElement} page */
function ownScores(page) {
  const pairs = fieldOf(page, "own_scores").value.matchAll(/(\d+)=(\w+)/g);
  return new Map([...pairs].map(([, dice, worth]) => [dice, worth]));
}

/**
 * @param {HTMLElement} page
 * @param {string} name
 */
function chosen(page, name) {
  const usual = usualValues(page, name).find(({ checked }) => checked);
  return (usual ?? fieldOf(page, `${name}_other`)).value;
}

/**
 * @param {HTMLElement} page
 * @param {string} name
 * @param {string} value
 */
function choose(page, name, value) {
  const usual = usualValues(page, name).find((input) => input.value === value);
  if (usual && !usual.checked) {
    usual.checked = true;
    usual.dispatchEvent(new Event("change", { bubbles: true }));
  }
  typeInto(usual ?? fieldOf(page, name), value);
}

/**
 * Switch between the solo and the team target, unless the players have chosen their own.
 * @param {HTMLElement} page
 * @param {HTMLInputElement} teams
 */
function proposeTarget(page, { checked }) {
  const { alone, together } = find("#rules", page).dataset;
  const proposed = usualValues(page, "target").find(
    ({ value }) => value === (checked ? together : alone),
  );
  if (proposed && together) proposed.checked = true;
}
