import { quoted, text } from "./wording.js";

/** What the rules do not allow. The codes are those of docs/formats.md, and `unreadable`. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} reason
   */
  constructor(code, reason) {
    super(reason);
    this.code = code;
  }
}

/**
 * The result, or the refusal in its place.
 * @template T
 * @param {() => T} work
 * @returns {T | Refusal}
 */
export function attempt(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** @param {string} reason */
export function unreadable(reason) {
  return new Refusal("unreadable", reason);
}

/**
 * A page can stay open while the server is upgraded.
 * @param {string} word a setting, an ending or a kind of entry
 */
export function tooNew(word) {
  return unreadable(text("This page does not know {word}. Reload it.", { word: quoted(word) }));
}
