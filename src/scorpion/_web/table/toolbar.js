// Above or beside the felt: the game's name, its figures and the buttons.

/** @import { Odds, State } from "./protocol.js" */
/** @import { Table } from "./table.js" */

import { button, clockTime, element, enable, icon, sentence, write } from "./dom.js";
import { dealName } from "./words.js";

const USUAL_FIGURES = "runs moves score time";

export class Toolbar {
  #title = element("p", { class: "title" });
  #deal = element("p", { class: "deal" });
  #figures = {
    odds: new Figure("odds"),
    runs: new Figure("runs"),
    moves: new Figure("moves"),
    score: new Figure("score"),
    time: new Figure("time"),
  };
  heading = element(
    "div",
    { class: "heading" },
    element("div", { class: "names" }, this.#title, this.#deal),
    element("dl", {}, ...Object.values(this.#figures).map(({ root }) => root)),
  );
  buttons = element("div", { class: "tools" });
  #tools;
  #table;
  #drawnAt = 0;

  constructor(/** @type {Table} */ table) {
    const { coach } = table;
    this.#table = table;
    /** @type {(key: string, action: () => Promise<unknown>, path: string) => HTMLButtonElement} */
    const tool = (key, action, path) =>
      button(() => table.run(action), { "aria-keyshortcuts": key }, icon(path), element("span"));
    this.#tools = {
      n: tool("N", () => table.askForNewGame(), "M12 5v14M5 12h14"),
      u: tool("U", () => table.request({ do: "undo" }), "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3"),
      r: tool("R", () => table.request({ do: "redo" }), "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3"),
      h: tool(
        "H",
        () => coach.hint(),
        "M9.5 20h5M9 16.5c0-3-3-3.5-3-7a6 6 0 0 1 12 0c0 3.5-3 4-3 7z",
      ),
      f: tool("F", () => coach.finish(), "m5 6 7 6-7 6M13 6l7 6-7 6"),
      v: tool("V", () => coach.review(), "M4 4v16h16M8 15l4-5 3 3 5-7"),
    };
    this.#tools.f.classList.add("finish");
    this.buttons.append(...Object.values(this.#tools), element("slot", { name: "tools" }));
  }

  withKey(/** @type {string | undefined} */ key) {
    return Object.entries(this.#tools).find(([its, tool]) => its === key && !tool.hidden)?.[1];
  }

  shows(/** @type {string} */ figure) {
    const chosen = this.#table.host.getAttribute("figures") ?? USUAL_FIGURES;
    return chosen.split(/\s+/).includes(figure);
  }

  draw(/** @type {State} */ state) {
    const { words, line } = this.#table;
    const { tr } = words;
    write(this.#title, state.rules.title);
    write(this.#deal, dealName(state, words));
    const { odds, runs, moves, score, time } = this.#figures;
    for (const [name, { root }] of Object.entries(this.#figures)) root.hidden = !this.shows(name);
    write(odds.name, tr("Odds"));
    write(time.name, tr("Time"));
    runs.show(tr("Runs"), `${state.finished_runs}/${state.rules.runs}`);
    moves.show(tr("Moves"), state.ply);
    score.show(tr("Score"), state.score);
    this.#drawnAt = performance.now();
    this.tick();

    /** @type {(tool: HTMLElement, name: string, isPossible: boolean) => void} */
    const offer = (tool, name, isPossible) => {
      write(/** @type {Element} */ (tool.lastElementChild), name);
      enable(tool, isPossible);
    };
    const [{ n, u, r, h, f, v }, isPlaying] = [this.#tools, !line.seen];
    offer(n, tr("New"), true);
    offer(u, tr("Undo"), isPlaying && state.can_undo);
    offer(r, tr("Redo"), isPlaying && state.can_redo);
    offer(h, tr("Hint"), isPlaying && state.status === "playing");
    offer(f, tr("Finish"), isPlaying && state.can_finish);
    offer(v, tr("Review"), isPlaying && state.can_undo);
    v.hidden = !state.can_review;
  }

  /** @param {Odds | null} odds Null while they are being worked out. */
  showOdds(odds) {
    const { value } = this.#figures.odds;
    write(value, odds ? (odds.figure ?? "?") : "…");
    value.title = sentence(odds?.message ?? "");
  }

  tick() {
    const { state, seen } = this.#table.line;
    if (!state) return;
    const since = state.clock_running ? Math.floor((performance.now() - this.#drawnAt) / 1000) : 0;
    const isOwn = !seen || seen.version === state.version;
    write(this.#figures.time.value, isOwn ? clockTime(state.seconds + since) : "–");
  }
}

class Figure {
  name = element("dt");
  value = element("dd");
  root = element("div", { hidden: true }, this.name, this.value);

  constructor(/** @type {string} */ kind) {
    this.value.className = kind;
  }

  /**
   * @param {string} name
   * @param {string | number} value
   */
  show(name, value) {
    write(this.name, name);
    write(this.value, value);
  }
}
