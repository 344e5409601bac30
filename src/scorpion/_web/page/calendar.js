// The calendar of daily deals.

/** @import { Page } from "./page.js" */
/** @import { Day } from "../table/protocol.js" */

import { element, enable } from "../table/dom.js";
import { dayName } from "../table/words.js";
import { button, closeDialog, closingButton, copyable, inTime, showDialog } from "./dialog.js";
import { leaderboard } from "./leaderboard.js";

const A_MONDAY = Date.UTC(2024, 0, 1);
const DAY_MILLISECONDS = 24 * 60 * 60 * 1000;
const MARKS = { begun: "…", won: "★", aided: "✓", late: "○" };

/**
 * @param {Page} page
 * @param {string | null} date A day of the month to show, if not this one.
 */
export async function showCalendar(page, date = null) {
  const { tr, language } = page.words;
  const { calendar, state } = await inTime(page.table.calendar({ date }));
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
  const monthButton = (day, name, sign) =>
    button(() => showCalendar(page, day), { "aria-label": name }, sign);
  const earlier = monthButton(dayAfter(first, -1), tr("Earlier month"), "‹");
  const later = monthButton(dayAfter(last, 1), tr("Later month"), "›");
  enable(later, last < today);
  const month = dayName(first, language, { month: "long", year: "numeric" });
  const key = Object.entries(markNames(page)).map(
    ([mark, name]) => `${MARKS[/** @type {keyof typeof MARKS} */ (mark)]}\u00a0${name}`,
  );
  const shown = days.find((day) => day.result && day.game === page.table.shown?.game);
  const result = (shown ?? days.findLast((day) => day.result))?.result;
  const note = element("p", { role: "status" });
  // Anyone can solve a public deal in advance, so its board would mean nothing.
  const board = page.settings.daily === "secret" && (await inTime(leaderboard(page)));
  showDialog(page, tr("Daily deals of {game}", { game: state.rules.title }), [
    element("p", { class: "streak" }, tr("Daily streak: {count}", { count: streak })),
    element("div", { class: "month" }, earlier, element("h3", {}, month), later),
    element("div", { class: "calendar" }, ...weekdays, ...buttons),
    element("p", { class: "fine" }, key.join(" · ")),
    result && copyable(page, tr("Your result, with no spoilers"), result, note),
    note,
    board,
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
  // The table replays a day that is won, and deals or resumes any other.
  const open = () => page.table.newGame({ deal: "daily", date });
  const name = dayName(date, page.words.language, { day: "numeric", month: "long" });
  const made = closingButton(String(Number(date.slice(8))), open, {
    class: mark,
    "aria-label": mark ? `${name}: ${markNames(page)[mark]}` : name,
    "aria-current": date === today && "date",
  });
  made.append(element("small", { "aria-hidden": "true" }, mark && MARKS[mark]));
  enable(made, date <= today);
  return made;
}
