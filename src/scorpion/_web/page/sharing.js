// The dialog with links to a game, and its save.

/** @import { Page } from "./page.js" */

import { button, element } from "../table/dom.js";
import { closeDialog, copyable, download, showDialog } from "./dialog.js";

export async function showSharing(/** @type {Page} */ page) {
  const { tr } = page.words;
  const { deal_link: deal, game_link: replay, save, state } = await page.table.share();
  if (!save) return closeDialog();
  const address = location.origin + location.pathname;
  const local = tr("These links point at your own computer. A friend can paste one into New game.");
  const note = element("p", { role: "status" }, page.backend.isLocal && local);
  showDialog(page, tr("Share"), [
    copyable(page, tr("This deal"), address + deal, note),
    copyable(page, tr("A replay of my moves"), address + replay, note),
    state.number && copyable(page, tr("The deal's number"), state.number, note),
    button(() => download("scorpion-game.txt", save), {}, tr("Download as a save")),
    note,
  ]);
}
