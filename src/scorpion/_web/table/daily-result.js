// The line that a player can paste after winning a daily deal.

/** @import { GameClient } from "./client.js" */
/** @import { State } from "./protocol.js" */
/** @import { Tasks } from "./tasks.js" */
/** @import { Translate } from "./words.js" */

import { button, element, write } from "./dom.js";

/** @typedef {{ client: GameClient, tasks: Tasks, tr: Translate }} Parts */

export class DailyResult {
  #text = element("p", { class: "result-text" });
  #copy = button(() => this.#parts.tasks.run(() => this.#copyText()));
  #status = element("p", { class: "result-status", role: "status" });
  root = element("div", { class: "result", hidden: true }, this.#text, this.#copy, this.#status);
  /** This names the win and the language that the text was fetched for. */
  #fetchedFor = "";
  #parts;

  constructor(/** @type {Parts} */ parts) {
    this.#parts = parts;
  }

  async draw(/** @type {State} */ { game, date, status, notice }) {
    const { client, tr } = this.#parts;
    write(this.#copy, tr("Copy the result"));
    const key = game && date && status === "won" ? `${game} ${notice?.message}` : "";
    if (key === this.#fetchedFor) return;
    this.#fetchedFor = key;
    this.root.hidden = true;
    if (!key) return;
    const { calendar } = await client.query({ do: "calendar", date }).catch((error) => {
      this.#fetchedFor = "";
      throw error;
    });
    const result = calendar?.days.find((day) => day.game === game)?.result;
    if (!result || key !== this.#fetchedFor) return;
    write(this.#text, result);
    write(this.#status, "");
    this.root.hidden = false;
  }

  async #copyText() {
    const { tr } = this.#parts;
    try {
      await navigator.clipboard.writeText(this.#text.textContent ?? "");
      write(this.#status, tr("The result is copied."));
    } catch {
      // An insecure page has no clipboard, and a browser may refuse access to it.
      this.root.ownerDocument.getSelection()?.selectAllChildren(this.#text);
      write(this.#status, tr("The result is selected. Copy it from here."));
    }
  }
}
