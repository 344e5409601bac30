// The panel that says a game is won or cannot be. It lies over the felt, and so resizes no card.

/** @import { Board } from "./board.js" */
/** @import { GameClient } from "./client.js" */
/** @import { Messages } from "./messages.js" */
/** @import { Notice, State } from "./protocol.js" */
/** @import { Translate } from "./words.js" */

import { button, element, isCalm, sentence, write } from "./dom.js";

const CONFETTI = 70;
const MARGIN_PIXELS = 8;

/**
 * @typedef {object} Parts
 * @property {GameClient} client
 * @property {Board} board
 * @property {Messages} messages
 * @property {Record<"takeBack" | "solution" | "review" | "newGame", (event: MouseEvent) => unknown>} commands
 * @property {Element} result The result of a daily deal, which goes under the text.
 * @property {Translate} tr
 * @property {() => void} focusCards
 */

export class NoticePanel {
  #text = element("p", { class: "notice-text" });
  #buttons;
  root = element("div", { class: "notice panel", hidden: true }, this.#text);
  /**
   * A loss that the solver found. It holds until the player goes back before its ply.
   * @type {{ notice: Notice, ply: number } | null}
   */
  #knownLoss = null;
  /** @type {Notice["kind"] | null} */
  #dismissed = null;
  #parts;

  constructor(/** @type {Parts} */ parts) {
    const { commands, result } = parts;
    this.#parts = parts;
    this.#buttons = {
      takeBack: button(commands.takeBack),
      solution: button(commands.solution),
      review: button(commands.review),
      dismiss: button(() => this.#dismiss()),
      again: button(commands.newGame, { class: "primary" }),
    };
    this.root.append(result, element("div", { class: "row" }, ...Object.values(this.#buttons)));
  }

  /** How many pixels the panel hides at the foot of the felt. */
  get coveredHeight() {
    const isAtFoot = !this.root.hidden && !this.root.classList.contains("won");
    return isAtFoot ? this.root.offsetHeight + MARGIN_PIXELS : 0;
  }

  /** @returns {Notice | null} */
  get #notice() {
    return this.#parts.client.state?.notice ?? this.#knownLoss?.notice ?? null;
  }

  reset() {
    this.#knownLoss = null;
    this.#dismissed = null;
  }

  /** Say that the game cannot be won from here. */
  showLoss(/** @type {{ message: string, spoken: string }} */ { message, spoken }) {
    const state = /** @type {State} */ (this.#parts.client.state);
    this.#knownLoss = { notice: { kind: "lost", message, spoken, cards: [] }, ply: state.ply };
    this.#dismissed = null;
    this.draw(state);
    this.#parts.messages.announce(spoken);
  }

  /** @returns {Notice | null} The notice, if it has just come up. */
  draw(/** @type {State} */ state) {
    const { client, board, tr } = this.#parts;
    if (this.#knownLoss && state.ply < this.#knownLoss.ply) this.#knownLoss = null;
    const notice = this.#notice;
    const before = this.root.hidden ? "" : this.#text.textContent;
    if (!notice) this.#dismissed = null;
    const isWon = notice?.kind === "won";
    const isFolded = notice?.kind === this.#dismissed;
    const canGoBack = !isWon && state.peeking && state.can_undo;
    this.root.hidden = !notice || Boolean(client.seen) || (isFolded && !canGoBack);
    board.markKnot(notice && !client.seen && !isFolded ? notice.cards : []);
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
    this.draw(/** @type {State} */ (this.#parts.client.state));
    this.#parts.focusCards();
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
