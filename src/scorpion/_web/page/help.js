// The welcome for a newcomer, and How to play.

/** @import { Page } from "./page.js" */
/** @import { RulesText } from "../table/protocol.js" */

import { element } from "../table/dom.js";
import { button, closeDialog, inTime, showDialog } from "./dialog.js";

export const paragraphs = (/** @type {RulesText} */ rules) =>
  rules.paragraphs.map((text) => element("p", {}, text));

/** Show the welcome, unless the player has already made a move. */
export async function showWelcome(/** @type {Page} */ page) {
  const { tr } = page.words;
  const { games = [] } = page.hasStore ? await inTime(page.table.games({ with_moves: true })) : {};
  if (page.table.state?.ply || games.length) return;
  const sentences = [
    tr("Build each suit into a run, from its king down to its ace."),
    tr("Move any face-up card, with all that lie on it, onto the next higher card of its suit."),
    tr("Only a king goes into an empty column, and when you are stuck, deal the tail."),
  ];
  // Those are Scorpion's rules. Any other game's own text is shown instead.
  const { rules } = await inTime(page.table.rules());
  if (page.table.state?.ply || document.querySelector("dialog[open]")) return;
  const lines = sentences.map((text) => element("p", {}, text));
  const dialog = showDialog(
    page,
    tr("Welcome to {game}", { game: rules?.title ?? "" }),
    !rules || rules.name === "scorpion" ? lines : paragraphs(rules),
    [button(closeDialog, { class: "primary" }, tr("Play"))],
  );
  dialog.addEventListener("close", () => page.settings.update({ welcomed: true }));
}

export async function showRules(/** @type {Page} */ page) {
  const { tr } = page.words;
  const { rules: played, presets = [] } = await inTime(page.table.rules());
  const rules = presets.find(({ name }) => name === page.table.shown?.rules.name) ?? played;
  if (!rules) return;
  const terms = [
    tr("Finish plays the rest of a game that is sure to be won. It asks first if that is an aid."),
    tr("Aided marks a game in which you had help, such as a hint, the odds or going back."),
    tr("Practice marks a game that your statistics leave out, such as a deal that you play again."),
    tr("A striped band, with a number such as +5, folds up that many cards of a run to save room."),
  ];
  const controls = [
    tr("Drag a card, or click it and then where it should go. A double click moves it at once."),
    tr("If the game has a tail, click it to deal its cards."),
    tr(
      "Point at a card or hold it, and two cards turn purple: its parent, which it can go on, and its child, which can go on it.",
    ),
    tr("Arrow keys go from card to card. Enter picks cards up and puts them down."),
    tr("M moves a card at once. Esc puts cards back, or closes a review."),
    tr("On the table, U is undo, R redo, H hint, F finish, V review and N new game."),
  ];
  showDialog(page, tr("How to play {game}", { game: rules.title }), [
    ...paragraphs(rules),
    element(
      "p",
      {},
      tr("Each finished run scores 100 points. Moves and time do not change the score."),
    ),
    element("ul", {}, ...terms.map((text) => element("li", {}, text))),
    element("h3", {}, tr("Controls")),
    element("ul", {}, ...controls.map((text) => element("li", {}, text))),
  ]);
}
