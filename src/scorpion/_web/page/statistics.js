// The player's record: their games, the calendar of daily deals, and the statistics.

/** @import { Page } from "./main.js" */
/** @import { Day, KeptGame, Statistics } from "./protocol.js" */

import { closeDialog, copyable, download, leaving, showDialog } from "./dialog.js";
import { button, clockTime, element, enable, sentence } from "./dom.js";
import { dayName, dealName } from "./words.js";

const A_MONDAY = Date.UTC(2024, 0, 1);
const DAY_MILLISECONDS = 24 * 60 * 60 * 1000;
const MARKS = { begun: "…", won: "★", aided: "✓", late: "○" };

export async function showGames(/** @type {Page} */ page) {
  const { tr } = page.words;
  const list = element("ul", { class: "games" });
  const older = button(listMore, {}, tr("Older games"));
  async function listMore() {
    const { games = [], total = 0 } = await page.table.games({ offset: list.children.length });
    list.append(...games.map((game) => gameRow(page, game)));
    older.hidden = list.children.length >= total;
  }
  await listMore();
  showDialog(page, tr("My games"), [list, older]);
}

/**
 * @param {Page} page
 * @param {KeptGame} game
 */
function gameRow({ table, words }, game) {
  const { tr } = words;
  const won = game.unaided ? tr("Won") : tr("Won with help");
  const facts = [
    game.won ? won : tr("Not won"),
    tr("Moves: {count}", { count: game.moves }),
    clockTime(game.seconds),
    game.practice && tr("Practice"),
    game.id === table.state?.game && tr("On the table"),
  ];
  async function replay() {
    const { game_code: code } = await table.request({ do: "share", game: game.id });
    if (code) await table.replay(code);
  }
  // Only looked at, so that the game under way stays the current one.
  async function review() {
    await table.request({ do: "state", game: game.id });
    await table.review();
  }
  const { sharing, peeking } = table.state ?? {};
  return element(
    "li",
    {},
    element("b", {}, `${game.rules.title} · ${dealName(game, words)}`),
    element("span", {}, facts.filter(Boolean).join(" · ")),
    element(
      "div",
      {},
      leaving(tr("Resume"), () => table.resume(game.id)),
      game.moves > 0 && sharing && leaving(tr("Replay"), replay),
      game.moves > 0 && peeking && leaving(tr("Review"), review),
    ),
  );
}

/**
 * @param {Page} page
 * @param {string | null} date A day of the month to show, if not this one.
 */
export async function showCalendar(page, date = null) {
  const { tr, language } = page.words;
  const { calendar, state } = await page.table.calendar({ date });
  if (!calendar) return closeDialog();
  const { days, today, streak } = calendar;
  const [first, last] = [days[0].date, days[days.length - 1].date];
  const weekdays = Array.from({ length: 7 }, (_, count) => {
    const name = dayName(dayAfter(A_MONDAY, count), language, { weekday: "short" });
    return element("span", { "aria-hidden": "true" }, name);
  });
  const buttons = days.map((day) => dayButton(page, day, today));
  buttons[0].style.gridColumnStart = String(new Date(first).getUTCDay() || 7);

  /** @type {(day: string, name: string, sign: string) => HTMLElement} */
  const turning = (day, name, sign) =>
    button(() => showCalendar(page, day), { "aria-label": name }, sign);
  const earlier = turning(dayAfter(first, -1), tr("Earlier month"), "‹");
  const later = turning(dayAfter(last, 1), tr("Later month"), "›");
  enable(later, last < today);
  const month = dayName(first, language, { month: "long", year: "numeric" });
  const key = Object.entries(markNames(page)).map(
    ([mark, name]) => `${MARKS[/** @type {keyof typeof MARKS} */ (mark)]}\u00a0${name}`,
  );
  const shown = days.find((day) => day.result && day.game === state.game);
  const result = (shown ?? days.findLast((day) => day.result))?.result;
  const note = element("p", { role: "status" });
  showDialog(page, tr("Daily deals of {game}", { game: state.rules.title }), [
    element("p", { class: "streak" }, tr("Daily streak: {count}", { count: streak })),
    element("div", { class: "month" }, earlier, element("h3", {}, month), later),
    element("div", { class: "calendar" }, ...weekdays, ...buttons),
    element("p", { class: "fine" }, key.join(" · ")),
    result && copyable(page, tr("Your result, with no spoilers"), result, note),
    note,
  ]);
}

/**
 * @param {string | number} day
 * @param {number} count
 */
const dayAfter = (day, count) =>
  new Date(new Date(day).getTime() + count * DAY_MILLISECONDS).toISOString().slice(0, 10);

const markNames = (/** @type {Page} */ { words: { tr } }) => ({
  won: tr("Won"),
  aided: tr("Won with help"),
  late: tr("Won after its day"),
  begun: tr("Begun"),
});

/**
 * @param {Page} page
 * @param {Day} day
 * @param {string} today
 */
function dayButton(page, { date, mark }, today) {
  const name = dayName(date, page.words.language, { day: "numeric", month: "long" });
  const made = leaving(
    String(Number(date.slice(8))),
    () => page.table.newGame({ deal: "daily", date }),
    {
      class: mark,
      "aria-label": mark ? `${name}: ${markNames(page)[mark]}` : name,
      "aria-current": date === today && "date",
    },
  );
  made.append(element("small", { "aria-hidden": "true" }, mark && MARKS[mark]));
  enable(made, date <= today);
  return made;
}

export async function showStatistics(/** @type {Page} */ page, news = "") {
  const [{ table, allowed }, { tr }] = [page, page.words];
  const { statistics = [] } = await table.statistics();
  const names = [tr("Game"), tr("Wins"), tr("Streak"), tr("Best streak"), tr("Best time")];
  const heads = names.map((name) => element("th", { scope: "col" }, name));
  const note = element("p", { role: "status" }, news);
  const chooser = element("input", {
    type: "file",
    accept: ".json,application/json",
    hidden: true,
  });

  async function exportAll() {
    const { data, error } = await table.export();
    if (data) download("scorpion-record.json", JSON.stringify(data));
    note.textContent = sentence(error?.message ?? "");
  }
  chooser.addEventListener("change", async () => {
    const text = await chooser.files?.[0].text();
    const data = await new Response(text).json().catch(() => null);
    const reply = data?.constructor === Object ? await table.import(data) : null;
    const refusal = reply?.error?.message ?? tr("That file is not an exported record.");
    if (reply?.ok) await page.change({});
    const count = reply?.imported ?? 0;
    await showStatistics(
      page,
      reply?.ok ? tr("Games added: {count}", { count }) : sentence(refusal),
    );
  });

  const rules = [
    tr("A game counts once it is won, or left for another after a move."),
    tr("Best times are of wins with no undo, hint, odds or review."),
  ];
  showDialog(page, tr("Statistics"), [
    element(
      "table",
      {},
      element("thead", {}, element("tr", {}, ...heads)),
      element("tbody", { id: "statistics" }, ...statistics.map((row) => statisticsRow(page, row))),
    ),
    element("p", { class: "fine" }, rules.join(" ")),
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
 */
function statisticsRow({ words: { tr } }, row) {
  const figures = [
    tr("{won} of {played}", { won: row.won, played: row.played }),
    row.streak,
    row.best_streak,
    row.best_seconds === null ? "–" : clockTime(row.best_seconds),
  ];
  const cells = figures.map((figure) => element("td", {}, String(figure)));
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
    await page.change(page.settings);
    await showStatistics(page, sentence(error?.message ?? tr("Your record is empty now.")));
  }
  showDialog(
    page,
    tr("Reset your record?"),
    [element("p", {}, tr("This deletes all your games and statistics, and cannot be undone."))],
    [
      button(() => showStatistics(page), {}, tr("Cancel")),
      page.allowed.includes("export") && button(exportAll, {}, tr("Export first")),
      button(reset, { class: "danger" }, tr("Delete everything")),
    ],
  );
}
