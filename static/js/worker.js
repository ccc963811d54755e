// The service worker. When the server does not answer, it opens the cached shell in place of any
// page, and serves static files from the cache. It only reads that cache: app/shell.js fills it.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = "shell";
const TIMEOUT_MS = 3000;

/**
 * Whether a response is the server's own, and not a proxy's error or a Wi-Fi login page. Redirects
 * and requests for a password may be a proxy's too, but they pass, since they are the only way in.
 * @param {Response} response
 */
function isFromServer({ headers, type, status }) {
  return headers.has("Scorekeeper") || type === "opaqueredirect" || status === 401;
}

/**
 * @param {Request} request
 * @param {boolean} mayBeSlow true for a download or a story, which gets no timeout
 */
async function fetchOrUseCache(request, mayBeSlow) {
  const fetching = fetch(request);
  const fromServer = fetching.then(
    (response) => (isFromServer(response) ? response : null),
    () => null,
  );
  const cache = await caches.open(CACHE);
  const cached = await cache.match(request.mode === "navigate" ? "/shell/" : request.url);
  if (!cached) return fetching;
  /** @type {Promise<null>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, TIMEOUT_MS, null));
  return (await (mayBeSlow ? fromServer : Promise.race([fromServer, timeout]))) ?? cached;
}

async function activate() {
  const otherCaches = (await caches.keys()).filter((name) => name !== CACHE);
  await Promise.all(otherCaches.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  const isStatic = pathname.startsWith("/static/");
  if (request.method === "GET" && (isStatic || request.mode === "navigate")) {
    event.respondWith(fetchOrUseCache(request, !isStatic && /\.\w+$|\/story\/$/.test(pathname)));
  }
});
