// Stepping through a game, as a plain replay or with the review's judgement of each move.

import { announce, byId, element, enable, onPress, sentence } from "./dom.js";

const FLAWS = ["mistake", "unlucky", "risky"];

export class Stepper {
  #moves = null;
  #home = 0;
  #ply = 0;

  constructor(game, table, onToggle) {
    Object.assign(this, { game, table, onToggle });
    onPress("review-back", () => this.#goTo(this.#ply - 1));
    onPress("review-on", () => this.#goTo(this.#ply + 1));
    onPress("review-flaw", () => this.#goTo(this.#nextFlaw()));
    onPress("review-close", async () => {
      if (this.#home !== null) await this.#goTo(this.#home);
      this.close();
      table.root.querySelector('[tabindex="0"]')?.focus();
    });
    byId("review-slider").addEventListener("input", ({ target }) =>
      this.#goTo(Number(target.value)),
    );
  }

  get isOpen() {
    return this.#moves !== null;
  }

  openReview(review) {
    this.#open(review.moves, review.message, this.game.state.ply);
    announce(review.spoken);
    this.#goTo(review.losing_ply ?? 0);
  }

  openReplay() {
    const moves = Array.from({ length: this.game.state.ply }, () => ({ judgement: "unknown" }));
    this.#open(moves, "A shared game. Step through it, or play on from any point.", null);
    this.#goTo(0);
  }

  close() {
    if (!this.isOpen) return;
    this.#moves = null;
    byId("review").hidden = true;
    this.table.mark("faulted");
    this.table.suggest(null);
    this.onToggle();
  }

  #open(moves, summary, home) {
    [this.#moves, this.#home] = [moves, home];
    byId("review-summary").textContent = summary;
    byId("review-strip").replaceChildren(
      ...moves.map(({ judgement }) => element("span", judgement)),
    );
    byId("review-slider").max = moves.length;
    byId("review-flaw").hidden = !moves.some(({ judgement }) => FLAWS.includes(judgement));
    byId("review").hidden = false;
    byId("review-on").focus();
    this.onToggle();
  }

  #goTo(ply) {
    this.#ply = Math.max(0, Math.min(ply, this.#moves.length));
    return this.game.inTurn(async () => {
      if (!this.isOpen) return;
      if (this.#ply !== this.game.state.ply) await this.game.send({ do: "go_to", ply: this.#ply });
      this.show();
      const next = this.#moves[this.game.state.ply];
      if (this.game.state.ply && !next?.spoken) announce(byId("review-text").textContent);
      else if (next?.spoken)
        announce(`move ${this.game.state.ply + 1}, ${next.judgement}: ${next.spoken}`);
    });
  }

  #nextFlaw() {
    const flaws = [...this.#moves.keys()].filter((ply) =>
      FLAWS.includes(this.#moves[ply].judgement),
    );
    return flaws.find((ply) => ply > this.#ply) ?? flaws[0];
  }

  /** The table stands before the move that is described. */
  show() {
    const { ply } = this.game.state;
    const next = this.#moves[ply];
    const count = this.#moves.length;
    byId("review-slider").value = ply;
    byId("review-text").textContent = next?.message
      ? `Move ${ply + 1} of ${count}, ${next.judgement}: ${sentence(next.message)}`
      : `After ${ply} of ${count} moves.`;
    byId("review-summary").hidden = ["mistake", "unlucky"].includes(next?.judgement); // It says the same.
    enable("review-back", ply > 0);
    enable("review-on", ply < count);
    const isFlawed = FLAWS.includes(next?.judgement);
    this.table.mark("faulted", isFlawed ? this.table.moving(next.move) : []);
    this.table.suggest(isFlawed ? next.better : next?.move);
  }
}
