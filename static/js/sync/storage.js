// JSON values in localStorage, which all tabs share. If that is full or forbidden, values are kept
// in memory, so that play goes on.

/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">} Store */

export class JsonStorage {
  /** @type {Map<string, string>} */
  #inMemory = new Map();
  /** @type {Map<string, {raw: string, value: any}>} */
  #parsed = new Map();
  /** @type {Set<string>} keys that no other tab can change until this task ends */
  #justRead = new Set();
  /** Called before a refused write is tried once more. */
  onFull = () => {};

  /** @param {Store | null} store */
  constructor(store) {
    this.store = store;
  }

  /**
   * Return the value, or null. It is the same object for as long as it is unchanged.
   * @param {string} key
   */
  read(key) {
    if (!this.#justRead.has(key)) {
      if (!this.#justRead.size) queueMicrotask(() => this.#justRead.clear());
      this.#justRead.add(key);
      const raw = this.#inMemory.get(key) ?? this.store?.getItem(key) ?? "null";
      if (this.#parsed.get(key)?.raw !== raw) this.#parsed.set(key, { raw, value: parse(raw) });
    }
    return this.#parsed.get(key)?.value ?? null;
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  write(key, value) {
    const raw = JSON.stringify(value);
    this.#parsed.set(key, { raw, value });
    if (this.#trySet(key, raw)) return;
    this.onFull();
    if (!this.#trySet(key, raw)) this.#inMemory.set(key, raw);
  }

  /** @param {string} key */
  remove(key) {
    this.#inMemory.delete(key);
    this.#parsed.delete(key);
    this.store?.removeItem(key);
  }

  /**
   * List the keys that begin with `prefix`, without the prefix.
   * @param {string} prefix
   */
  keysUnder(prefix) {
    const { store } = this;
    const stored = Array.from({ length: store?.length ?? 0 }, (_, at) => store?.key(at) ?? "");
    return [...new Set([...stored, ...this.#inMemory.keys()])]
      .filter((key) => key.startsWith(prefix))
      .map((key) => key.slice(prefix.length));
  }

  /**
   * Tell whether a reload would lose this value.
   * @param {string} key
   */
  isInMemoryOnly(key) {
    return this.#inMemory.has(key);
  }

  /**
   * @param {string} key
   * @param {string} raw
   */
  #trySet(key, raw) {
    if (!this.store) return false;
    try {
      this.store.setItem(key, raw);
    } catch {
      return false;
    }
    this.#inMemory.delete(key);
    return true;
  }
}

/** @param {string} raw */
function parse(raw) {
  try {
    return JSON.parse(raw);
  } catch {
    return null; // another app on this address may use the same key
  }
}
