// The panel that steps through a review, a solution or a replay, without changing the game.

/** @import { Board } from "./board.js" */
/** @import { GameClient } from "./client.js" */
/** @import { Messages } from "./messages.js" */
/** @import { Move, MoveReview, Request } from "./protocol.js" */
/** @import { Send } from "./table.js" */
/** @import { Tasks } from "./tasks.js" */
/** @import { Translate } from "./words.js" */

import { Chart } from "./chart.js";
import { button, element, enable, sentence, write } from "./dom.js";

/**
 * @typedef {object} Sequence
 * @property {string} summary
 * @property {Partial<MoveReview>[]} steps
 * @property {(step: number) => Request} look Returns the request for the position before a step.
 * @property {(step: number) => Promise<unknown>} [playOn] Continues the game from a step.
 * @property {boolean} [hasChart]
 */

/**
 * @typedef {object} Parts
 * @property {GameClient} client
 * @property {Tasks} tasks
 * @property {Board} board
 * @property {Messages} messages
 * @property {Send} send
 * @property {Translate} tr
 * @property {() => void} focusCards
 */

const isFlawed = (/** @type {Partial<MoveReview> | undefined} */ step) =>
  ["mistake", "unlucky", "risky"].includes(step?.judgement ?? "");

export class Stepper {
  /** @type {Sequence | null} */
  sequence = null;
  chart = new Chart();
  #at = 0;
  #summary = element("p", { class: "summary" });
  #text = element("p", { class: "step-text" });
  #slider = element("input", { type: "range", min: 0 });
  root = element("div", { class: "stepper panel", role: "group", hidden: true });
  #buttons;
  #parts;

  constructor(/** @type {Parts} */ parts) {
    const { tasks } = parts;
    this.#parts = parts;
    const going = (/** @type {() => number} */ step) => () =>
      tasks.enqueue(() => this.#goTo(step()));
    this.#buttons = {
      back: button(going(() => this.#at - 1)),
      forward: button(going(() => this.#at + 1)),
      flaw: button(going(() => this.#nextFlaw())),
      playOn: button(() => tasks.run(() => this.#playOn())),
      done: button(() => tasks.enqueue(() => this.close()), { class: "primary" }),
    };
    // A quick slide queues many tasks. Each goes to the slider's latest value, so most do nothing.
    let wanted = 0;
    this.#slider.addEventListener("input", () => {
      wanted = this.#slider.valueAsNumber;
      tasks.enqueue(() => wanted === this.#at || this.#goTo(wanted));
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
    return this.sequence !== null;
  }

  // Call the methods that send a request only from a queued task.

  /**
   * @param {Sequence} sequence
   * @param {number} step
   */
  async open(sequence, step = 0) {
    this.sequence = sequence;
    this.#slider.max = String(sequence.steps.length);
    this.chart.begin(sequence.hasChart ? sequence.steps.map(({ judgement }) => judgement) : null);
    this.root.hidden = false;
    const said = await this.#goTo(step);
    this.#parts.messages.announce(sequence.summary, said ?? "");
    this.#buttons.forward.focus({ preventScroll: true });
  }

  /** Go back to the player's own game. */
  async close() {
    if (!this.#parts.client.seen) return;
    this.hide();
    await this.#parts.send({ do: "state" });
  }

  async #playOn() {
    // A step that is still on its way decides where play goes on.
    const at = await this.#parts.client.enqueue(() => this.#at);
    await this.sequence?.playOn?.(at);
  }

  /** Hide the panel, because the table shows the game itself again. */
  hide() {
    if (!this.isOpen) return;
    if (this.root.matches(":focus-within")) this.#parts.focusCards();
    this.sequence = null;
    this.root.hidden = true;
    this.#parts.board.mark("faulted");
    this.#parts.board.suggest(null);
  }

  async #goTo(/** @type {number} */ step) {
    if (!this.sequence) return;
    const at = Math.max(0, Math.min(step, this.sequence.steps.length));
    await this.#parts.send(this.sequence.look(at));
    this.#at = at;
    const said = this.#show();
    if (said) this.#parts.messages.announce(said);
    return said;
  }

  #nextFlaw() {
    const steps = this.sequence?.steps ?? [];
    const flaws = [...steps.keys()].filter((step) => isFlawed(steps[step]));
    return flaws.find((step) => step > this.#at) ?? flaws[0];
  }

  /** Describe the move that comes next in the position shown, and return the words to speak. */
  #show() {
    if (!this.sequence) return;
    const { steps, summary, playOn } = this.sequence;
    const { board, tr } = this.#parts;
    const next = steps[this.#at];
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
    this.#text.parentElement?.scrollTo(0, 0);
    // The summary would repeat the text of the move that lost.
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
    flaw.hidden = !steps.some(isFlawed);
    play.hidden = !playOn;
    board.mark("faulted", isFlawed(next) ? board.held(/** @type {Move} */ (next.move)) : []);
    board.suggest(isFlawed(next) ? next.better : next?.move);
    return told(next?.spoken);
  }
}
