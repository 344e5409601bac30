// Stepping through moves that the table only looks at: a review, a solution or a shared game.

/** @import { Move, MoveReview, Reply, Request } from "./protocol.js" */
/** @import { Table } from "./table.js" */

import { Chart } from "./chart.js";
import { button, element, enable, sentence, write } from "./dom.js";

/**
 * @typedef {object} Tour
 * @property {string} summary
 * @property {Partial<MoveReview>[]} steps
 * @property {(step: number) => Request} look At the table before that step.
 * @property {(step: number) => Request} [playOn]
 * @property {boolean} [hasChart]
 */

const isFlawed = (/** @type {Partial<MoveReview> | undefined} */ step) =>
  ["mistake", "unlucky", "risky"].includes(step?.judgement ?? "");

export class Stepper {
  /** @type {Tour | null} */
  tour = null;
  chart = new Chart();
  #at = 0;
  #summary = element("p", { class: "summary" });
  #text = element("p", { class: "step-text" });
  #slider = element("input", { type: "range", min: 0 });
  root = element("div", { class: "stepper panel", role: "group", hidden: true });
  #buttons;
  #table;

  constructor(/** @type {Table} */ table) {
    this.#table = table;
    const going = (/** @type {() => number} */ step) => () => table.act(() => this.#goTo(step()));
    this.#buttons = {
      back: button(going(() => this.#at - 1)),
      forward: button(going(() => this.#at + 1)),
      flaw: button(going(() => this.#nextFlaw())),
      playOn: button(() => table.act(() => this.close(this.tour?.playOn?.(this.#at)))),
      done: button(() => table.act(() => this.close()), { class: "primary" }),
    };
    // A quick slide gives many events. All that wait go to where it is by then.
    let wanted = 0;
    this.#slider.addEventListener("input", () => {
      wanted = this.#slider.valueAsNumber;
      table.act(() => wanted === this.#at || this.#goTo(wanted));
    });
    const row = element("div", { class: "row" }, ...Object.values(this.#buttons));
    const words = element(
      "div",
      { class: "stepper-words", tabindex: 0 },
      this.#text,
      this.#summary,
    );
    this.root.append(words, this.chart.root, this.#slider, row);
  }

  get isOpen() {
    return this.tour !== null;
  }

  // The methods that send are called within one of the line's turns.

  /**
   * @param {Tour} tour
   * @param {number} step
   */
  async open(tour, step = 0) {
    this.tour = tour;
    this.#slider.max = String(tour.steps.length);
    this.chart.begin(tour.hasChart ? tour.steps.map(({ judgement }) => judgement) : null);
    this.root.hidden = false;
    const said = await this.#goTo(step);
    this.#table.voice.announce(tour.summary, said ?? "");
    this.#buttons.forward.focus({ preventScroll: true });
  }

  /**
   * Go back to the player's own game, or on to where the request leads.
   * @param {Request} request
   * @returns {Promise<Reply | undefined>}
   */
  async close(request = { do: "state" }) {
    if (!this.#table.line.seen) return;
    this.hide();
    return this.#table.send(request);
  }

  /** For when the table shows the game itself again. */
  hide() {
    if (!this.isOpen) return;
    if (this.root.matches(":focus-within")) this.#table.keyboard.focus();
    [this.tour, this.root.hidden] = [null, true];
    this.#table.board.mark("faulted");
    this.#table.board.suggest(null);
  }

  async #goTo(/** @type {number} */ step) {
    if (!this.tour) return;
    const at = Math.max(0, Math.min(step, this.tour.steps.length));
    await this.#table.send(this.tour.look(at));
    this.#at = at;
    const said = this.#show();
    if (said) this.#table.voice.announce(said);
    return said;
  }

  #nextFlaw() {
    const steps = this.tour?.steps ?? [];
    const flaws = [...steps.keys()].filter((step) => isFlawed(steps[step]));
    return flaws.find((step) => step > this.#at) ?? flaws[0];
  }

  /** The table stands before the move that is described. It gives the words to speak. */
  #show() {
    if (!this.tour) return;
    const [{ steps, summary, playOn }, { board, words }] = [this.tour, this.#table];
    const [next, { tr }] = [steps[this.#at], words];
    const place = { number: this.#at + 1, made: this.#at, count: steps.length };
    const judged = {
      good: tr("Move {number} of {count}, good:", place),
      risky: tr("Move {number} of {count}, risky:", place),
      unlucky: tr("Move {number} of {count}, unlucky:", place),
      mistake: tr("Move {number} of {count}, a mistake:", place),
      unknown: tr("Move {number} of {count}:", place),
    }[next?.judgement ?? "unknown"];
    const told = (/** @type {string | undefined} */ about) =>
      about ? `${judged} ${sentence(about)}` : tr("Moves made: {made} of {count}.", place);
    write(this.#text, told(next?.message));
    write(this.#summary, sentence(summary));
    // Of the move that lost, the summary says the same.
    this.#summary.hidden = next?.judgement === "mistake" || next?.judgement === "unlucky";
    this.#slider.valueAsNumber = this.#at;
    this.#slider.setAttribute("aria-label", tr("Moves"));
    this.root.setAttribute("aria-label", tr("Step through the moves"));
    this.chart.point(this.#at, tr);

    const { back, forward, flaw, playOn: play, done } = this.#buttons;
    write(back, tr("Back"));
    write(forward, tr("Forward"));
    write(flaw, tr("Next flaw"));
    write(play, tr("Play on from here"));
    write(done, tr("Done"));
    enable(back, this.#at > 0);
    enable(forward, this.#at < steps.length);
    [flaw.hidden, play.hidden] = [!steps.some(isFlawed), !playOn];
    board.mark("faulted", isFlawed(next) ? board.held(/** @type {Move} */ (next.move)) : []);
    board.suggest(isFlawed(next) ? next.better : next?.move);
    return told(next?.spoken);
  }
}
