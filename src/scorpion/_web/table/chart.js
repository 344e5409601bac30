// The odds through a game. A position whose odds are not known is a gap in the line.

/** @import { Odds } from "./protocol.js" */
/** @import { Translate } from "./words.js" */

import { drawing, element, write } from "./dom.js";

export class Chart {
  /** @type {Odds[]} By ply, as far as they have come. */
  #odds = [];
  #length = 1;
  #at = 0;
  /** @type {Translate} */
  #tr = (text) => text;
  #caption = element("p", { class: "caption" });
  #line = drawing("path", { class: "odds-line" });
  #cursor = drawing("path", { class: "cursor" });
  #plot = drawing(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img" },
    drawing("path", { class: "grid", d: "M0 0H100M0 50H100M0 100H100" }),
    this.#cursor,
    this.#line,
  );
  #strip = element("div", { class: "strip" });
  root = element("div", { class: "chart" }, this.#caption, this.#plot, this.#strip);

  /** @param {(string | undefined)[] | null} judgements Null for no chart. */
  begin(judgements) {
    this.root.hidden = !judgements;
    this.#odds = [];
    this.#length = judgements?.length || 1;
    this.#strip.replaceChildren(
      ...(judgements ?? []).map((each) => element("span", { class: each })),
    );
  }

  add(/** @type {Odds} */ odds) {
    this.#odds.push(odds);
    this.point(this.#at, this.#tr);
  }

  /**
   * @param {number} ply
   * @param {Translate} tr
   */
  point(ply, tr) {
    this.#at = ply;
    this.#tr = tr;
    const across = (/** @type {number} */ each) => (100 * each) / this.#length;
    const strokes = this.#odds.map(({ known, winnable }, each) => {
      const point = `${across(each)} ${100 - 100 * winnable}`;
      if (!known) return "";
      return this.#odds[each - 1]?.known ? `L${point}` : `M${point}h0`;
    });
    this.#line.setAttribute("d", strokes.join(""));
    this.#cursor.setAttribute("d", `M${across(ply)} 0V100`);
    this.#plot.setAttribute("aria-label", tr("The odds through the game, from 0 to 100%"));
    const here = this.#odds[ply];
    const figure = here ? (here.figure ?? tr("not known")) : "…";
    write(this.#caption, tr("Odds at this point: {figure}", { figure }));
  }
}
