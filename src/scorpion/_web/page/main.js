// Starts the page around the table. The page uses the element as any host could.

/** @import { Backend } from "../storage/server-backend.js" */
/** @import { ScorpionTable } from "../table/scorpion-table.js" */

import { loadWords } from "../table/words.js";
import { showWelcome } from "./help.js";
import { followHash } from "./links.js";
import { Page } from "./page.js";

export async function start(/** @type {Backend} */ backend) {
  const page = new Page(backend, await loadWords(navigator.languages));
  const hasDealLink = location.hash.startsWith("#deal=");
  if (hasDealLink) page.stateOnArrival = await currentState(backend);
  page.addToDocument();
  // A linked deal is opened first, so that a newcomer is not dealt another game as well.
  await (hasDealLink ? followHash(page) : page.table.refresh());
  await page.settings.update();
  await followHash(page);
  addEventListener("hashchange", () => followHash(page));
  addEventListener("keydown", (event) => forwardKey(event, page.table));
  if (!page.settings.values.welcomed) await showWelcome(page);
  await page.table.refresh();
  document.body.dataset.ready = "";
}

/**
 * Give the table a key that was pressed while nothing had the focus, as after a reload.
 * @param {KeyboardEvent} event
 * @param {ScorpionTable} table
 */
function forwardKey(event, table) {
  const isForTable = /^(.|Escape|Arrow.*)$/.test(event.key);
  if (event.target !== document.body || !isForTable) return;
  table.focus();
  const copy = new KeyboardEvent("keydown", event);
  table.shadowRoot?.activeElement?.dispatchEvent(copy);
  if (copy.defaultPrevented) event.preventDefault();
}

/** A request for the state would deal a newcomer a game, and a request for the list does not. */
async function currentState(/** @type {Backend} */ backend) {
  const asking = backend.handle({ do: "games", with_moves: true, played_seconds: 0 });
  const reply = await asking.catch(() => null);
  return reply?.state;
}
