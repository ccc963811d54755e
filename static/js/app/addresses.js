// The addresses of a game's pages: see urls.py.

/**
 * @param {URL} url
 * @returns {{secret: string, page: string} | null}
 */
export function gameIn({ pathname }) {
  const found = pathname.match(/^\/g\/([\w-]{22})\/(.*)/);
  return found && { secret: found[1], page: found[2] };
}

/** @param {string} secret */
export function gameAddress(secret, page = "") {
  return `/g/${secret}/${page}`;
}
