// Every value in the engine is immutable, so that each earlier state of a game can be kept.

/**
 * A copy with one item's fields changed.
 * @template {object} T
 * @param {T[]} items
 * @param {number} index
 * @param {Partial<T>} changes
 */
export function put(items, index, changes) {
  return items.map((item, place) => (place === index ? { ...item, ...changes } : item));
}

/**
 * An empty stack is null.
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
 * How far two lists agree from their start.
 * @template T
 * @param {T[]} one
 * @param {T[]} other
 * @param {(a: T, b: T) => boolean} same
 */
export function sharedLength(one, other, same) {
  const first = one.findIndex((item, index) => index >= other.length || !same(item, other[index]));
  return first < 0 ? one.length : first;
}
