// Serves the copy of the site that offline.js keeps. It is the same for every export.

const SITE = new URL(".", location.href);
const CACHE_NAME = `scorpion files 1 ${SITE.pathname}`;
const FRONT_PAGE = new URL("kept-front-page", SITE).href;
const HOST_SECONDS = 3;

/** @param {string} url */
const kept = (url) => caches.match(url, { cacheName: CACHE_NAME }).catch(() => undefined);

/**
 * The host's, which names the latest export, unless the host fails or keeps the player waiting.
 * @param {Request} request
 */
async function frontPage(request) {
  const fresh = fetch(request, { cache: "no-cache" }).catch(() => Response.error());
  const copy = await kept(FRONT_PAGE);
  if (!copy) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, HOST_SECONDS * 1000, copy));
  const sound = fresh.then((page) => (page.ok || page.type === "opaqueredirect" ? page : copy));
  return Promise.race([sound, late]);
}

// The types are those of a page, which has none of these events.
const worker = /** @type {any} */ (self);

worker.oninstall = () => worker.skipWaiting();
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(worker.clients.claim());
worker.onfetch = (/** @type {{ request: Request, respondWith(_: unknown): void }} */ event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(SITE.href)) return;
  const path = new URL(request.url).pathname.slice(SITE.pathname.length);
  if (request.mode === "navigate" && ["", "index.html"].includes(path))
    event.respondWith(frontPage(request));
  else if (/^app-[0-9a-f]{12}\//.test(path))
    event.respondWith(kept(request.url).then((copy) => copy ?? fetch(request)));
};
