// The styles and scripts that a fetched page needs before it can be shown in this document.
import { all, find } from "./dom.js";

const FILES = "head link[rel=stylesheet], head script[src]";

/** @type {Map<string, Promise<boolean>>} */
const loading = new Map();

/** @param {Element} file */
function addressOf(file) {
  return file.getAttribute("href") ?? file.getAttribute("src") ?? "";
}

/** @param {Document} page */
export function filesOf(page) {
  return all(`${FILES}, head link[rel=icon]`, page).map(addressOf);
}

/**
 * Whether a page is in this document's language, and from the same release.
 * @param {Document} page
 */
export function belongsHere(page) {
  const parts = (/** @type {Document} */ one) => [
    one.documentElement.lang,
    addressOf(find("script[type=module]", one)),
    (one.querySelector("style") ?? find("style")).textContent,
  ];
  return parts(page).join() === parts(document).join();
}

/**
 * False if a file could not be had.
 * @param {Document} page
 */
export async function loadFilesOf(page) {
  return (await Promise.all(all(FILES, page).map(loadFile))).every(Boolean);
}

/** @param {Element} file */
export function loadFile(file) {
  const address = addressOf(file);
  if (!loading.has(address) && !all(FILES).map(addressOf).includes(address)) {
    // A parsed script is inert, so it is made anew.
    const copy = document.createElement(file.tagName);
    for (const { name, value } of file.attributes) copy.setAttribute(name, value);
    const loaded = new Promise((resolve) => {
      copy.onload = () => resolve(true);
      copy.onerror = () => {
        loading.delete(address);
        copy.remove();
        resolve(false);
      };
    });
    loading.set(address, loaded);
    document.head.append(copy);
  }
  return loading.get(address) ?? true;
}
