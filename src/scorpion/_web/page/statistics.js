// The player's statistics, with Export, Import and Reset.

/** @import { Page } from "./page.js" */
/** @import { Statistics } from "../table/protocol.js" */

import { clockTime, element, sentence } from "../table/dom.js";
import { attempt, button, download, inTime, showDialog } from "./dialog.js";

export async function showStatistics(/** @type {Page} */ page, message = "") {
  const { table } = page;
  const { allowed } = page.settings;
  const { tr } = page.words;
  const { statistics = [] } = await inTime(table.statistics());
  const names = [
    tr("Game"),
    tr("Wins"),
    tr("Streak"),
    tr("Best streak"),
    tr("Best time"),
    tr("Daily streak"),
  ];
  const heads = names.map((name) => element("th", { scope: "col" }, name));
  const rows = statistics.map((row) => statisticsRow(page, row, names.slice(1)));
  const note = element("p", { role: "status" }, message);
  const chooser = element("input", {
    type: "file",
    accept: ".json,application/json",
    hidden: true,
  });

  async function exportAll() {
    const { data, error } = await table.export();
    if (data) download("scorpion-record.json", JSON.stringify(data));
    const count = Array.isArray(data?.damaged) ? data.damaged.length : 0;
    const damage = count ? tr("Damaged games that were left out: {count}", { count }) : "";
    note.textContent = sentence(error?.message ?? damage);
  }
  chooser.addEventListener("change", () => attempt(importChosen));
  async function importChosen() {
    const text = await chooser.files?.[0].text();
    const data = await new Response(text).json().catch(() => null);
    const reply = data?.constructor === Object ? await table.import(data) : null;
    const refusal = reply?.error?.message ?? tr("That file is not an exported record.");
    if (reply?.ok) await page.settings.update();
    const count = reply?.imported ?? 0;
    await showStatistics(
      page,
      reply?.ok ? tr("Games added: {count}", { count }) : sentence(refusal),
    );
  }

  const rules = [
    tr("A game counts once it is won, or left for another after a move."),
    tr("Best times are of wins with no undo, hint, odds or review."),
  ];
  showDialog(page, tr("Statistics"), [
    element(
      "table",
      { class: "statistics" },
      element("thead", {}, element("tr", {}, ...heads)),
      element("tbody", { id: "statistics" }, ...rows),
    ),
    element("p", { class: "fine" }, rules.join(" ")),
    page.backend.mayBeDeleted && element("p", { class: "fine" }, page.deletionWarning),
    element(
      "div",
      { class: "row start" },
      allowed.includes("export") && button(exportAll, {}, tr("Export")),
      allowed.includes("import") && button(() => chooser.click(), {}, tr("Import")),
      allowed.includes("delete") && button(() => confirmReset(page, exportAll), {}, tr("Reset")),
      chooser,
    ),
    note,
  ]);
}

/**
 * @param {Page} page
 * @param {Statistics} row
 * @param {string[]} names
 */
function statisticsRow({ words: { tr } }, row, names) {
  const figures = [
    tr("{won} of {played}", { won: row.won, played: row.played }),
    row.streak,
    row.best_streak,
    row.best_seconds === null ? "–" : clockTime(row.best_seconds),
    row.daily_streak,
  ];
  const cells = figures.map((figure, index) =>
    element("td", { "data-name": names[index] }, String(figure)),
  );
  return element("tr", {}, element("th", { scope: "row" }, row.rules.title), ...cells);
}

/**
 * @param {Page} page
 * @param {() => unknown} exportAll
 */
function confirmReset(page, exportAll) {
  const { tr } = page.words;
  async function reset() {
    const { error } = await page.table.delete();
    if (!error) await page.settings.update(page.settings.values);
    await showStatistics(page, sentence(error?.message ?? tr("Your record is empty now.")));
  }
  showDialog(
    page,
    tr("Reset your record?"),
    [element("p", {}, tr("This deletes all your games and statistics, and cannot be undone."))],
    [
      button(() => showStatistics(page), {}, tr("Cancel")),
      page.settings.allowed.includes("export") && button(exportAll, {}, tr("Export first")),
      button(reset, { class: "danger" }, tr("Delete everything")),
    ],
  );
}
