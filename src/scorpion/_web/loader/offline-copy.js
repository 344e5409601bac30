// The browser's copy of the site, which the service worker serves. Its front page is replaced last,
// so the copy is always one whole export. Without a secure page or storage there is no copy.

// The service worker knows these two names as well.
const CACHE_NAME = `scorpion files 1 ${new URL(".", location.href).pathname}`;
const FRONT_PAGE = "kept-front-page";
const TAKE_OVER_SECONDS = 3;
const ANSWER_SECONDS = 2;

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

  /** Return the copy's front page, if there is a complete copy and a service worker to serve it. */
  async frontPage() {
    if (!navigator.serviceWorker?.controller) return undefined;
    const blob = await this.get(FRONT_PAGE);
    return blob?.text();
  }

  /**
   * Show the copy in place of this page. The next visit asks the host again.
   * @param {string} frontPage
   */
  async open(frontPage) {
    const { port1, port2 } = new MessageChannel();
    const hasAgreed = await new Promise((resolve) => {
      port1.onmessage = () => resolve(true);
      navigator.serviceWorker.controller?.postMessage("use-copy-once", [port2]);
      setTimeout(resolve, ANSWER_SECONDS * 1000, false);
    });
    if (hasAgreed) return location.reload();
    // Release 1.2's service worker takes no messages, but it still serves the copy's other files.
    document.open();
    document.write(frontPage);
    document.close();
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
    // If the storage is full, the game is played without an offline copy.
    await (await this.#cache)?.put(url, new Response(blob)).catch(() => {});
  }

  /**
   * Make this export the one that is played offline, and drop what others left.
   * @param {string} frontPage
   * @param {Map<string, Blob>} files By address.
   */
  async replaceWith(frontPage, files) {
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
