// Forms as requests, and what was typed in them.
import { all, closest, find } from "./dom.js";
import { newKey } from "./phone.js";

const DOUBLE_TAP = 500;
const TOKEN = "csrfmiddlewaretoken";

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

/** The cookie as it is now: a form may be older, and other apps on this host have cookies too. */
export function csrfToken() {
  const cookies = [...document.cookie.matchAll(/(?:^|; )csrftoken=([^;]*)/g)];
  const kept = cookies.at(-1)?.[1] ?? "";
  if (/^(?:[a-zA-Z\d]{32}){1,2}$/.test(kept)) return kept;
  const token = (newKey() + newKey()).replace(/[-_]/g, "x").slice(0, 32);
  const secure = location.protocol === "https:" ? ";secure" : "";
  document.cookie = `csrftoken=${token};path=/;samesite=lax${secure}`;
  return token;
}

/**
 * What the browser would have sent.
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 * @returns {{url: URL, options: RequestInit | null}} a GET has no options
 */
export function requestOf(form, button = null) {
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const url = new URL(action, location.href);
  const fields = new FormData(form);
  if (button?.name) fields.append(button.name, button.value);
  const asQuery = () => new URLSearchParams(/** @type {string[][]} */ ([...fields]));
  if (form.method !== "post") {
    url.search = String(asQuery());
    return { url, options: null };
  }
  fields.set(TOKEN, csrfToken());
  const body = form.enctype === "multipart/form-data" ? fields : asQuery();
  return { url, options: { method: "POST", body } };
}

/**
 * @param {ParentNode} page
 * @returns {Field[]}
 */
function fieldsIn(page) {
  return all(
    "input[name]:not([type=hidden], [type=file], [role=switch]), select[name], textarea",
    page,
  );
}

/** @param {Field} field */
function isTicked(field) {
  return field.type === "radio" || field.type === "checkbox";
}

/**
 * @typedef {{name: string, nth: number, value: string, checked: boolean}} Typed
 * @param {ParentNode} page
 * @param {{asItCame?: boolean}} when now, or before anything was typed
 * @returns {Typed[]}
 */
export function typedIn(page, { asItCame = false } = {}) {
  const fields = fieldsIn(page);
  return fields.map((field) => {
    const nth = fields.filter(({ name }) => name === field.name).indexOf(field);
    const { name, value } = field;
    if (field instanceof HTMLSelectElement) return { name, nth, value, checked: false };
    if (asItCame && !isTicked(field))
      return { name, nth, value: field.defaultValue, checked: false };
    return { name, nth, value, checked: asItCame ? field.defaultChecked : field.checked };
  });
}

/**
 * Types it all in again, so that the page's scripts answer as they did.
 * @param {ParentNode} page
 * @param {Typed[]} typed
 */
export function retype(page, typed) {
  for (const { name, nth, value, checked } of typed) {
    const named = fieldsIn(page).filter((field) => field.name === name);
    const field = named.find((one) => isTicked(one) && one.value === value) ?? named[nth];
    if (!field || (isTicked(field) && field.value !== value)) continue;
    if (field.type === "radio" && !checked) continue;
    Object.assign(field, isTicked(field) ? { checked } : { value });
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/**
 * Brings the first fault into view, and the focus to its field.
 * @param {ParentNode} page
 */
export function revealFault(page) {
  const [field] = all("[aria-invalid=true]", page);
  const [fault] = all("[role=alert]", page).filter((alert) => alert.textContent);
  for (const closed of all("details:not([open])", page)) {
    if (closed.contains(field ?? fault ?? null)) closed.toggleAttribute("open", true);
  }
  field?.focus({ preventScroll: true });
  (field ?? fault)?.scrollIntoView({ block: "center" });
}

/**
 * Enter in a box with `data-enter` presses the button that it names, or else only ends the typing.
 * @param {KeyboardEvent} event
 */
export function enterForTheBox(event) {
  const box = event.key === "Enter" && !event.isComposing && closest(event, "[data-enter]");
  if (!box) return;
  event.preventDefault();
  if (box.dataset.enter) find(box.dataset.enter).click();
  else if (box.matches(":not([type=radio])")) box.blur();
}

const POSTS = "form[method=post] button:not([type=button]), [hx-post]:not(form)";
/** @type {{event: MouseEvent, posts: boolean, dialog: HTMLDialogElement | null} | null} */
let lastPress = null;

/**
 * Between the two halves of a double tap, an answer can put a new form under the finger, and a
 * dialog can close and leave the pad there.
 * @param {MouseEvent} event
 */
export function ignoreSecondTap(event) {
  if (!event.detail) return;
  const first = lastPress;
  const posts = Boolean(closest(event, POSTS));
  lastPress = { event, posts, dialog: closest(event, "dialog") };
  if (!first || !((first.posts && posts) || first.dialog?.open === false)) return;
  const { timeStamp, clientX, clientY } = first.event;
  const apart = Math.hypot(event.clientX - clientX, event.clientY - clientY);
  if (event.timeStamp - timeStamp >= DOUBLE_TAP || apart >= 20) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Typing between two taps shows that they are two. */
export function forgetLastTap() {
  lastPress = null;
}
