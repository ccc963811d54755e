// The line to the server. Only an answer that bears the server's own header is an answer: a proxy
// can say 404 and a Wi-Fi login page 200.

const PATIENCE = 10_000;

export const line = {
  /** Whether the last request went unanswered. */
  down: false,
};

/**
 * @typedef {object} Reply
 * @property {Response} response
 * @property {Blob} body
 */

/**
 * The server's whole answer, or null if none came.
 * @param {string | URL} url
 * @param {RequestInit} options
 * @returns {Promise<Reply | null>}
 */
export async function ask(url, options = {}, patience = PATIENCE) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  try {
    const response = await fetch(url, { ...options, signal: giveUp.signal });
    line.down = !response.headers.has("Scorekeeper");
    return line.down ? null : { response, body: await response.blob() };
  } catch {
    line.down = true;
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {string} url
 * @param {RequestInit} options
 * @returns {Promise<{status: number, body: any} | null>} `body` is null unless it is JSON
 */
export async function askForJson(url, options = {}, patience = PATIENCE) {
  const reply = await ask(url, options, patience);
  if (!reply) return null;
  const isJson = reply.body.type.startsWith("application/json");
  const body = isJson ? JSON.parse(await reply.body.text()) : null;
  return { status: reply.response.status, body };
}

/**
 * What `work` gives, or null if it takes longer than `patience`. The work itself goes on.
 * @template T
 * @param {number} patience
 * @param {Promise<T>} work
 * @returns {Promise<T | null>}
 */
export function within(patience, work) {
  return Promise.race([work, new Promise((resolve) => setTimeout(resolve, patience, null))]);
}
