// Today's leaderboard, for a store whose daily deals are secret.

/** @import { Page } from "./page.js" */
/** @import { Placing } from "../table/protocol.js" */

import { clockTime, element } from "../table/dom.js";

const ROWS_SHOWN = 10;

/** Return the board's heading, its first rows and the player's own place. */
export async function leaderboard(/** @type {Page} */ page) {
  const { tr } = page.words;
  const { leaderboard: placings, place, total = 0 } = await page.table.leaderboard();
  if (!placings) return null;
  const section = element("section", { class: "leaderboard" });
  section.append(element("h3", {}, tr("Today's leaderboard")));
  if (!placings.length) {
    section.append(element("p", {}, tr("Nobody has won today's deal yet.")));
    return section;
  }
  const names = [tr("Place"), tr("Player"), tr("Result"), tr("Time")];
  const heads = names.map((name) => element("th", { scope: "col" }, name));
  const shown = placings.filter(({ you }, index) => you || index < ROWS_SHOWN);
  const head = element("thead", {}, element("tr", {}, ...heads));
  const body = element("tbody", {}, ...shown.map((placing) => placingRow(page, placing)));
  section.append(element("table", {}, head, body));
  if (place)
    section.append(element("p", {}, tr("Your place: {place} of {total}", { place, total })));
  return section;
}

/**
 * @param {Page} page
 * @param {Placing} placing
 */
function placingRow({ words: { tr } }, { place, player, you, unaided, seconds }) {
  return element(
    "tr",
    { "aria-current": you && "true" },
    element("td", {}, String(place)),
    element("th", { scope: "row" }, element("bdi", {}, player)),
    element("td", {}, unaided ? tr("Won") : tr("Won with help")),
    element("td", {}, clockTime(seconds)),
  );
}
