// Translates sentences and formats numbers, as scorekeeper/engine/wording.py does on the server.
//
//   text("{name}’s turn", { name });
//   plural("{n} player", "{n} players", 3);
//
// `make messages` collects the sentences from these calls, so each must be a string literal.

const NO_BREAK_SPACE = "\u00a0";
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const KEYS = 9_999_991;
const ISOLATED = /\u2068.*?\u2069/g;

/** @typedef {Record<string, string | number>} Values */

/**
 * One language's translations.
 * @typedef {object} Catalog
 * @property {number[]} keys a hash of each English sentence
 * @property {string[][]} translations for each key, its translation or its plural forms
 * @property {(n: number) => number} pluralForm the index of the form that goes with a count
 */

/** @type {Catalog | null} */
let catalog = null;

/**
 * How numbers and dates are written for whoever is reading.
 * @typedef {object} Formats
 * @property {string} thousands
 * @property {(iso: string) => string} writeDay given a date such as 2026-12-31
 */

/** @type {Formats} */
let formats = { thousands: NO_BREAK_SPACE, writeDay: String };

/**
 * Sets the language of `text` and `plural`. Until this is called they give English.
 * @param {Catalog} chosen
 */
export function translateWith(chosen) {
  catalog = chosen;
}

/** @param {Formats} chosen */
export function formatWith(chosen) {
  formats = chosen;
}

/** @param {string} iso */
export function day(iso) {
  return formats.writeDay(iso);
}

/**
 * Formats points as the reader's region does: 10 000, 10,000, −500.
 * @param {number} value
 */
export function number(value) {
  return String(value)
    .replace(/\B(?=(\d{3})+$)/g, formats.thousands)
    .replace("-", "−");
}

/**
 * Takes the separators out of the numbers in a sentence. A voice reads "1 050" as two numbers, and
 * "1.050" as a fraction.
 * @param {string} words
 */
export function ungrouped(words) {
  return words.replace(new RegExp(`(\\d)[${formats.thousands}](?=\\d{3})`, "g"), "$1");
}

/**
 * Takes any region's separators out of a typed number. Points have no decimals, so 1.050 is 1050.
 * @param {string} typed
 */
export function plainNumber(typed) {
  const word = typed.replace(/[\s'’]/g, "").replace("−", "-");
  return /^[-+]?\d{1,3}([.,]\d{3})+$/.test(word) ? word.replace(/[.,]/g, "") : word;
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
 * @param {number} maxLength
 */
export function shortened(name, maxLength) {
  const letters = [...name];
  if (letters.length <= maxLength) return name;
  const start = letters.slice(0, maxLength - 1).join("");
  return `${start.trimEnd()}…`;
}

/**
 * Quotes somebody's input, made short and printable enough for a one-line message.
 * @param {string} typed
 */
export function quoted(typed) {
  const letters = [...typed.replace(/[\p{Cc}\p{Cs}]/gu, "\ufffd")];
  const words = letters.slice(0, 40).join("") + (letters.length > 40 ? "…" : "");
  return text("“{words}”", { words });
}

/** @param {string | number} value */
function formatValue(value) {
  if (typeof value === "number") return number(value);
  // Without Unicode isolates around it, a right-to-left name turns "2 000 → 1 050" around.
  return RIGHT_TO_LEFT.test(value.replace(ISOLATED, "")) ? `\u2068${value}\u2069` : value;
}

/**
 * @param {string} template
 * @param {Values} values
 */
function fillIn(template, values) {
  return template.replace(/\{(\w+)\}/g, (_, name) => formatValue(values[name]));
}

/**
 * Find a sentence in the catalog, by the hash that scorekeeper/locale/build_hook.py gave it.
 * @param {string} english
 */
function formsOf(english) {
  if (!catalog) return undefined;
  let key = 0;
  for (const letter of english) key = (key * 131 + (letter.codePointAt(0) ?? 0)) % KEYS;
  return catalog.translations[catalog.keys.indexOf(key)];
}

/**
 * @param {string} english
 * @param {Values} values
 */
export function text(english, values = {}) {
  return fillIn(formsOf(english)?.[0] ?? english, values);
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} n
 * @param {Values} values
 */
export function plural(one, many, n, values = {}) {
  const translated = catalog && formsOf(one)?.[catalog.pluralForm(n)];
  return fillIn(translated ?? (n === 1 ? one : many), { n, ...values });
}

/**
 * Joins one or more names: "Åsa, Bo and Cai".
 * @param {string[]} names
 */
export function listed(names) {
  const [most, last] = [names.slice(0, -1).join(", "), names[names.length - 1]];
  return most ? text("{most} and {last}", { most, last }) : last;
}

/**
 * Names each face among `dice` once, to follow "the": "3s and 4".
 * @param {string} dice
 */
export function facesInWords(dice) {
  const count = (/** @type {string} */ face) => dice.split(face).length - 1;
  return listed(
    [...new Set(dice)].map((face) => plural("{face}", "{face}s", count(face), { face })),
  );
}
