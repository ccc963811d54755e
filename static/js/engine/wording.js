// Sentences and numbers. The server finds the calls of `text` and `plural`, and translates them.

const NO_BREAK_SPACE = "\u00a0";
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const SET_APART = /\u2068.*?\u2069/g;

/** @typedef {Record<string, string | number>} Values */

/**
 * Points as the game writes them in all its languages: 10 000, −500.
 * @param {number} value
 */
export function number(value) {
  return String(value)
    .replace(/\B(?=(\d{3})+$)/g, NO_BREAK_SPACE)
    .replace("-", "−");
}

/** @param {number} value */
export function signed(value) {
  return value > 0 ? `+${number(value)}` : number(value);
}

/** @param {string} dice */
export function spaced(dice) {
  return [...dice].join(NO_BREAK_SPACE);
}

/**
 * @param {string} name
 * @param {number} most
 */
export function shortened(name, most) {
  const letters = [...name];
  if (letters.length <= most) return name;
  const start = letters.slice(0, most - 1).join("");
  return `${start.trimEnd()}…`;
}

/**
 * Somebody's input, made short and printable enough for a one-line message.
 * @param {string} typed
 */
export function quoted(typed) {
  const letters = [...typed.replace(/[\p{Cc}\p{Cs}]/gu, "\ufffd")];
  return `“${letters.slice(0, 40).join("")}${letters.length > 40 ? "…" : ""}”`;
}

/** @param {string | number} value */
function shown(value) {
  if (typeof value === "number") return number(value);
  // Unless it is set apart, a right-to-left name turns "2 000 → 1 050" around.
  return RIGHT_TO_LEFT.test(value.replace(SET_APART, "")) ? `\u2068${value}\u2069` : value;
}

/**
 * @param {string} template
 * @param {Values} values
 */
export function text(template, values = {}) {
  return template.replace(/\{(\w+)\}/g, (_, name) => shown(values[name]));
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} n
 * @param {Values} values
 */
export function plural(one, many, n, values = {}) {
  return text(n === 1 ? one : many, { n, ...values });
}

/**
 * At least one name: "Åsa, Bo and Cai".
 * @param {string[]} names
 */
export function listed(names) {
  const [most, last] = [names.slice(0, -1).join(", "), names[names.length - 1]];
  return most ? text("{most} and {last}", { most, last }) : last;
}
