// Serves the copy of the site that offline-copy.js keeps. It is the same for every export.

const SITE = new URL(".", location.href);
const CACHE_NAME = `scorpion files 1 ${SITE.pathname}`;
const FRONT_PAGE = new URL("kept-front-page", SITE).href;
const HOST_SECONDS = 3;
// The host's words belong to no export, so they have a cache of their own.
const WORDS_CACHE_NAME = `scorpion words ${SITE.pathname}`;

let usesCopyOnce = false;

/** @param {string} url */
const cached = (url) => caches.match(url, { cacheName: CACHE_NAME }).catch(() => undefined);

/**
 * Return the host's front page, or the copy's if the host fails or is slow.
 * @param {Request} request
 */
async function frontPage(request) {
  const prefersCopy = usesCopyOnce;
  usesCopyOnce = false;
  const copy = await cached(FRONT_PAGE);
  if (copy && prefersCopy) return copy;
  return freshOr(copy, fetchFresh(request));
}

/** @param {Request} request */
async function customWords(request) {
  const cache = await caches.open(WORDS_CACHE_NAME).catch(() => undefined);
  const copy = await cache?.match(request);
  const fresh = fetchFresh(request).then(async (response) => {
    if (response.ok) await cache?.put(request, response.clone()).catch(() => {});
    return response;
  });
  return freshOr(copy, fresh);
}

/** @param {Request} request */
const fetchFresh = (request) => fetch(request, { cache: "no-cache" }).catch(() => Response.error());

/**
 * @param {Response | undefined} copy
 * @param {Promise<Response>} fresh
 */
function freshOr(copy, fresh) {
  if (!copy) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, HOST_SECONDS * 1000, copy));
  const usable = fresh.then((page) => (page.ok || page.type === "opaqueredirect" ? page : copy));
  return Promise.race([usable, late]);
}

// The types are those of a page, which has none of these events.
const worker = /** @type {any} */ (self);

worker.oninstall = () => worker.skipWaiting();
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(worker.clients.claim());
worker.onmessage = (/** @type {MessageEvent} */ { data, ports }) => {
  if (data !== "use-copy-once") return;
  usesCopyOnce = true;
  ports[0].postMessage(true);
};
worker.onfetch = (/** @type {{ request: Request, respondWith(_: unknown): void }} */ event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(SITE.href)) return;
  const path = new URL(request.url).pathname.slice(SITE.pathname.length);
  if (request.mode === "navigate" && ["", "index.html"].includes(path))
    event.respondWith(frontPage(request));
  else if (path === "custom-words.json") event.respondWith(customWords(request));
  else if (/^app-[0-9a-f]{12}\//.test(path))
    event.respondWith(cached(request.url).then((copy) => copy ?? fetch(request)));
};
