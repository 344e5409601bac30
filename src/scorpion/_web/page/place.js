// Remembers which game and which shared replay this tab shows, so that a reload keeps them.

/** @import { ScorpionTable } from "../table/scorpion-table.js" */

import { recall, remember } from "../table/tab-storage.js";

const NAME = `place ${location.pathname}`;

export class TabPlace {
  /** @type {{ game?: string | null, replay?: string | null, named?: string | null }} */
  #place = recall(NAME) ?? {};
  #table;

  /**
   * @param {ScorpionTable} table
   * @param {string | null} [named] The game that `scorpion web` was started with.
   */
  constructor(table, named) {
    this.#table = table;
    if (named && named !== this.#place.named) this.#place = { game: named, named };
    const { game, replay } = this.#place;
    /** The code of the shared replay that was open before the reload. */
    this.replayOnArrival = replay;
    if (game) table.setAttribute("game", game);
    let wasReplay = false;
    table.addEventListener("scorpion-change", () => {
      const isReplay = table.shown !== table.state && !table.shown?.game;
      const hasClosed = wasReplay && !isReplay;
      wasReplay = isReplay;
      this.#update({ game: table.state?.game, ...(hasClosed && { replay: null }) });
    });
  }

  async openReplay(/** @type {string} */ code) {
    const reply = await this.#table.replay(code);
    this.#update({ replay: reply.seen ? code : null });
    return reply;
  }

  #update(/** @type {object} */ changes) {
    remember(NAME, Object.assign(this.#place, changes));
  }
}
