// The service worker: keeps recent game pages and their files, so that the app opens offline.
const GAME = /^\/g\/[\w-]+\/$/;
const PATIENCE = 5000;
const options = { ignoreVary: true };

async function keep(request, response) {
  const isPage = GAME.test(new URL(request.url).pathname);
  const cache = await caches.open(isPage ? "pages" : "files");
  await cache.delete(request, options);
  if (response.ok) await cache.put(request, response);
  for (const old of (await cache.keys()).slice(0, isPage ? -10 : -60)) cache.delete(old, options);
}

async function fromNetwork(event, worthKeeping) {
  const response = await fetch(event.request);
  if (response.status > 501) throw response;
  if (worthKeeping) event.waitUntil(keep(event.request, response.clone()));
  return response;
}

async function answer(event, path) {
  const home = path === "/";
  const last = home && (await (await caches.open("pages")).keys()).at(-1);
  const kept = last ? Response.redirect(last.url) : await caches.match(event.request, options);
  const fresh = fromNetwork(event, !home);
  if (!kept) return fresh.catch((failure) => (failure.status ? failure : Response.error()));
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, kept));
  return Promise.race([fresh.catch(() => kept), late]);
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const path = new URL(url).pathname;
  const page = mode === "navigate" && (path === "/" || GAME.test(path));
  if (method === "GET" && (page || path.startsWith("/static/"))) event.respondWith(answer(event, path));
});
addEventListener("message", (event) => {
  const add = async (url) => (await caches.match(url, options)) || keep(new Request(url), await fetch(url));
  event.waitUntil(Promise.allSettled(event.data.map(add)));
});
