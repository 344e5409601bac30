// A question that the player answers before something is taken away. The game stays playable meanwhile.

/** @import { Reply } from "./protocol.js" */
/** @import { Translate } from "./words.js" */

import { button, element, write } from "./dom.js";

/** @typedef {() => { text: string, accept: string, decline?: string }} Wording */

export class Question {
  #text = element("p", { id: "question", class: "question-text" });
  #decline = button(() => this.answer(false), { class: "primary" });
  #accept = button(() => this.answer(true));
  root = element(
    "div",
    { class: "question panel", role: "alertdialog", "aria-labelledby": "question", hidden: true },
    this.#text,
    element("div", { class: "row" }, this.#decline, this.#accept),
  );
  /** @type {((isAccepted: boolean) => void) | null} */
  #resolve = null;
  /** @type {Wording | null} */
  #wording = null;
  #tr;
  #focusCards;

  /** @param {{ tr: Translate, focusCards: () => void }} parts */
  constructor({ tr, focusCards }) {
    this.#tr = tr;
    this.#focusCards = focusCards;
  }

  get isOpen() {
    return this.#resolve !== null;
  }

  /**
   * @param {Wording} wording The language may change meanwhile.
   * @param {{ takesFocus: boolean }} options
   * @returns {Promise<boolean>}
   */
  ask(wording, { takesFocus }) {
    this.answer(false);
    this.#wording = wording;
    this.draw();
    this.root.hidden = false;
    if (takesFocus) this.#decline.focus();
    return new Promise((resolve) => {
      this.#resolve = resolve;
    });
  }

  /**
   * Try an action. If the library says that it would be an aid, ask the player and try again.
   * @param {"daily" | "any"} asksIn The games in which to ask.
   * @param {(fields: { asksIn?: "daily" | "any" }) => Promise<Reply>} act
   * @returns {Promise<Reply>} If the player declines, a reply that has only the state.
   */
  async beforeAid(asksIn, act) {
    const reply = await act({ asksIn });
    if (reply.error?.type !== "would-aid") return reply;
    const { state } = reply;
    const isDaily = state.kind === "daily";
    const tr = this.#tr;
    const wording = () => ({
      text: isDaily
        ? tr("You have not won this daily deal yet. This would mark it as aided.")
        : tr("This would mark the game as aided."),
      accept: tr("Do it anyway"),
    });
    const mayAid =
      (asksIn === "daily" && !isDaily) || (await this.ask(wording, { takesFocus: true }));
    return mayAid ? act({}) : { ok: true, state };
  }

  draw() {
    if (!this.#wording) return;
    const { text, accept, decline = this.#tr("Stay unaided") } = this.#wording();
    write(this.#text, text);
    write(this.#accept, accept);
    write(this.#decline, decline);
  }

  answer(/** @type {boolean} */ isAccepted) {
    if (this.root.matches(":focus-within")) this.#focusCards();
    this.root.hidden = true;
    this.#resolve?.(isAccepted);
    this.#resolve = null;
  }
}
