// Stepping through a game, as a plain replay or with the review's judgement of each move.

import { announce, byId, element, enable, onPress, sentence } from "./dom.js";

const FLAWS = ["mistake", "unlucky", "risky"];

export class Stepper {
  #moves = null;
  /** The share code of a replay, which is not the player's own game. */
  #code;
  #ply = 0;

  constructor(game, table, onToggle) {
    Object.assign(this, { game, table, onToggle });
    const goTo = (ply) => game.inTurn(() => this.#goTo(ply()));
    onPress("review-back", () => goTo(() => this.#ply - 1));
    onPress("review-on", () => goTo(() => this.#ply + 1));
    onPress("review-flaw", () => goTo(() => this.#nextFlaw()));
    const slider = byId("review-slider");
    slider.addEventListener("input", () => {
      const ply = Number(slider.value);
      goTo(() => ply);
    });
    const leave = (request) =>
      game.inTurn(async () => {
        await this.close(request?.());
        table.root.querySelector('[tabindex="0"]')?.focus();
      });
    onPress("review-close", () => leave());
    onPress("review-play", () => leave(() => ({ do: "load", code: this.#code, ply: this.#ply })));
  }

  get isOpen() {
    return this.#moves !== null;
  }

  // The methods that follow are called within one of the game's turns.

  openReview(review) {
    this.#open(review.moves, review.message);
    announce(review.spoken);
    return this.#goTo(review.losing_ply ?? 0);
  }

  async openReplay(code) {
    await this.close();
    const reply = await this.game.send({ do: "look", code });
    if (!reply.ok) return reply;
    const moves = Array.from({ length: reply.seen.ply }, () => ({ judgement: "unknown" }));
    this.#open(moves, "A shared game. Step through it, or play on from any point.", code);
    await this.#goTo(0);
    return reply;
  }

  /** Go back to the player's own game, or on to where the request leads. */
  async close(request = { do: "state" }) {
    if (this.game.seen) await this.game.send(request);
  }

  /** For when the table shows the game itself again. */
  hide() {
    if (!this.isOpen) return;
    this.#moves = null;
    byId("review").hidden = true;
    this.table.mark("faulted");
    this.table.suggest(null);
  }

  #open(moves, summary, code) {
    [this.#moves, this.#code] = [moves, code];
    byId("review-summary").textContent = summary;
    byId("review-strip").replaceChildren(
      ...moves.map(({ judgement }) => element("span", judgement)),
    );
    byId("review-slider").max = moves.length;
    byId("review-flaw").hidden = !moves.some(({ judgement }) => FLAWS.includes(judgement));
    byId("review-play").hidden = !code;
    byId("review").hidden = false;
    byId("review-on").focus();
    this.onToggle();
  }

  async #goTo(ply) {
    if (!this.isOpen) return;
    this.#ply = Math.max(0, Math.min(ply, this.#moves.length));
    await this.game.send({ do: "look", code: this.#code, ply: this.#ply });
    if (!this.isOpen) return;
    this.#show();
    const next = this.#moves[this.#ply];
    if (next?.spoken) announce(`move ${this.#ply + 1}, ${next.judgement}: ${next.spoken}`);
    else if (this.#ply) announce(byId("review-text").textContent);
  }

  #nextFlaw() {
    const flaws = [...this.#moves.keys()].filter((ply) =>
      FLAWS.includes(this.#moves[ply].judgement),
    );
    return flaws.find((ply) => ply > this.#ply) ?? flaws[0];
  }

  /** The table stands before the move that is described. */
  #show() {
    const ply = this.#ply;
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
