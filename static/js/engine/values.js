// Helpers for immutable values. The engine never mutates, so undo can keep every earlier state.

/**
 * Return a copy of `items` with one item's fields changed.
 * @template {object} T
 * @param {T[]} items
 * @param {number} index
 * @param {Partial<T>} changes
 */
export function replaceAt(items, index, changes) {
  return items.map((item, place) => (place === index ? { ...item, ...changes } : item));
}

/**
 * An immutable stack. An empty one is null.
 * @template T
 * @typedef {{top: T, rest: Stack<T>} | null} Stack
 */

/**
 * @template T
 * @param {Stack<T>} stack
 */
export function oldestFirst(stack) {
  const items = [];
  for (let link = stack; link; link = link.rest) items.push(link.top);
  return items.reverse();
}

/**
 * Count how many items two lists have in common from their start.
 * @template T
 * @param {T[]} one
 * @param {T[]} other
 * @param {(a: T, b: T) => boolean} same
 */
export function sharedLength(one, other, same) {
  const first = one.findIndex((item, index) => index >= other.length || !same(item, other[index]));
  return first < 0 ? one.length : first;
}
