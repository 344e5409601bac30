// Starts an exported site. The export puts this and the modules that it imports inside the front
// page, so that whichever file fails, the code that says so has arrived.

/** @import { Download } from "./download.js" */
/** @import { Words } from "./loading.js" */

import { downloadAll } from "./download.js";
import { LoadingScreen } from "./loading.js";
import { OfflineCopy } from "./offline.js";

/**
 * @typedef {object} Site
 * @property {string} home The folder of the page's modules.
 * @property {Download[]} downloads
 * @property {Words} words
 * @property {string} [endpoint] Without one, the store runs in the browser.
 * @property {number} firstDeal
 */

const frontPage = `<!doctype html>\n${document.documentElement.outerHTML}`;
/** @type {Site} */
const site = JSON.parse(document.getElementById("site")?.textContent ?? "");
const screen = new LoadingScreen(site.words);

/** @param {import("./backend.js").Backend} backend */
async function play(backend) {
  const { start } = await import(`${site.home}main.js`);
  screen.stepAside();
  await start(backend);
  screen.finish();
}

/** @param {string} endpoint */
async function startWithServer(endpoint) {
  await downloadAll(site.downloads, screen);
  screen.showStarting();
  const { serverBackend } = await import(`${site.home}backend.js`);
  await play(serverBackend({ endpoint }));
}

async function startInBrowser() {
  const copy = new OfflineCopy();
  const serving = copy.serve().catch(() => screen.warnOfNoOfflinePlay("service-worker.js"));
  const files = await downloadAll(site.downloads, screen, copy);
  screen.showStarting();
  await serving;
  const { openStore } = await import(`${site.home}browser-store.js`);
  await play(await openStore(files, site, screen));
  // Only files that have been seen to work take the place of an earlier export.
  await copy.become(frontPage, files);
}

(site.endpoint ? startWithServer(site.endpoint) : startInBrowser()).catch((error) =>
  screen.fail(error),
);
