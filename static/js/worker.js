// The service worker opens the app when the server does not answer. It only reads the cache,
// which app/shell.js fills.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = "shell";
const PATIENCE = 3000;

/**
 * A proxy's error or a Wi-Fi login page is no answer. A redirect or a request for a password may
 * be a proxy's too, but there is no way in without following it.
 * @param {Response} response
 */
function isAnswer({ headers, type, status }) {
  return headers.has("Scorekeeper") || type === "opaqueredirect" || status === 401;
}

/**
 * @param {Request} request
 * @param {boolean} isSlow
 */
async function answer(request, isSlow) {
  const fresh = fetch(request);
  const answered = fresh.then(
    (response) => (isAnswer(response) ? response : null),
    () => null,
  );
  const cache = await caches.open(CACHE);
  const kept = await cache.match(request.mode === "navigate" ? "/shell/" : request.url);
  if (!kept) return fresh;
  /** @type {Promise<null>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, null));
  return (await (isSlow ? answered : Promise.race([answered, late]))) ?? kept;
}

async function takeOver() {
  const others = (await caches.keys()).filter((name) => name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  const isFile = pathname.startsWith("/static/");
  if (request.method === "GET" && (isFile || request.mode === "navigate")) {
    event.respondWith(answer(request, !isFile && /\.\w+$|\/story\/$/.test(pathname)));
  }
});
