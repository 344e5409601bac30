// Opens links to deals and replays.

/** @import { Page } from "./page.js" */
/** @import { State } from "../table/protocol.js" */

import { button, element } from "../table/dom.js";

/**
 * Open the deal or the replay in a link. Return null if the text holds neither.
 * @param {Page} page
 * @param {string} text
 */
export function openLink(page, text) {
  const [, kind, code] = /#(deal|replay)=(.*)/s.exec(text) ?? [];
  if (!kind) return null;
  return kind === "deal" ? openDeal(page, code) : page.table.replay(code);
}

/** Open the link in the address bar, and remove it so that a reload does not open it again. */
export async function followHash(/** @type {Page} */ page) {
  const { hash } = location;
  const opening = openLink(page, hash);
  if (!opening) return;
  await opening;
  if (location.hash === hash) history.replaceState(null, "", location.pathname + location.search);
}

/**
 * @param {Page} page
 * @param {string} code
 */
async function openDeal(page, code) {
  const before = page.table.state ?? page.stateOnArrival;
  const reply = await page.table.request({ do: "load", code, resume: true });
  const isReplaced = reply.ok && reply.state.game !== before?.game;
  if (isReplaced && before?.game && isUnderWay(before)) page.offerWayBack(before.game);
  return reply;
}

const isUnderWay = (/** @type {State} */ state) =>
  (state.can_undo || state.can_redo) && state.status !== "won";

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
