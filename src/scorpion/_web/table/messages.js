// What the table tells the player: a message beside the cards, and words for a screen reader.

import { element, sentence, write } from "./dom.js";

const MARGIN_PIXELS = 8;

export class Messages {
  message = element("p", { class: "message" });
  announcer = element("p", { class: "announcer unseen", role: "status" });
  /** This shows a lasting problem, such as a lost connection. */
  alert = element("p", { class: "alert", role: "alert" });
  /** @type {Element[]} */
  #near = [];

  /**
   * @param {{ message: string, spoken?: string }} words
   * @param {Element[]} near The cards that the message is about.
   */
  say({ message, spoken = message }, near = []) {
    write(this.message, sentence(message));
    this.#near = near;
    this.place();
    if (spoken) this.announce(spoken);
  }

  clear() {
    this.say({ message: "" });
  }

  /** Show a lasting problem, or clear it with "". A new problem can scroll into view. */
  warn(/** @type {string} */ text, { reveals = false } = {}) {
    const isNew = text !== this.alert.textContent;
    write(this.alert, text);
    if (text && isNew && reveals) this.alert.scrollIntoView({ block: "nearest" });
  }

  /** Speak to a screen reader, and show nothing. */
  announce(/** @type {string[]} */ ...sentences) {
    this.announcer.replaceChildren(element("span", {}, sentences.map(sentence).join(" ")));
  }

  /** Put the message under its cards, clear of others if possible, or at the foot of the felt. */
  place() {
    const felt = this.message.offsetParent?.getBoundingClientRect();
    if (!felt) return;
    this.message.style.translate = "";
    const { width, height } = this.message.getBoundingClientRect();
    const boxes = this.#near.map((each) => each.getBoundingClientRect());
    const edges = (/** @type {"left" | "right" | "top" | "bottom"} */ side) =>
      boxes.length ? boxes.map((box) => box[side]) : [felt[side]];
    const middle = (Math.min(...edges("left")) + Math.max(...edges("right"))) / 2 - felt.left;
    const under = Math.max(...edges("bottom")) - felt.top + MARGIN_PIXELS;
    const over = Math.min(...edges("top")) - felt.top - height - MARGIN_PIXELS;
    const right = felt.width - width - MARGIN_PIXELS;
    const foot = felt.height - height - MARGIN_PIXELS;
    const x = Math.max(MARGIN_PIXELS, Math.min(middle - width / 2, right));
    const inTheWay = [...(this.message.parentElement?.querySelectorAll(".card") ?? [])]
      .map((card) => card.getBoundingClientRect())
      .filter((card) => card.right > felt.left + x && card.left < felt.left + x + width);
    const clear = Math.max(
      under,
      ...inTheWay.map((card) => card.bottom - felt.top + MARGIN_PIXELS),
    );
    const y = [clear, under, over].find((each) => each >= 0 && each <= foot) ?? foot;
    this.message.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  }
}
