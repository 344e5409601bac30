// My games: the list of the games that the player has moved in.

/** @import { Page } from "./page.js" */
/** @import { KeptGame } from "../table/protocol.js" */

import { clockTime, element, enable } from "../table/dom.js";
import { dealName } from "../table/words.js";
import { button, closingButton, inTime, showDialog } from "./dialog.js";

export async function showGames(/** @type {Page} */ page) {
  const { tr } = page.words;
  const list = element("ul", { class: "games" });
  const older = button(listMore, {}, tr("Older games"));
  const listed = new Set();
  let offset = 0;

  async function listMore() {
    enable(older, false);
    try {
      const { games, total = 0 } = await page.table.games({ offset, with_moves: true });
      if (!games) return;
      offset += games.length;
      // A game that another tab has begun meanwhile pushes a listed game onto this page.
      const unlisted = games.filter(({ id }) => !listed.has(id));
      for (const { id } of unlisted) listed.add(id);
      list.append(...unlisted.map((game) => gameRow(page, game)));
      older.hidden = offset >= total;
    } finally {
      enable(older, true);
    }
  }
  await inTime(listMore());
  const isEmpty = older.hidden && !listed.size;
  const note = isEmpty && element("p", {}, tr("A game is listed here once you have made a move."));
  showDialog(page, tr("My games"), [note, list, older]);
}

/**
 * @param {Page} page
 * @param {KeptGame} game
 */
function gameRow({ table, words }, game) {
  const { tr, language } = words;
  const name = dealName(game, words);
  const number = game.number && tr("Deal {number}", { number: game.number });
  const dealtAt = new Date(game.dealt_at);
  const identity = [
    dealtAt.toLocaleString(language, { dateStyle: "medium", timeStyle: "short" }),
    number !== name && number,
  ];
  const won = game.unaided ? tr("Won") : tr("Won with help");
  const facts = [
    game.won ? won : tr("Not won"),
    tr("Moves: {count}", { count: game.moves }),
    clockTime(game.seconds),
    game.practice && tr("Practice"),
    game.id === table.state?.game && tr("On the table"),
  ];
  const { peeking } = table.state ?? {};
  const hasMoves = game.moves > 0;
  return element(
    "li",
    {},
    element("b", {}, `${game.rules.title} · ${name}`),
    element("span", {}, identity.filter(Boolean).join(" · ")),
    element("span", {}, facts.filter(Boolean).join(" · ")),
    element(
      "div",
      {},
      closingButton(tr("Resume"), () => table.resume(game.id)),
      hasMoves && closingButton(tr("Replay"), () => table.replayGame(game.id)),
      hasMoves && peeking && closingButton(tr("Review"), () => table.press("review", game.id)),
    ),
  );
}
