// The browser's copy of the site, which the service worker serves. Its front page is replaced last,
// so the copy is always one whole export. Without a secure page or storage there is no copy.

// The service worker knows these two names as well.
const CACHE_NAME = `scorpion files 1 ${new URL(".", location.href).pathname}`;
const FRONT_PAGE = "kept-front-page";
const TAKE_OVER_SECONDS = 3;

const absolute = (/** @type {string} */ url) => new URL(url, location.href).href;

export class OfflineCopy {
  #cache = globalThis.caches?.open(CACHE_NAME).catch(() => undefined);

  /** Resolves once modules come from the copy, or cannot. Rejects if the service worker is bad. */
  async serve() {
    const workers = navigator.serviceWorker;
    const script = absolute("service-worker.js");
    // The one in control may be that of another site, in a folder above this one.
    if (!workers || workers.controller?.scriptURL === script) return;
    await new Promise((resolve, reject) => {
      workers.oncontrollerchange = resolve;
      workers.register(script).catch(reject);
      setTimeout(resolve, TAKE_OVER_SECONDS * 1000); // After a forced reload it never does.
    });
  }

  /** @param {string} url */
  async get(url) {
    try {
      return await (await (await this.#cache)?.match(url))?.blob();
    } catch {
      return undefined;
    }
  }

  /**
   * @param {string} url
   * @param {Blob} blob
   */
  async put(url, blob) {
    // If the storage is full, the game is played without.
    await (await this.#cache)?.put(url, new Response(blob)).catch(() => {});
  }

  /**
   * Make this export the one that is played offline, and drop what others left.
   * @param {string} frontPage
   * @param {Map<string, Blob>} files By address.
   */
  async become(frontPage, files) {
    const cache = await this.#cache;
    if (!cache) return;
    const replace = async () => {
      const held = new Set((await cache.keys()).map(({ url }) => url));
      for (const [url, blob] of files)
        if (!held.delete(absolute(url))) await cache.put(url, new Response(blob));
      await cache.put(FRONT_PAGE, new Response(new Blob([frontPage], { type: "text/html" })));
      held.delete(absolute(FRONT_PAGE));
      for (const url of held) await cache.delete(url);
    };
    // Another tab may have another export. If the storage is full, the copy stays as it was.
    await navigator.locks.request(CACHE_NAME, replace).catch(() => {});
  }
}
