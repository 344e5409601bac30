// Holds what the page's dialogs share: the table, the words and the settings.

/** @import { Backend } from "../storage/server-backend.js" */
/** @import { Request, State } from "../table/protocol.js" */
/** @import { Words } from "../table/words.js" */

import { element, icon, write } from "../table/dom.js";
import { ScorpionTable } from "../table/scorpion-table.js";
import { loadWords } from "../table/words.js";
import { attempt, button } from "./dialog.js";
import { ReplacedGameBanner } from "./links.js";
import { showMenu } from "./menu.js";
import { showNewGame } from "./new-game.js";
import { TabPlace } from "./place.js";
import { Settings } from "./settings.js";

export class Page {
  table = new ScorpionTable();
  settings = new Settings(
    (changes) => (this.hasStore ? this.table.settings(changes) : null),
    () => this.#applySettings(),
  );
  /**
   * The player's current game before a link in the address opened another.
   * @type {State | undefined}
   */
  stateOnArrival;
  #menuLabel = element("span");
  #banner = new ReplacedGameBanner(this);
  #hasSeenStore = false;
  #warning = "";

  /**
   * @param {Backend} backend
   * @param {Words} words
   */
  constructor(backend, words) {
    const { table } = this;
    this.backend = backend;
    this.words = words;
    table.lang = words.language;
    table.handle = (request) => this.#handle(request);
    this.place = new TabPlace(table, backend.firstGame);
    backend.onWarningChange = () => this.#showWarning();
    const menuIcon = icon("M4 7h16M4 12h16M4 17h16");
    table.append(button(() => showMenu(this), { slot: "tools" }, menuIcon, this.#menuLabel));
    table.addEventListener("scorpion-new", (event) => {
      event.preventDefault();
      attempt(() => showNewGame(this));
    });
    const hasOwnersTitle = document.title !== "Scorpion";
    table.addEventListener("scorpion-change", () => {
      if (!hasOwnersTitle) document.title = table.shown?.rules.title ?? document.title;
      this.#showWarning();
    });
  }

  /** Whether a store answers. A bare session keeps no settings and no games. */
  get hasStore() {
    return this.#hasSeenStore;
  }

  addToDocument() {
    const heading = element("h1", { class: "unseen" }, "Scorpion");
    document.getElementById("game")?.append(heading, this.table);
    document.body.prepend(this.#banner.root);
  }

  offerWayBack(/** @type {string} */ game) {
    this.#banner.show(game);
  }

  async #handle(/** @type {Request} */ request) {
    const reply = await this.backend.handle(request);
    this.#hasSeenStore ||= Boolean(reply.state.game);
    this.#showWarning();
    return reply;
  }

  get deletionWarning() {
    return this.words.tr(
      "This browser may delete your games if you stay away for a week. To keep them, install the site as an app, or use Export under Statistics.",
    );
  }

  /** The loader has warnings of its own, which stay until one of these appears. */
  #showWarning() {
    const warning = this.#warningText();
    const line = document.getElementById("warning");
    if (line && warning !== this.#warning) write(line, warning);
    this.#warning = warning;
  }

  #warningText() {
    const { tr } = this.words;
    const { isOutdated, isUnsaved, mayBeDeleted, unwrittenSave: file } = this.backend;
    if (isOutdated)
      return tr(
        "A newer version of the game has been opened. Reload this page, or your moves will not be kept.",
      );
    if (isUnsaved)
      return tr("This browser's storage is full or forbidden, so games are not being kept.");
    if (file) return tr("Your moves are no longer being written to {file}.", { file });
    return mayBeDeleted && this.table.state?.status === "won" ? this.deletionWarning : "";
  }

  async #applySettings() {
    const { table } = this;
    const { language } = this.settings.values;
    this.words = await loadWords(language ? [String(language)] : navigator.languages);
    const { tr } = this.words;
    document.documentElement.lang = this.words.language;
    table.lang = this.words.language;
    write(this.#menuLabel, tr("More"));
    this.#banner.draw();
    const { showOdds, hideScore, hideClock, safeHints, oneTap, fourColor } = this.settings.values;
    const figures = [showOdds && "odds", "runs moves", !hideScore && "score", !hideClock && "time"];
    table.setAttribute("figures", figures.filter(Boolean).join(" "));
    table.toggleAttribute("safe-hints", Boolean(safeHints));
    table.toggleAttribute("one-tap", Boolean(oneTap));
    table.toggleAttribute("four-color", Boolean(fourColor));
  }
}
