// Small helpers for markup. Drawing touches only what differs: each change costs a slow phone time.

/**
 * An element that the markup is known to have.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} root
 * @returns {T}
 */
export function find(selector, root = document) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}.`);
  return /** @type {T} */ (element);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} root
 */
export function all(selector, root = document) {
  return /** @type {T[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * What an event's target lies in.
 * @template {Element} [T=HTMLElement]
 * @param {Event} event
 * @param {string} selector
 * @returns {T | null}
 */
export function closest({ target }, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}

/**
 * A new copy of the element in `<template data-part="name">`.
 * @param {string} name
 * @param {ParentNode} root
 */
export function part(name, root) {
  /** @type {HTMLTemplateElement} */
  const { content } = find(`template[data-part="${name}"]`, root);
  return /** @type {HTMLElement} */ (document.importNode(content.children[0], true));
}

/**
 * The value in a `json_script`, or null if the page has none.
 * @param {string} id
 * @param {ParentNode} root
 */
export function dataIn(id, root) {
  return JSON.parse(root.querySelector(`#${id}`)?.textContent ?? "null");
}

/**
 * @param {string} tag
 * @param {string} words
 */
export function element(tag, words = "") {
  return Object.assign(document.createElement(tag), { textContent: words });
}

/**
 * @param {Element} target
 * @param {string} words
 */
export function write(target, words) {
  if (target.textContent !== words) target.textContent = words;
}

/**
 * @param {Element} target
 * @param {string} attribute
 * @param {string | boolean | null} value null removes it
 */
export function mark(target, attribute, value) {
  if (value === null) target.removeAttribute(attribute);
  else if (target.getAttribute(attribute) !== `${value}`)
    target.setAttribute(attribute, `${value}`);
}

/**
 * @param {Element} target
 * @param {boolean} visible
 */
export function show(target, visible) {
  mark(target, "hidden", visible ? null : "");
}

/**
 * Not `disabled`, which would throw a keyboard's or a screen reader's focus away.
 * @param {Element} key
 * @param {boolean} allowed
 */
export function allow(key, allowed) {
  mark(key, "aria-disabled", !allowed);
}

/** @param {Element} key */
export function isAllowed(key) {
  return key.getAttribute("aria-disabled") !== "true";
}

/**
 * Dice faces, as the `dice` tag draws them.
 * @param {string} dice
 */
export function diceFaces(dice) {
  const faces = element("span");
  faces.className = "dice";
  mark(faces, "role", "img");
  mark(faces, "aria-label", [...dice].join(" "));
  for (const face of dice) faces.appendChild(element("i")).className = `die d${face}`;
  return faces;
}

/** @type {WeakMap<Element, string>} */
const drawnLists = new WeakMap();

/**
 * @template T
 * @param {Element} list
 * @param {T[]} items
 * @param {(item: T) => Element} draw
 */
export function drawList(list, items, draw) {
  const shown = JSON.stringify(items);
  if (drawnLists.get(list) !== shown) list.replaceChildren(...items.map(draw));
  drawnLists.set(list, shown);
}
