// A question that the player answers before an aid is used. The game stays playable meanwhile.

/** @import { Translate } from "./words.js" */

import { button, element, write } from "./dom.js";

export class AidQuestion {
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
  /** @type {(() => { text: string, accept: string }) | null} */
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
   * @param {() => { text: string, accept: string }} wording The language may change meanwhile.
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

  draw() {
    if (!this.#wording) return;
    const { text, accept } = this.#wording();
    write(this.#text, text);
    write(this.#accept, accept);
    write(this.#decline, this.#tr("Stay unaided"));
  }

  answer(/** @type {boolean} */ isAccepted) {
    if (this.root.matches(":focus-within")) this.#focusCards();
    this.root.hidden = true;
    this.#resolve?.(isAccepted);
    this.#resolve = null;
  }
}
