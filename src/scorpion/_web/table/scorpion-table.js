// <scorpion-table>. All that is public in this file is promised; the other files may change.

/** @import { AskedMove, ListRequest, LookRequest, NewRequest, Place } from "./protocol.js" */
/** @import { Reply, Request } from "./protocol.js" */

import { button, element } from "./dom.js";
import { post } from "./line.js";
import { Table } from "./table.js";
import { fetchBeside, loadWords } from "./words.js";

/** @typedef {(request: Request) => Reply | Promise<Reply>} Handle */
/** @typedef {Omit<ListRequest, "do">} ListOptions */

const TICK_MILLISECONDS = 250;

/** @type {ReturnType<typeof loadLook> | undefined} */
let look;

async function loadLook() {
  const [pictures, styles] = await Promise.all([
    fetchBeside("cards.json").then((file) => file.json()),
    fetchBeside("table.css").then((file) => file.text()),
  ]);
  /** @type {Record<string, Element>} */
  const art = {};
  for (const [key, markup] of Object.entries(pictures)) {
    art[key] = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
    art[key].setAttribute("aria-hidden", "true");
  }
  return { art, sheet: await new CSSStyleSheet().replace(styles) };
}

export class ScorpionTable extends HTMLElement {
  static observedAttributes = ["endpoint", "game", "lang", "figures"];

  #shadow = this.attachShadow({ mode: "open" });
  /** @type {Handle | null} */
  #handle = null;
  /** @type {Table | null} */
  #table = null;
  /** @type {Promise<Table> | null} */
  #building = null;
  #whileConnected = new AbortController();

  /** The function that answers requests, in place of the endpoint. */
  get handle() {
    return this.#handle;
  }

  set handle(handle) {
    this.#handle = handle;
    this.#startAfresh();
  }

  /** The game as the server last gave it, or null before that. */
  get state() {
    return this.#table?.line.state ?? null;
  }

  /** What is on the table: the state, or a position from a replay or a review. */
  get shown() {
    return this.#table?.line.shown ?? null;
  }

  /** @param {Request} request */
  request(request) {
    return this.#use((table) => table.request(request));
  }

  refresh = () => this.#use(({ line }) => line.inTurn(() => line.refresh()));
  /** @param {string | AskedMove} move */
  move = (move) =>
    this.request({ do: "move", ...(typeof move === "string" ? { text: move } : move) });
  undo = () => this.request({ do: "undo" });
  redo = () => this.request({ do: "redo" });
  restart = () => this.request({ do: "restart" });
  /** @param {number} ply */
  goTo = (ply) => this.request({ do: "go_to", ply });
  pause = () => this.request({ do: "pause" });
  /** @param {Omit<NewRequest, "do">} [options] */
  newGame = (options) => this.request({ do: "new", ...options });
  /** @type {(code: string, ply?: number) => Promise<Reply>} */
  load = (code, ply) => this.request({ do: "load", code, ply: ply ?? null });
  /** @param {Omit<LookRequest, "do">} [options] */
  look = (options) => this.request({ do: "look", ...options });
  rules = () => this.request({ do: "rules" });
  share = () => this.request({ do: "share" });
  odds = () => this.request({ do: "odds" });
  /** @param {{ safe?: boolean }} [options] */
  hint = (options) => this.#use(({ coach }) => coach.hint(options?.safe));
  finish = () => this.#use(({ coach }) => coach.finish());
  verdict = () => this.#use(({ coach }) => coach.verdict());
  takeBack = () => this.#use(({ coach }) => coach.takeBack());
  solution = () => this.#use(({ coach }) => coach.solution());
  review = () => this.#use(({ coach }) => coach.review());
  /** @param {string} code */
  replay = (code) => this.#use(({ coach }) => coach.replay(code));
  /** @param {string} game */
  replayGame = (game) => this.#use(({ coach }) => coach.replayGame(game));
  /** @param {string} game */
  reviewGame = (game) => this.#use(({ coach }) => coach.review(game));
  /** @type {(at: Place | null, row?: number) => Promise<Reply | void>} */
  pick = (at, row) =>
    this.#use(({ line, hand, board }) =>
      line.inTurn(() => hand.press(at && { pile: board.pile(at), row: row ?? null })),
    );

  /** @param {string} game */
  resume = (game) => this.request({ do: "resume", game });
  /** @param {ListOptions} [options] */
  games = (options) => this.request({ do: "games", ...options });
  /** @param {ListOptions} [options] */
  statistics = (options) => this.request({ do: "statistics", ...options });
  /** @param {ListOptions} [options] */
  leaderboard = (options) => this.request({ do: "leaderboard", ...options });
  /** @param {ListOptions} [options] */
  calendar = (options) => this.request({ do: "calendar", ...options });
  /** @param {Record<string, unknown>} [settings] */
  settings = (settings) => this.request({ do: "settings", settings: settings ?? null });
  export = () => this.request({ do: "export" });
  /** @param {Record<string, unknown>} data */
  import = (data) => this.request({ do: "import", data });
  delete = () => this.request({ do: "delete" });

  focus() {
    this.#table?.keyboard.focus();
  }

  connectedCallback() {
    // A host may have set it before this module ran, and that would hide the setter.
    const early = Object.getOwnPropertyDescriptor(this, "handle");
    if (early && Reflect.deleteProperty(this, "handle")) this.#handle = early.value;

    this.#whileConnected = new AbortController();
    const { signal } = this.#whileConnected;
    const ticking = setInterval(() => this.#table?.toolbar.tick(), TICK_MILLISECONDS);
    signal.addEventListener("abort", () => clearInterval(ticking));
    addEventListener("focus", () => this.#catchUp(), { signal });
    addEventListener("online", () => this.#catchUp(), { signal });
    document.addEventListener("visibilitychange", () => this.#onVisibility(), { signal });
    this.#begin();
  }

  disconnectedCallback() {
    this.#whileConnected.abort();
  }

  /**
   * @param {string} name
   * @param {string | null} old
   * @param {string | null} value
   */
  attributeChangedCallback(name, old, value) {
    if (old === value || !this.#building) return;
    if (name === "lang") {
      this.#building = this.#building.then(async (table) => {
        table.words = await loadWords(this.#languages());
        return table;
      });
    }
    if (name === "endpoint" || name === "game") this.#startAfresh();
    else this.#begin();
  }

  #languages() {
    const named = this.closest("[lang]")?.getAttribute("lang");
    return named ? [named] : navigator.languages;
  }

  #onVisibility() {
    if (!document.hidden) this.#catchUp();
    else if (this.state?.clock_running) this.#table?.run(this.pause);
  }

  /** The game may have been played on elsewhere. */
  #catchUp() {
    if (this.state) this.#table?.refreshSoon();
  }

  #startAfresh() {
    const line = this.#table?.line;
    line?.inTurn(() => line.forget());
    this.#begin();
  }

  /** It waits a moment, so that the host's own first request comes first and deals no other game. */
  async #begin() {
    if (!this.isConnected) return;
    const table = await this.#built().catch(() => null);
    const hasLine = () => this.#handle || this.hasAttribute("endpoint");
    setTimeout(() => hasLine() && table?.refreshSoon());
  }

  /**
   * @template Result
   * @param {(table: Table) => Promise<Result>} action
   */
  async #use(action) {
    const table = await this.#built();
    return action(table).catch((error) => {
      table.report(error);
      throw error;
    });
  }

  #built() {
    this.#building ??= this.#build();
    return this.#building;
  }

  async #build() {
    try {
      look ??= loadLook();
      const [{ art, sheet }, words] = await Promise.all([look, loadWords(this.#languages())]);
      this.#table = new Table(this, (request) => this.#send(request), art, words);
      this.#shadow.adoptedStyleSheets = [sheet];
      this.#shadow.replaceChildren(element("div", { class: "box" }, this.#table.root));
      return this.#table;
    } catch (error) {
      [look, this.#building] = [undefined, null];
      const retry = button(() => this.#begin(), {}, "Try again");
      const words = "The table's files could not be loaded. ";
      this.#shadow.replaceChildren(element("p", { role: "alert", lang: "en" }, words, retry));
      const options = { detail: { error }, bubbles: true, composed: true };
      this.dispatchEvent(new CustomEvent("scorpion-error", options));
      throw error;
    }
  }

  #send(/** @type {Request} */ request) {
    const [endpoint, game] = [this.getAttribute("endpoint"), this.getAttribute("game")];
    const whole = game ? { game, ...request } : request;
    if (this.#handle) return this.#handle(whole);
    if (endpoint === null) throw new Error("<scorpion-table> needs an endpoint or a handle");
    return post(endpoint, whole);
  }
}

if (!customElements.get("scorpion-table")) customElements.define("scorpion-table", ScorpionTable);
