// The page around the table. It uses the element as any host could.

/** @import { Backend } from "./backend.js" */
/** @import { Reply } from "./protocol.js" */
/** @import { Words } from "./words.js" */

import { showMenu, showNewGame, showWelcome } from "./dialogs.js";
import { button, element, icon, write } from "./dom.js";
import { ScorpionTable } from "./scorpion-table.js";
import { loadWords } from "./words.js";

export class Page {
  table = new ScorpionTable();
  /** @type {Record<string, unknown>} */
  settings = {};
  /** @type {NonNullable<Reply["allowed"]>} */
  allowed = [];
  #more = element("span");
  #hasSeenStore = false;

  /**
   * @param {Backend} backend
   * @param {Words} words
   */
  constructor(backend, words) {
    const { table } = this;
    this.backend = backend;
    this.words = words;
    table.lang = words.language;
    table.handle = (request) => backend.handle(request);
    if (backend.firstGame) table.setAttribute("game", backend.firstGame);
    const menu = icon("M4 7h16M4 12h16M4 17h16");
    table.append(button(() => showMenu(this), { slot: "tools" }, menu, this.#more));
    table.addEventListener("scorpion-new", (event) => {
      event.preventDefault();
      showNewGame(this);
    });
    table.addEventListener("scorpion-change", () => {
      document.title = table.shown?.rules.title ?? document.title;
    });
  }

  /** Whether a store answers. A bare session keeps no settings and no record. */
  get hasRecord() {
    // Just after a reset, a store's state has no game either.
    this.#hasSeenStore ||= Boolean(this.table.state?.game);
    return this.#hasSeenStore;
  }

  /** @param {Record<string, unknown>} changes */
  async change(changes) {
    const reply = this.hasRecord ? await this.table.settings(changes) : null;
    this.settings = reply?.settings ?? { ...this.settings, ...changes };
    this.allowed = reply?.allowed ?? this.allowed;
    const { language, showOdds, hideScore, hideClock, safeHints, oneTap, fourColor } =
      this.settings;
    this.words = await loadWords(language ? [String(language)] : navigator.languages);
    const { tr } = this.words;
    document.documentElement.lang = this.table.lang = this.words.language;
    write(this.#more, tr("More"));
    const figures = [showOdds && "odds", "runs moves", !hideScore && "score", !hideClock && "time"];
    this.table.setAttribute("figures", figures.filter(Boolean).join(" "));
    this.table.toggleAttribute("safe-hints", Boolean(safeHints));
    this.table.toggleAttribute("one-tap", Boolean(oneTap));
    this.table.toggleAttribute("four-color", Boolean(fourColor));
  }

  /**
   * Open the deal or the replay in a link or its hash. Null if the text holds neither.
   * @param {string} text
   */
  openLink(text) {
    const [, kind, code] = /#(deal|replay)=(.*)/s.exec(text) ?? [];
    if (!kind) return null;
    return kind === "deal" ? this.table.load(code) : this.table.replay(code);
  }

  followHash() {
    const opening = this.openLink(location.hash);
    // Or a reload would deal it again.
    const forget = () => history.replaceState(null, "", location.pathname + location.search);
    return opening?.then(forget);
  }
}

export async function start(/** @type {Backend} */ backend) {
  const page = new Page(backend, await loadWords(navigator.languages));
  const heading = element("h1", { class: "unseen" }, "Scorpion");
  document.getElementById("game")?.append(heading, page.table);
  // A deal comes first, so that a newcomer is not dealt another as well.
  await (location.hash.startsWith("#deal=") ? page.followHash() : page.table.refresh());
  await page.change({});
  await page.followHash();
  addEventListener("hashchange", () => page.followHash());
  if (!page.settings.welcomed) await showWelcome(page);
  await page.table.refresh();
  document.body.dataset.ready = "";
}
