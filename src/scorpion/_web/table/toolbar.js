// The heading, with the game's name, marks and figures, and the row of buttons.

/** @import { Messages } from "./messages.js" */
/** @import { Mark, Odds, State } from "./protocol.js" */
/** @import { Translate, Words } from "./words.js" */

import { button, clockTime, element, enable, icon, sentence, write } from "./dom.js";
import { dealName } from "./words.js";

const USUAL_FIGURES = "runs moves score time";

/**
 * @typedef {object} Parts
 * @property {Record<"newGame" | "undo" | "redo" | "hint" | "finish" | "review", (event: MouseEvent) => unknown>} commands
 * @property {Messages} messages
 * @property {() => string | null} figures Returns the names of the figures that the host chose.
 */

export class Toolbar {
  #title = element("p", { class: "title" });
  #deal = element("p", { class: "deal" });
  #marks = { aided: new MarkBadge(), practice: new MarkBadge() };
  #subtitle = element("div", { class: "subtitle" }, this.#deal);
  #reasons = element("p", { class: "reasons" });
  #figures = {
    odds: new Figure("odds"),
    runs: new Figure("runs"),
    moves: new Figure("moves"),
    score: new Figure("score"),
    time: new Figure("time"),
  };
  /** A finger cannot hover, so pressing the odds explains them. */
  #oddsButton = button(() => this.#parts.messages.say({ message: this.#oddsButton.title }));
  heading = element(
    "div",
    { class: "heading" },
    element("div", { class: "names" }, this.#title, this.#subtitle),
    element("dl", {}, ...Object.values(this.#figures).map(({ root }) => root)),
  );
  buttons = element("div", { class: "tools" });
  #tools;
  #parts;

  constructor(/** @type {Parts} */ parts) {
    const { commands, messages } = parts;
    this.#parts = parts;
    /** @type {(key: string, action: (event: MouseEvent) => unknown, path: string) => HTMLButtonElement} */
    const tool = (key, action, path) =>
      button(action, { "aria-keyshortcuts": key }, icon(path), element("span"));
    this.#tools = {
      n: tool("N", commands.newGame, "M12 5v14M5 12h14"),
      u: tool("U", commands.undo, "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3"),
      r: tool("R", commands.redo, "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3"),
      h: tool("H", commands.hint, "M9.5 20h5M9 16.5c0-3-3-3.5-3-7a6 6 0 0 1 12 0c0 3.5-3 4-3 7z"),
      f: tool("F", commands.finish, "m5 6 7 6-7 6M13 6l7 6-7 6"),
      v: tool("V", commands.review, "M4 4v16h16M8 15l4-5 3 3 5-7"),
    };
    this.#tools.f.classList.add("finish");
    this.buttons.append(...Object.values(this.#tools), element("slot", { name: "tools" }));
    for (const badge of Object.values(this.#marks)) {
      badge.root.addEventListener("click", () => badge.mark && messages.say(badge.mark));
      this.#subtitle.append(badge.root);
    }
    this.#subtitle.append(this.#reasons);
    this.#figures.odds.value.append(this.#oddsButton);
  }

  buttonForKey(/** @type {string | undefined} */ key) {
    return Object.entries(this.#tools).find(([its, tool]) => its === key && !tool.hidden)?.[1];
  }

  shows(/** @type {string} */ figure) {
    const chosen = this.#parts.figures() ?? USUAL_FIGURES;
    return chosen.split(/\s+/).includes(figure);
  }

  /**
   * @param {State} state
   * @param {Words} words
   * @param {{ isReplay: boolean }} options
   */
  draw(state, words, { isReplay }) {
    const { tr } = words;
    write(this.#title, state.rules.title);
    write(this.#deal, dealName(state, words));
    this.#drawMarks(state.marks, tr);
    const { odds, runs, moves, score, time } = this.#figures;
    for (const [name, { root }] of Object.entries(this.#figures)) root.hidden = !this.shows(name);
    write(odds.name, tr("Odds"));
    write(time.name, tr("Time"));
    runs.show(tr("Runs"), `${state.finished_runs}/${state.rules.runs}`);
    moves.show(tr("Moves"), state.ply);
    score.show(tr("Score"), state.score);

    /** @type {(tool: HTMLElement, name: string, isPossible: boolean) => void} */
    const offer = (tool, name, isPossible) => {
      write(/** @type {Element} */ (tool.lastElementChild), name);
      enable(tool, isPossible);
    };
    const { n, u, r, h, f, v } = this.#tools;
    const isPlaying = !isReplay;
    offer(n, tr("New"), true);
    offer(u, tr("Undo"), isPlaying && state.can_undo);
    offer(r, tr("Redo"), isPlaying && state.can_redo);
    offer(h, tr("Hint"), isPlaying && state.status === "playing");
    offer(f, tr("Finish"), isPlaying && state.can_finish);
    offer(v, tr("Review"), isPlaying && state.can_undo);
    v.hidden = !state.can_review;
  }

  showOdds(/** @type {Odds | "waiting" | "withheld"} */ odds) {
    const value = this.#oddsButton;
    if (typeof odds === "string") {
      write(value, odds === "waiting" ? "…" : "–");
      value.title = "";
    } else {
      write(value, odds.figure ?? "?");
      value.title = sentence(odds.message);
    }
  }

  /** @param {number | null} seconds Null while the table shows another game. */
  showTime(seconds) {
    write(this.#figures.time.value, seconds === null ? "–" : clockTime(Math.floor(seconds)));
  }

  /**
   * @param {Mark[]} marks
   * @param {Translate} tr
   */
  #drawMarks(marks, tr) {
    const ofKind = (/** @type {Mark["kind"]} */ kind) => marks.find((mark) => mark.kind === kind);
    this.#marks.aided.show(tr("Aided"), ofKind("aided"));
    this.#marks.practice.show(tr("Practice"), ofKind("practice"));
    write(this.#reasons, marks.map(({ message }) => sentence(message)).join(" "));
  }
}

/** A button that shows that the game is aided or is practice. Pressing it says why. */
class MarkBadge {
  /** @type {Mark | undefined} */
  mark;
  root = element("button", { type: "button", class: "mark", hidden: true });

  /**
   * @param {string} name
   * @param {Mark | undefined} mark
   */
  show(name, mark) {
    this.mark = mark;
    this.root.hidden = !mark;
    this.root.title = mark?.message ?? "";
    write(this.root, name);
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
