// The dialog with links to a game, and its save.

/** @import { Page } from "./page.js" */
/** @import { State } from "../table/protocol.js" */

import { element } from "../table/dom.js";
import { button, closeDialog, copyable, download, inTime, showDialog } from "./dialog.js";
import { dailyLink } from "./links.js";

/**
 * @param {Page} page
 * @param {State} shown
 */
export async function showSharing(page, { game, date, rules, sharing, number }) {
  const { tr } = page.words;
  const shared = sharing ? await inTime(page.table.request({ do: "share", game })) : null;
  const { deal_link: deal, game_link: replay, save } = shared ?? {};
  if (!save && !date) return closeDialog();
  const address = location.origin + location.pathname;
  const local = tr("These links point at your own computer. A friend can paste one into New game.");
  const note = element("p", { role: "status" }, page.backend.isLocal && local);
  showDialog(page, tr("Share"), [
    // A link to the cards would turn the friend's own daily deal into practice.
    date
      ? copyable(page, tr("This daily deal"), address + dailyLink(date, rules.name), note)
      : copyable(page, tr("This deal"), address + deal, note),
    replay && copyable(page, tr("A replay of my moves"), address + replay, note),
    number && copyable(page, tr("The deal's number"), number, note),
    save && button(() => download("scorpion-game.txt", save), {}, tr("Download as a save")),
    note,
  ]);
}
