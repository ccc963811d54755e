// Values in the phone's storage, which its tabs share. Storage can be full or forbidden; what it
// will not take is held in memory, and play goes on.

/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">} Store */

export class Shelf {
  /** @type {Map<string, string>} */
  #inMemory = new Map();
  /** @type {Map<string, {raw: string, value: any}>} */
  #parsed = new Map();
  /** @type {Set<string>} another tab's writes cannot show before this script has had its turn */
  #justRead = new Set();
  /** Called before a refused write is tried once more. */
  makeRoom = () => {};

  /** @param {Store | null} store */
  constructor(store) {
    this.store = store;
  }

  /**
   * The same object for as long as the stored value is unchanged; null if there is none.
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
    if (this.#stored(key, raw)) return;
    this.makeRoom();
    if (!this.#stored(key, raw)) this.#inMemory.set(key, raw);
  }

  /** @param {string} key */
  remove(key) {
    this.#inMemory.delete(key);
    this.#parsed.delete(key);
    this.store?.removeItem(key);
  }

  /**
   * What follows `prefix` in each key that begins with it.
   * @param {string} prefix
   */
  namesAfter(prefix) {
    const { store } = this;
    const stored = Array.from({ length: store?.length ?? 0 }, (_, at) => store?.key(at) ?? "");
    return [...new Set([...stored, ...this.#inMemory.keys()])]
      .filter((key) => key.startsWith(prefix))
      .map((key) => key.slice(prefix.length));
  }

  /**
   * Whether a reload would lose this value.
   * @param {string} key
   */
  isFleeting(key) {
    return this.#inMemory.has(key);
  }

  /**
   * @param {string} key
   * @param {string} raw
   */
  #stored(key, raw) {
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
