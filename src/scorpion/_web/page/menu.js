// The More menu, with the settings.

/** @import { Page } from "./page.js" */

import { element } from "../table/dom.js";
import { isAnotherGame } from "../table/states.js";
import { showCalendar } from "./calendar.js";
import { button, closingButton, showDialog } from "./dialog.js";
import { showGames } from "./games.js";
import { showRules } from "./help.js";
import { showSharing } from "./sharing.js";
import { showStatistics } from "./statistics.js";

export function showMenu(/** @type {Page} */ page) {
  const { table, hasStore } = page;
  const { tr } = page.words;
  const { shown, state } = table;
  if (!shown || !state) return;
  const { peeking, can_undo: hasMoves, status } = state;
  const isPlayed = !isAnotherGame(shown, state);
  const mayPeek = isPlayed && peeking && status !== "won";
  const mayShare = (isPlayed || shown.game) && (shown.sharing || shown.date);
  const choices = [
    isPlayed && hasMoves && closingButton(tr("Restart this deal"), () => table.press("restart")),
    mayPeek && hasMoves && closingButton(tr("Take me back"), () => table.press("takeBack")),
    mayPeek && closingButton(tr("Give up and see the solution"), () => table.press("solution")),
    button(() => showRules(page), {}, tr("How to play")),
    hasStore && button(() => showGames(page), {}, tr("My games")),
    hasStore && button(() => showCalendar(page), {}, tr("Daily deals")),
    hasStore && button(() => showStatistics(page), {}, tr("Statistics")),
    mayShare && button(() => showSharing(page, shown), {}, tr("Share")),
  ];
  /** @type {(name: string, words: string) => Element} */
  const setting = (name, words) => {
    const box = element("input", {
      type: "checkbox",
      checked: Boolean(page.settings.values[name]),
    });
    box.addEventListener("change", async () => {
      await page.settings.update({ [name]: box.checked });
      // The store may have refused the change.
      box.checked = Boolean(page.settings.values[name]);
    });
    return element("label", { class: "switch" }, box, words);
  };
  showDialog(page, tr("More"), [
    element("div", { class: "menu" }, ...choices),
    setting("showOdds", tr("Show the odds of winning (an aid)")),
    peeking && setting("safeHints", tr("Hints peek, so that they never lose")),
    setting("oneTap", tr("One tap moves a card")),
    setting("fourColor", tr("Four colours")),
    setting("hideScore", tr("Hide the score")),
    setting("hideClock", tr("Hide the clock")),
    element("label", {}, tr("Language"), languageMenu(page)),
  ]);
}

function languageMenu(/** @type {Page} */ page) {
  const { tr, languages } = page.words;
  const ownName = (/** @type {string} */ code) =>
    new Intl.DisplayNames(code, { type: "language" }).of(code);
  const options = languages.map((code) =>
    element("option", { value: code, lang: code }, ownName(code)),
  );
  const menu = element(
    "select",
    { name: "language" },
    new Option(tr("As the browser"), ""),
    ...options,
  );
  menu.value = String(page.settings.values.language ?? "");
  menu.addEventListener("change", async () => {
    await page.settings.update({ language: menu.value || null });
    if (!menu.isConnected) return;
    showMenu(page);
    /** @type {HTMLElement} */ (document.querySelector("dialog[open] select")).focus();
  });
  return menu;
}
