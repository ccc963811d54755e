// Detects when a video has come to rest, and whether a hand is in view. It uses no DOM.

const MIN_STILL_MS = 350;
const HAND_WAIT_MS = 2000;
const BACKGROUND_AFTER_MS = 10_000;
/** A pixel has changed if it differs by more than this, out of 255. */
const PIXEL_THRESHOLD = 26;
const MIN_MOVED_PIXELS = 4;
/** These two are shares of the picture's area. */
const MIN_HAND_SHARE = 0.05;
const MIN_NEW_VIEW_SHARE = 0.45;

/**
 * @typedef {{width: number, data: Uint8ClampedArray}} Frame a small one, in RGBA
 * @typedef {"clear" | "blocked" | "changed"} View as in scorekeeper/vision/following.py
 */

export class Stillness {
  /** @type {{frame: Frame, since: number, reported: boolean} | null} */
  #rest = null;
  /** @type {Frame | null} */
  #lastReported = null;
  /** @type {Frame[]} the view without hands: now, and before something was put down in it */
  #backgrounds = [];
  /** @type {{frame: Frame, since: number} | null} */
  #blocked = null;

  get moving() {
    return !this.#rest?.reported;
  }

  /**
   * Take a frame. Return its view once for each rest that differs from the last, or else null.
   * @param {Frame} frame
   * @param {number} now
   * @returns {View | null}
   */
  see(frame, now) {
    const rest = this.#rest;
    if (!rest || hasMoved(frame, rest.frame)) {
      this.#rest = { frame, since: now, reported: false };
      return null;
    }
    if (rest.reported || now - rest.since < MIN_STILL_MS) return null;
    const view = this.#viewOf(frame, now);
    const waits = view !== "clear" && this.#backgrounds.length > 0;
    if (waits && now - rest.since < HAND_WAIT_MS) return null;
    rest.reported = true;
    const isNew = !this.#lastReported || hasMoved(frame, this.#lastReported);
    this.#remember(frame, view, now);
    return isNew ? view : null;
  }

  /**
   * @param {Frame} frame
   * @param {number} now
   * @returns {View}
   */
  #viewOf(frame, now) {
    const backgrounds = [...this.#backgrounds];
    const blocked = this.#blocked;
    if (blocked && now - blocked.since > BACKGROUND_AFTER_MS) backgrounds.push(blocked.frame);
    if (backgrounds.some((background) => isClear(frame, background))) return "clear";
    const changed = backgrounds.length ? differences(frame, backgrounds[0]) : null;
    return changed && count(changed) < MIN_NEW_VIEW_SHARE * changed.length ? "blocked" : "changed";
  }

  /**
   * @param {Frame} frame
   * @param {View} view
   * @param {number} now
   */
  #remember(frame, view, now) {
    this.#lastReported = frame;
    if (view === "blocked") {
      const same = this.#blocked && isClear(frame, this.#blocked.frame);
      this.#blocked = { frame, since: same && this.#blocked ? this.#blocked.since : now };
      return;
    }
    const earlier =
      view === "clear" ? this.#backgrounds.filter((background) => !isClear(frame, background)) : [];
    this.#backgrounds = [frame, ...earlier].slice(0, 2);
    this.#blocked = null;
  }
}

/**
 * Return a 1 for each pixel that differs, after allowing for a change of exposure.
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
    if (at % 4 < 3 && Math.abs(one[at] - expected) > PIXEL_THRESHOLD) changed[at >> 2] = 1;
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
  return count(differences(one, other)) >= MIN_MOVED_PIXELS;
}

/**
 * Tell whether no hand is in view. An arm is a changed area that reaches in from the edge.
 * @param {Frame} frame
 * @param {Frame} background
 */
function isClear(frame, background) {
  const changed = differences(frame, background);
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
  return area < MIN_HAND_SHARE * changed.length;
}
