// The menu of the play and watch screens, with this phone's switches.
/** @import { Replica } from "../sync/replica.js" */
import { gameAddress } from "../app/addresses.js";
import { can, cue } from "../app/device.js";
import { all, allow, closest, find, mark, show, write } from "../app/dom.js";
import { requestOf } from "../app/forms.js";
import { ask } from "../app/http.js";
import { courier, shelf } from "../app/phone.js";
import { toastNeedsServer } from "../app/toast.js";
import { text } from "../engine/wording.js";
import { sharePicture } from "./result-picture.js";

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function openMenu(page, signal) {
  /** @type {HTMLDialogElement} */
  const menu = find("#menu", page);

  /** @param {MouseEvent} event */
  function onClick(event) {
    if (closest(event, "[data-menu]")) menu.showModal();
    if (closest(event, "[data-picture]")) sharePicture(page);
    if (event.target === menu) menu.close();
  }

  page.addEventListener("click", onClick, { signal });
  for (const field of /** @type {HTMLInputElement[]} */ (all("[data-switch]", menu))) {
    const name = /** @type {keyof typeof can} */ (field.dataset.switch);
    show(field.closest("label") ?? field, can[name]);
    field.checked = shelf.read(name) === true;
    const flip = () => {
      shelf.write(name, field.checked);
      if (field.checked) cue("bank"); // a sample, and the tap that WebKit wants before any sound
    };
    field.addEventListener("change", flip, { signal });
  }
}

/**
 * @param {HTMLElement} page
 * @param {Replica} replica
 * @param {boolean} free whether anything can be entered
 */
export function drawMenu(page, { secret, held, history }, free) {
  const menu = find("#menu", page);
  /** @type {HTMLInputElement} */
  const coach = find("[name=coach]", menu);
  // Only when it changes, or a poll could throw the switch back under the finger.
  if (coach.defaultChecked !== held.coach) coach.checked = coach.defaultChecked = held.coach;
  allow(find("#redo", menu), free && history.undone !== null);
  for (const key of all("[data-pencil]", menu)) allow(key, free && !history.game.over);
  show(find("#end", menu), !history.game.over);
  show(find("#delete", menu), history.game.over);
  for (const link of all("[data-club]", page)) {
    show(link, Boolean(held.club));
    write(link, text("Counts for {name}", { name: held.club ?? "" }));
  }
  const watchLink = held.watching ? gameAddress(held.watching) : gameAddress(secret, "share/");
  mark(find("#watch-link", menu), "href", watchLink);
}

/**
 * The coach is the whole table's, so the server has the switch.
 * @param {HTMLElement} page
 */
export async function switchCoach(page) {
  /** @type {HTMLFormElement} */
  const form = find("#coach", page);
  const { url, options } = requestOf(form);
  await courier.send();
  const reply = await ask(url, options ?? {});
  if (reply?.response.ok) return courier.look(page.dataset.game ?? "");
  form.reset();
  form.closest("dialog")?.close();
  toastNeedsServer(() => find("[name=coach]", form).click());
}
