// To be deleted with its last caller: the camera's scripts are now part of main.js.

/** @param {HTMLElement} page */
export function loadCamera(page) {
  return page;
}
