// Starts an exported site. The export joins this file and the three that supply its parts into one
// script inside the front page, so that a failure of any other file can be reported. None of the
// four may therefore import anything but types.

/** @import { Download } from "./download.js" */
/** @import { Words } from "./loading-screen.js" */

/**
 * @typedef {object} Site
 * @property {string} home The folder that holds page/, storage/ and table/.
 * @property {Download[]} downloads
 * @property {Words} words
 * @property {string} [endpoint] Without one, the store runs in the browser.
 * @property {number} firstDeal
 */

/**
 * @param {object} parts
 * @param {typeof import("./download.js").downloadAll} parts.downloadAll
 * @param {typeof import("./loading-screen.js").LoadingScreen} parts.LoadingScreen
 * @param {typeof import("./offline-copy.js").OfflineCopy} parts.OfflineCopy
 */
export function loadSite({ downloadAll, LoadingScreen, OfflineCopy }) {
  const frontPage = `<!doctype html>\n${document.documentElement.outerHTML}`;
  const siteJson = document.getElementById("site")?.textContent ?? "";
  /** @type {Site} */
  const site = JSON.parse(siteJson);
  const screen = new LoadingScreen(site.words);

  /** @param {import("../storage/server-backend.js").Backend} backend */
  async function play(backend) {
    const { start } = await import(`${site.home}page/main.js`);
    screen.hide();
    await start(backend);
    screen.finish();
  }

  /** @param {string} endpoint */
  async function startWithServer(endpoint) {
    await downloadAll(site.downloads, screen);
    screen.showStarting();
    const { serverBackend } = await import(`${site.home}storage/server-backend.js`);
    await play(serverBackend({ endpoint }));
  }

  async function startInBrowser() {
    const copy = new OfflineCopy();
    const serving = copy.serve().catch(() => screen.warnOfNoOfflinePlay("service-worker.js"));
    const earlierPage = await copy.frontPage();
    if (earlierPage && !earlierPage.includes(siteJson))
      screen.openOfflineCopy = () => copy.open(earlierPage);
    const files = await downloadAll(site.downloads, screen, copy);
    // This export may now migrate the games, and an earlier one could not read them.
    screen.openOfflineCopy = null;
    screen.showStarting();
    await serving;
    const { browserBackend } = await import(`${site.home}storage/browser-backend.js`);
    await play(await browserBackend(files, site, screen));
    // Only files that have been seen to work take the place of an earlier export.
    await copy.replaceWith(frontPage, files);
  }

  (site.endpoint ? startWithServer(site.endpoint) : startInBrowser()).catch((error) =>
    screen.fail(error),
  );
}
