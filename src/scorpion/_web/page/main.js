// Starts the page around the table. The page uses the element as any host could.

/** @import { Backend } from "../storage/server-backend.js" */
/** @import { ScorpionTable } from "../table/scorpion-table.js" */

import { element } from "../table/dom.js";
import { loadWords } from "../table/words.js";
import { attempt } from "./dialog.js";
import { showWelcome } from "./help.js";
import { followHash } from "./links.js";
import { Page } from "./page.js";

/**
 * @param {Backend} backend
 * @param {() => void} [onVisible] Called when there is a page to show in place of a loading screen.
 */
export async function start(backend, onVisible) {
  const [words] = await Promise.all([loadWords(navigator.languages), loadStyles()]);
  const page = new Page(backend, words);
  const hasLink = /^#(deal|replay|daily)=/.test(location.hash);
  const hasDealLink = location.hash.startsWith("#deal=");
  if (hasDealLink) page.stateOnArrival = await currentState(backend, page.table);
  onVisible?.();
  page.addToDocument();
  // A linked deal is opened first, so that a newcomer is not dealt another game as well.
  await (hasDealLink ? followHash(page) : page.table.refresh());
  await page.settings.update();
  await followHash(page);
  const { replayOnArrival } = page.place;
  if (replayOnArrival && !hasLink) await page.place.openReplay(replayOnArrival);
  addEventListener("hashchange", () => attempt(() => followHash(page)));
  addEventListener("keydown", (event) => forwardKey(event, page.table));
  if (!page.settings.values.welcomed) await attempt(() => showWelcome(page));
  await page.table.refresh();
  document.body.dataset.ready = "";
}

/** These come before the front page's own styles, so that its owner's edits take precedence. */
function loadStyles() {
  const link = element("link", { rel: "stylesheet", href: new URL("page.css", import.meta.url) });
  document.head.prepend(link);
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => reject(new Error("page.css"));
  });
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

/**
 * A request for the state would deal a newcomer a game, and a request for the list does not.
 * @param {Backend} backend
 * @param {ScorpionTable} table
 */
async function currentState(backend, table) {
  const game = table.getAttribute("game");
  const asking = backend.handle({ do: "games", game, with_moves: true, played_seconds: 0 });
  const reply = await asking.catch(() => null);
  return reply?.state;
}
