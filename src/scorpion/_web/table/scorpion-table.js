// <scorpion-table>. All that is public in this file is promised; the other files may change.

/** @import { AskedMove, CalendarRequest, GamesRequest, LeaderboardRequest } from "./protocol.js" */
/** @import { LookRequest, NewRequest, Place, Reply, Request, StatisticsRequest } from "./protocol.js" */
/** @import { Button } from "./table.js" */

import { post } from "./client.js";
import { button, element } from "./dom.js";
import { sendFirstRequest } from "./other-tables.js";
import { Table } from "./table.js";
import { fetchBeside, loadWords } from "./words.js";

/** @typedef {(request: Request) => Reply | Promise<Reply>} Handle */

/** @type {ReturnType<typeof loadAssets> | undefined} */
let assets;

async function loadAssets() {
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
  return { art, styles };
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
  #styles = "";
  #hasHadReply = false;
  #restartsDue = 0;

  constructor() {
    super();
    for (const name of ["scorpion-change", "scorpion-error"])
      this.addEventListener(name, () => this.#updateGameAttribute());
  }

  /** The function that answers requests, in place of the endpoint. */
  get handle() {
    return this.#handle;
  }

  set handle(handle) {
    this.#handle = handle;
    this.#restart();
  }

  /** The game as the server last gave it, or null before that. */
  get state() {
    return this.#table?.client.state ?? null;
  }

  /** What is on the table: the state, or a position from a replay or a review. */
  get shown() {
    return this.#table?.client.shown ?? null;
  }

  /** @param {Request} request */
  request(request) {
    return this.#withTable((table) => table.request(request));
  }

  refresh = () => this.#withTable(({ client }) => client.enqueue(() => client.refresh()));
  /** @param {string | AskedMove} move */
  move = (move) =>
    this.request({ do: "move", ...(typeof move === "string" ? { text: move } : move) });
  undo = () => this.request({ do: "undo" });
  redo = () => this.request({ do: "redo" });
  restart = () => this.request({ do: "restart" });
  /** @param {number} ply */
  goTo = (ply) => this.request({ do: "go_to", ply });
  pause = () => this.request({ do: "pause" });
  /** @type {(options?: Omit<NewRequest, "do">, signal?: AbortSignal) => Promise<Reply>} */
  newGame = (options, signal) =>
    this.#withTable(({ coach }) => coach.newGame({ do: "new", ...options }, signal));
  /** @type {(code: string, ply?: number) => Promise<Reply>} */
  load = (code, ply) => this.request({ do: "load", code, ply: ply ?? null });
  /** @param {Omit<LookRequest, "do">} [options] */
  look = (options) => this.request({ do: "look", ...options });
  rules = () => this.request({ do: "rules" });
  share = () => this.request({ do: "share" });
  odds = () => this.request({ do: "odds" });
  /** @param {{ safe?: boolean }} [options] */
  hint = (options) => this.#withTable(({ coach }) => coach.hint({}, options?.safe));
  finish = () => this.#withTable(({ coach }) => coach.finish({}));
  verdict = () => this.#withTable(({ coach }) => coach.verdict());
  takeBack = () => this.#withTable(({ coach }) => coach.takeBack({}));
  solution = () => this.#withTable(({ coach }) => coach.solution({}));
  review = () => this.press("review");
  /** @type {(button: Button, game?: string) => Promise<Reply>} */
  press = (button, game) => this.#withTable((table) => table.press(button, game));
  /** @param {string} code */
  replay = (code) => this.#withTable(({ coach }) => coach.replay(code));
  /** @param {string} game */
  replayGame = (game) => this.#withTable(({ coach }) => coach.replayGame(game));
  /** @param {string} game */
  reviewGame = (game) =>
    this.#withTable(({ coach, question }) =>
      question.beforeAid("daily", (fields) => coach.review({ ...fields, game })),
    );
  /** @type {(at: Place | null, row?: number) => Promise<Reply | void>} */
  pick = (at, row) =>
    this.#withTable((table) =>
      table.client.enqueue(() => {
        if (!at) return table.selection.press(null);
        const pile = table.board.pile(at);
        // The library explains what is wrong with a place that the table does not have.
        if (!pile) return table.client.send({ do: "pick", at, row: row ?? null });
        return table.selection.press({ pile, row: row ?? null });
      }),
    );

  /** @param {string} game */
  resume = (game) => this.request({ do: "resume", game });
  /** @param {Omit<GamesRequest, "do">} [options] */
  games = (options) => this.request({ do: "games", ...options });
  /** @param {Omit<StatisticsRequest, "do">} [options] */
  statistics = (options) => this.request({ do: "statistics", ...options });
  /** @param {Omit<LeaderboardRequest, "do">} [options] */
  leaderboard = (options) => this.request({ do: "leaderboard", ...options });
  /** @param {Omit<CalendarRequest, "do">} [options] */
  calendar = (options) => this.request({ do: "calendar", ...options });
  /** @param {Record<string, unknown>} [settings] */
  settings = (settings) => this.request({ do: "settings", settings: settings ?? null });
  export = () => this.request({ do: "export" });
  /** @param {Record<string, unknown>} data */
  import = (data) => this.request({ do: "import", data });
  delete = () => this.request({ do: "delete" });

  focus() {
    this.#table?.cursor.focus();
  }

  connectedCallback() {
    // A host may have set `handle` before this module ran, which would hide the setter.
    const early = Object.getOwnPropertyDescriptor(this, "handle");
    if (early && Reflect.deleteProperty(this, "handle")) this.#handle = early.value;

    this.#whileConnected = new AbortController();
    this.#connect();
    this.#start();
  }

  adoptedCallback() {
    this.#adoptStyles();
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
    if (name === "game" && value && value === this.state?.game && !this.#restartsDue) return;
    if (name === "lang") {
      this.#building = this.#building.then(async (table) => {
        table.words = await loadWords(this.#languages());
        return table;
      });
    }
    if (name === "endpoint" || name === "game") this.#restart();
    else this.#start();
  }

  /** A reply that was under way when the host chose another game must not undo that choice. */
  #updateGameAttribute() {
    const game = this.state?.game;
    if (game && this.getAttribute("game") && !this.#restartsDue) this.setAttribute("game", game);
  }

  #languages() {
    const named = this.closest("[lang]")?.getAttribute("lang");
    return named ? [named] : navigator.languages;
  }

  #connect() {
    if (!this.#table || !this.isConnected) return;
    this.#table.connect(this.#whileConnected.signal);
    this.#table.otherTables.join(this.#endpoint());
  }

  /** A style sheet belongs to one document, so the element needs a new one when it is moved. */
  #adoptStyles() {
    const view = this.ownerDocument.defaultView;
    if (!view || !this.#styles) return;
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(this.#styles);
    this.#shadow.adoptedStyleSheets = [sheet];
  }

  /** Return the address that requests are posted to, or null if a function takes them. */
  #endpoint() {
    return this.#handle ? null : this.getAttribute("endpoint");
  }

  /** Drop the game on the table, because the server or the game to show has changed. */
  #restart() {
    const client = this.#table?.client;
    if (client) this.#restartsDue += 1;
    client?.enqueue(() => {
      this.#restartsDue -= 1;
      client.forget();
    });
    if (this.isConnected) this.#table?.otherTables.join(this.#endpoint());
    this.#start();
  }

  /** The first refresh waits a moment, so that a host's own first request can choose the game. */
  async #start() {
    if (!this.isConnected) return;
    const table = await this.#built().catch(() => null);
    const hasServer = () => this.#handle || this.hasAttribute("endpoint");
    setTimeout(() => hasServer() && table?.refreshSoon());
  }

  /**
   * @template Result
   * @param {(table: Table) => Promise<Result>} action
   */
  async #withTable(action) {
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
      assets ??= loadAssets();
      const [{ art, styles }, words] = await Promise.all([assets, loadWords(this.#languages())]);
      this.#table = new Table(this, (request) => this.#send(request), art, words);
      this.#styles = styles;
      this.#adoptStyles();
      this.#shadow.replaceChildren(element("div", { class: "box" }, this.#table.root));
      this.#connect();
      return this.#table;
    } catch (error) {
      assets = undefined;
      this.#building = null;
      const retry = button(() => this.#start(), {}, "Try again");
      const words = "The table's files could not be loaded. ";
      this.#shadow.replaceChildren(element("p", { role: "alert", lang: "en" }, words, retry));
      const options = { detail: { error }, bubbles: true, composed: true };
      this.dispatchEvent(new CustomEvent("scorpion-error", options));
      throw error;
    }
  }

  async #send(/** @type {Request} */ request) {
    const endpoint = this.#endpoint();
    const send = () => {
      if (this.#handle) return this.#handle(request);
      if (endpoint === null) throw new Error("<scorpion-table> needs an endpoint or a handle");
      return post(endpoint, request);
    };
    const reply = await (this.#hasHadReply ? send() : sendFirstRequest(send, endpoint));
    this.#hasHadReply = true;
    return reply;
  }
}

if (!customElements.get("scorpion-table")) customElements.define("scorpion-table", ScorpionTable);
