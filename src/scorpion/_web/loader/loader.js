// Starts an exported site. The export joins this file and the three that supply its parts into one
// script inside the front page, so that a failure of any other file can be reported. None of the
// four may therefore import anything but types.

/** @import { Download } from "./download.js" */

/**
 * @typedef {object} Site
 * @property {string} home The folder that holds page/, storage/ and table/.
 * @property {Download[]} downloads
 * @property {string} [endpoint] Without one, the store runs in the browser.
 * @property {number} firstDeal
 */

/**
 * @param {object} parts
 * @param {typeof import("./download.js").downloadAll} parts.downloadAll
 * @param {typeof import("./loading-screen.js").LoadingScreen} parts.LoadingScreen
 * @param {typeof import("./offline-copy.js").OfflineCopy} parts.OfflineCopy
 * @param {boolean} hasServer
 */
export function loadSite({ downloadAll, LoadingScreen, OfflineCopy }, hasServer) {
  const frontPage = /** @type {Element} */ (document.documentElement.cloneNode(true));
  const screen = new LoadingScreen(JSON.parse(document.getElementById("words")?.textContent ?? ""));

  /** The offline copy of the front page holds the text of its own version's site.json. */
  async function fetchSiteJson() {
    const own = document.getElementById("site")?.textContent;
    if (own) return own;
    const files = await downloadAll([{ url: "site.json", size: 1, mayChange: true }], screen);
    return /** @type {Blob} */ (files.get("site.json")).text();
  }

  function frontPageWith(/** @type {string} */ siteJson) {
    const script = Object.assign(document.createElement("script"), { type: "application/json" });
    Object.assign(script, { id: "site", textContent: siteJson });
    if (!frontPage.querySelector("#site")) frontPage.querySelector("head")?.append(script);
    return `<!doctype html>\n${frontPage.outerHTML}`;
  }

  /**
   * @param {Site} site
   * @param {import("../storage/server-backend.js").Backend} backend
   */
  async function play(site, backend) {
    const { start } = await import(`${site.home}page/main.js`);
    await start(backend, () => screen.hide());
    screen.finish();
  }

  async function startWithServer() {
    /** @type {Site} */
    const site = JSON.parse(await fetchSiteJson());
    await downloadAll(site.downloads, screen);
    screen.showStarting();
    const { serverBackend } = await import(`${site.home}storage/server-backend.js`);
    await play(site, serverBackend({ endpoint: site.endpoint }));
  }

  async function startInBrowser() {
    const copy = new OfflineCopy();
    const serving = copy.serve().catch(() => screen.warnOfNoOfflinePlay("service-worker.js"));
    const earlierPage = await copy.frontPage();
    if (earlierPage) screen.openOfflineCopy = () => copy.open(earlierPage);
    const siteJson = await fetchSiteJson();
    if (earlierPage?.includes(siteJson)) screen.openOfflineCopy = null;
    /** @type {Site} */
    const site = JSON.parse(siteJson);
    const files = await downloadAll(site.downloads, screen, copy);
    // This export may now migrate the games, and an earlier one could not read them.
    screen.openOfflineCopy = null;
    screen.showStarting();
    await serving;
    const { browserBackend } = await import(`${site.home}storage/browser-backend.js`);
    await play(site, await browserBackend(files, site, screen));
    // Only files that have been seen to work take the place of an earlier export.
    await copy.replaceWith(frontPageWith(siteJson), files);
  }

  (hasServer ? startWithServer() : startInBrowser()).catch((error) => screen.fail(error));
}
