// What the table tells the player: a message beside the cards, and words for a screen reader.

import { element, sentence, write } from "./dom.js";

const MARGIN_PIXELS = 8;

export class Voice {
  message = element("p", { class: "message" });
  announcer = element("p", { class: "announcer unseen", role: "status" });
  /** For what stays true until it is mended, such as a broken line. */
  alert = element("p", { class: "alert", role: "alert" });
  /** @type {Element[]} */
  #near = [];

  /**
   * @param {{ message: string, spoken?: string }} words
   * @param {Element[]} near The cards that it is about.
   */
  say({ message, spoken = message }, near = []) {
    write(this.message, sentence(message));
    this.#near = near;
    this.place();
    if (spoken) this.announce(spoken);
  }

  hush() {
    this.say({ message: "" });
  }

  /** Tell a screen reader alone. */
  announce(/** @type {string[]} */ ...sentences) {
    this.announcer.replaceChildren(element("span", {}, sentences.map(sentence).join(" ")));
  }

  /** Under its cards, hiding none if there is room; with no cards, at the foot of the felt. */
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
    const [right, foot] = [
      felt.width - width - MARGIN_PIXELS,
      felt.height - height - MARGIN_PIXELS,
    ];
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
