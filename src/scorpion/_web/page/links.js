// Makes and opens links to deals, replays and daily deals.

/** @import { Page } from "./page.js" */
/** @import { Reply } from "../table/protocol.js" */

import { element } from "../table/dom.js";
import { isUnderWay } from "../table/states.js";
import { dayName } from "../table/words.js";
import { button, closeDialog, closingButton, showDialog } from "./dialog.js";

/** @type {(date: string, rules: string) => string} */
export const dailyLink = (date, rules) => `#${new URLSearchParams({ daily: date, rules })}`;

/**
 * Open what a link leads to. Return null if the text is not such a link.
 * @param {Page} page
 * @param {string} text
 */
export function openLink(page, text) {
  const [, kind, code] = /#(deal|replay|daily)=(.*)/s.exec(text) ?? [];
  if (!kind) return null;
  if (kind === "replay") return page.place.openReplay(code);
  if (kind === "daily") return openDaily(page, new URLSearchParams(`daily=${code.trim()}`));
  return replaceGame(page, () => page.table.request({ do: "load", code, resume: true }));
}

/** Open the link in the address bar, and remove it so that a reload does not open it again. */
export async function followHash(/** @type {Page} */ page) {
  const { hash } = location;
  const opening = openLink(page, hash);
  if (!opening) return;
  closeDialog(); // Its buttons are for the game that the link replaces.
  await opening;
  if (location.hash === hash) history.replaceState(null, "", location.pathname + location.search);
}

/**
 * A secret daily deal is timed from the deal, so the player says when to begin.
 * @param {Page} page
 * @param {URLSearchParams} link
 */
async function openDaily(page, link) {
  const { tr, language } = page.words;
  const fields = { date: link.get("daily") ?? "", rules: link.get("rules") ?? "scorpion" };
  const deal = () => replaceGame(page, () => page.table.newGame({ deal: "daily", ...fields }));
  if (page.settings.daily !== "secret") return deal();
  const reply = await page.table.calendar(fields);
  if (!reply.calendar) return reply;
  const { days, today } = reply.calendar;
  if (fields.date > today || days.some(({ date, game }) => game && date === fields.date))
    return deal();
  showDialog(
    page,
    tr("Daily deal, {day}", { day: dayName(fields.date, language) }),
    [element("p", {}, tr("The clock starts when the cards are dealt, and cannot be paused."))],
    [button(closeDialog, {}, tr("Cancel")), closingButton(tr("Deal"), deal, { class: "primary" })],
  );
  return reply;
}

/**
 * @param {Page} page
 * @param {() => Promise<Reply>} open
 */
async function replaceGame(page, open) {
  const before = page.table.state ?? page.stateOnArrival;
  const reply = await open();
  const isReplaced = reply.ok && page.table.state?.game !== before?.game;
  if (isReplaced && before?.game && isUnderWay(before)) page.offerWayBack(before.game);
  return reply;
}

/** The message that a link has replaced a game. It stays until the player moves or leaves. */
export class ReplacedGameBanner {
  root = element("aside", { id: "replaced", "aria-live": "polite" });
  /** @type {{ oldGame: string, newGame?: string | null } | null} */
  #games = null;
  #page;

  constructor(/** @type {Page} */ page) {
    this.#page = page;
    page.table.addEventListener("scorpion-move", () => this.#hide());
    page.table.addEventListener("scorpion-change", () => {
      if (page.table.state?.game !== this.#games?.newGame) this.#hide();
    });
  }

  show(/** @type {string} */ oldGame) {
    this.#games = { oldGame, newGame: this.#page.table.state?.game };
    this.draw();
  }

  draw() {
    if (!this.#games) return;
    const { oldGame } = this.#games;
    const { table, words } = this.#page;
    const { tr } = words;
    this.root.replaceChildren(
      element("span", {}, tr("This link replaced the game that you were playing.")),
      button(() => table.resume(oldGame), {}, tr("Back to my game")),
      button(() => this.#hide(), { "aria-label": tr("Dismiss") }, "×"),
    );
  }

  #hide() {
    if (this.root.matches(":focus-within")) this.#page.table.focus();
    this.#games = null;
    this.root.replaceChildren();
  }
}
