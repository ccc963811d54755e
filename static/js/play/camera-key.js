// The camera key (templates/camera/key.html). What it needs is fetched only once it is used.
import { all, closest, part } from "../app/dom.js";
import { loadFile } from "../app/head.js";
import { toastNeedsServer } from "../app/toast.js";

/**
 * False if the files could not be had.
 * @param {HTMLElement} page
 */
export async function loadCamera(page) {
  return (await Promise.all(all("*", part("camera", page)).map(loadFile))).every(Boolean);
}

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function openCameraKey(page, signal) {
  /** @param {Event} event */
  async function onUse(event) {
    /** @type {HTMLInputElement | null} */
    const picker = closest(event, ".camera input");
    if (!picker || (await loadCamera(page))) return;
    picker.value = "";
    toastNeedsServer(() => picker.click());
  }
  for (const use of ["click", "change"]) page.addEventListener(use, onUse, { signal });
}
