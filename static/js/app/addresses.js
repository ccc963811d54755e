// Reads and builds the URLs of a game's pages, as scorekeeper/games/urls.py declares them.

/**
 * @param {URL} url
 * @returns {{secret: string, page: string} | null}
 */
export function parseGameUrl({ pathname }) {
  const found = pathname.match(/^\/g\/([\w-]{22})\/(.*)/);
  return found && { secret: found[1], page: found[2] };
}

/** @param {string} secret */
export function gameAddress(secret, page = "") {
  return `/g/${secret}/${page}`;
}
