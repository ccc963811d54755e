// Tells from a video's frames when all has come to rest, and whether a hand is in view. No DOM.

const STILL_FOR = 350;
const FOR_A_HAND_TO_LEAVE = 2000;
const PART_OF_THE_TABLE_AFTER = 10_000;
/** By how much a pixel must differ, of 255, and in how many pixels that is a movement. */
const DIFFERENT = 26;
const MOVEMENT = 4;
/** As shares of the picture. */
const HAND = 0.05;
const NEW_VIEW = 0.45;

/**
 * @typedef {{width: number, data: Uint8ClampedArray}} Frame a small one, in RGBA
 * @typedef {"clear" | "blocked" | "changed"} View as in reader/following.py
 */

export class Stillness {
  /** @type {{frame: Frame, since: number, told: boolean} | null} */
  #rest = null;
  /** @type {Frame | null} */
  #lastTold = null;
  /** @type {Frame[]} the table without hands: as it is, and as it was before something came to stay */
  #tables = [];
  /** @type {{frame: Frame, since: number} | null} */
  #blocked = null;

  get moving() {
    return !this.#rest?.told;
  }

  /**
   * The view, once for each rest that differs from the one before.
   * @param {Frame} frame
   * @param {number} now
   * @returns {View | null}
   */
  see(frame, now) {
    const rest = this.#rest;
    if (!rest || hasMoved(frame, rest.frame)) {
      this.#rest = { frame, since: now, told: false };
      return null;
    }
    if (rest.told || now - rest.since < STILL_FOR) return null;
    const view = this.#viewOf(frame, now);
    const waits = view !== "clear" && this.#tables.length > 0;
    if (waits && now - rest.since < FOR_A_HAND_TO_LEAVE) return null;
    rest.told = true;
    const isNews = !this.#lastTold || hasMoved(frame, this.#lastTold);
    this.#remember(frame, view, now);
    return isNews ? view : null;
  }

  /**
   * @param {Frame} frame
   * @param {number} now
   * @returns {View}
   */
  #viewOf(frame, now) {
    const stayed = this.#blocked && now - this.#blocked.since > PART_OF_THE_TABLE_AFTER;
    const tables = [...this.#tables, ...(stayed && this.#blocked ? [this.#blocked.frame] : [])];
    if (tables.some((table) => isClear(frame, table))) return "clear";
    const changed = tables.length ? differences(frame, tables[0]) : null;
    return changed && count(changed) < NEW_VIEW * changed.length ? "blocked" : "changed";
  }

  /**
   * @param {Frame} frame
   * @param {View} view
   * @param {number} now
   */
  #remember(frame, view, now) {
    this.#lastTold = frame;
    if (view === "blocked") {
      const same = this.#blocked && isClear(frame, this.#blocked.frame);
      this.#blocked = { frame, since: same && this.#blocked ? this.#blocked.since : now };
      return;
    }
    const earlier = view === "clear" ? this.#tables.filter((table) => !isClear(frame, table)) : [];
    this.#tables = [frame, ...earlier].slice(0, 2);
    this.#blocked = null;
  }
}

/**
 * A 1 for each pixel that differs, once the camera's own change of exposure is taken out.
 * @param {Frame} one
 * @param {Frame} other
 */
function differences({ data: one, width }, { data: other, width: otherWidth }) {
  const changed = new Uint8Array(one.length / 4);
  if (one.length !== other.length || width !== otherWidth) return changed.fill(1);
  const ratios = [];
  for (let green = 1; green < one.length; green += 4 * 37) {
    ratios.push((one[green] + 4) / (other[green] + 4));
  }
  const gain = ratios.sort((a, b) => a - b)[ratios.length >> 1];
  for (let at = 0; at < one.length; at++) {
    const expected = Math.min(255, other[at] * gain);
    if (at % 4 < 3 && Math.abs(one[at] - expected) > DIFFERENT) changed[at >> 2] = 1;
  }
  return changed;
}

/** @param {Uint8Array} changed */
function count(changed) {
  return changed.reduce((sum, pixel) => sum + pixel, 0);
}

/**
 * @param {Frame} one
 * @param {Frame} other
 */
function hasMoved(one, other) {
  return count(differences(one, other)) >= MOVEMENT;
}

/**
 * Dice lie apart, but an arm reaches in from the edge.
 * @param {Frame} frame
 * @param {Frame} table
 */
function isClear(frame, table) {
  const changed = differences(frame, table);
  const { width } = frame;
  const atTheEdge = (/** @type {number} */ at) =>
    at < width || at >= changed.length - width || (at + 1) % width < 2;
  const reached = [...changed.keys()].filter(atTheEdge);
  let area = 0;
  for (const at of reached) {
    if (!changed[at]) continue;
    changed[at] = 0;
    area++;
    reached.push(at - 1, at + 1, at - width, at + width);
  }
  return area < HAND * changed.length;
}
