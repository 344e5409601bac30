// The panel that says a game is won or cannot be. It lies over the felt, and so resizes no card.

/** @import { Notice, State } from "./protocol.js" */
/** @import { Table } from "./table.js" */

import { button, element, isCalm, sentence, write } from "./dom.js";

const CONFETTI = 70;

export class NoticePanel {
  #text = element("p", { class: "notice-text" });
  #buttons;
  root = element("div", { class: "notice panel", hidden: true }, this.#text);
  /**
   * What a peek found. It holds until the player goes back before it.
   * @type {{ notice: Notice, ply: number } | null}
   */
  #foretold = null;
  /** @type {Notice["kind"] | null} */
  #dismissed = null;
  #table;

  constructor(/** @type {Table} */ table) {
    const { coach } = table;
    this.#table = table;
    this.#buttons = {
      takeBack: button(() => table.run(() => coach.takeBack())),
      solution: button(() => table.run(() => coach.solution())),
      review: button(() => table.run(() => coach.review())),
      dismiss: button(() => this.#dismiss()),
      again: button(() => table.run(() => table.askForNewGame()), { class: "primary" }),
    };
    this.root.append(element("div", { class: "row" }, ...Object.values(this.#buttons)));
  }

  /** @returns {Notice | null} */
  get #notice() {
    return this.#table.line.state?.notice ?? this.#foretold?.notice ?? null;
  }

  reset() {
    this.#foretold = this.#dismissed = null;
  }

  /** The game cannot be won from here. */
  foretell(/** @type {{ message: string, spoken: string }} */ { message, spoken }) {
    const state = /** @type {State} */ (this.#table.line.state);
    this.#foretold = { notice: { kind: "lost", message, spoken, cards: [] }, ply: state.ply };
    this.#dismissed = null;
    this.draw(state);
    this.#table.voice.announce(spoken);
  }

  /** @returns {Notice | null} The notice, if it has just come up. */
  draw(/** @type {State} */ state) {
    const { line, board, words } = this.#table;
    const { tr } = words;
    if (this.#foretold && state.ply < this.#foretold.ply) this.#foretold = null;
    const [notice, before] = [this.#notice, this.root.hidden ? "" : this.#text.textContent];
    if (!notice) this.#dismissed = null;
    const [isWon, isFolded] = [notice?.kind === "won", notice?.kind === this.#dismissed];
    const canGoBack = !isWon && state.peeking && state.can_undo;
    this.root.hidden = !notice || Boolean(line.seen) || (isFolded && !canGoBack);
    board.markKnot(notice && !line.seen && !isFolded ? notice.cards : []);
    if (!notice || this.root.hidden) return null;

    this.root.classList.toggle("won", isWon);
    this.root.classList.toggle("folded", isFolded);
    write(this.#text, sentence(notice.message));
    /** @type {(target: HTMLElement, name: string, isOffered: boolean) => void} */
    const offer = (target, name, isOffered) => {
      write(target, name);
      target.hidden = !isOffered;
    };
    const { takeBack, solution, review, dismiss, again } = this.#buttons;
    offer(takeBack, tr("Take me back"), canGoBack);
    offer(solution, tr("Show the solution"), !isFolded && !isWon && state.peeking);
    offer(review, tr("Review"), !isFolded && state.can_review && state.can_undo);
    offer(dismiss, tr("Play on"), !isFolded && state.status === "playing");
    offer(again, tr("New game"), !isFolded);
    return isFolded || before === this.#text.textContent ? null : notice;
  }

  #dismiss() {
    this.#dismissed = this.#notice?.kind ?? null;
    this.draw(/** @type {State} */ (this.#table.line.state));
    this.#table.keyboard.focus();
  }
}

export function celebrate(/** @type {Element} */ felt) {
  if (isCalm()) return;
  const shower = element("div", { class: "confetti", "aria-hidden": "true" });
  for (let count = 0; count < CONFETTI; count += 1) {
    const piece = shower.appendChild(element("span", {}, "♠♥♣♦"[count % 4]));
    for (const name of ["--across", "--wait", "--spin"])
      piece.style.setProperty(name, String(Math.random()));
  }
  felt.append(shower);
  const falls = shower.getAnimations({ subtree: true }).map(({ finished }) => finished);
  Promise.allSettled(falls).then(() => shower.remove());
}
