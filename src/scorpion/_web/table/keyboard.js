// Play by keyboard. The cards are one stop for Tab, and the arrow keys move a cursor among them.

/** @import { Board } from "./board.js" */
/** @import { Messages } from "./messages.js" */
/** @import { Selection } from "./selection.js" */
/** @import { Tasks } from "./tasks.js" */

const VISIBLE_PIXELS = 16;
// Holding one of these keys must not count more hints, or deal more games.
const ACT_ONCE = ["h", "n", "f", "v", "m", "enter", " "];

export class Cursor {
  /** The index of the cursor's pile, or -1 before the first drawing. */
  #pile = -1;
  /** @type {number | undefined} Without a row, the cursor is on the top card. */
  #row;
  #parts;

  /** @param {{ board: Board, selection: Selection, messages: Messages }} parts */
  constructor(parts) {
    this.#parts = parts;
    parts.board.root.addEventListener("focusin", ({ target }) => this.#follow(target));
  }

  get spot() {
    return this.#parts.board.spotOf(this.#updateTabStop());
  }

  /**
   * @param {boolean} hasChanged
   * @param {boolean} takesFocus
   */
  afterDrawing(hasChanged, takesFocus) {
    const { piles } = this.#parts.board;
    if (hasChanged) this.#row = undefined;
    if (!piles[this.#pile]) this.#pile = piles.findIndex(({ place }) => place.kind === "column");
    this.#updateTabStop();
    if (takesFocus) this.focus({ reveals: hasChanged });
  }

  focus({ reveals = true } = {}) {
    if (this.#pile < 0) return;
    const card = this.#updateTabStop();
    card.focus({ preventScroll: true });
    // The table must not scroll away under a mouse or a finger.
    if (reveals && card.matches(":focus-visible")) this.#parts.board.reveal([card]);
  }

  /**
   * Move the focus to a card, if scrolling to that card has hidden the one that has the focus.
   * @param {Element} scroller
   * @param {Element | undefined} card
   */
  keepInView(scroller, card) {
    const focused = this.#parts.board.root.querySelector(":focus-visible");
    if (!focused || !(card instanceof HTMLElement)) return;
    const { top } = focused.getBoundingClientRect();
    const view = scroller.getBoundingClientRect();
    const bottom = Math.min(view.bottom, innerHeight) - VISIBLE_PIXELS;
    if (top < Math.max(view.top, 0) || top > bottom) card.focus({ preventScroll: true });
  }

  moveAcross(/** @type {number} */ step) {
    const { board, messages } = this.#parts;
    this.#pile = (this.#pile + step + board.piles.length) % board.piles.length;
    this.#row = undefined;
    this.#show();
    const pile = board.piles[this.#pile];
    if (pile.cards.length > 1) messages.announce(pile.spoken);
  }

  moveAlong(/** @type {number} */ step) {
    const { cards } = this.#parts.board.piles[this.#pile];
    const lowest = cards.findIndex(({ card }) => card);
    const top = cards.length - 1;
    if (lowest < 0) return;
    this.#row = Math.max(lowest, Math.min(top, (this.#row ?? top) + step));
    this.#show();
  }

  #show() {
    const { board, selection } = this.#parts;
    this.focus({ reveals: false });
    board.reveal([this.#updateTabStop()]);
    if (!selection.held) board.markKin(this.spot);
  }

  /** Make the cursor's card the only one that Tab stops at, and return it. */
  #updateTabStop() {
    const { board } = this.#parts;
    const card = board.at(board.piles[this.#pile], this.#row);
    for (const stop of board.root.querySelectorAll('[tabindex="0"]'))
      stop.setAttribute("tabindex", "-1");
    card.tabIndex = 0;
    return card;
  }

  #follow(/** @type {EventTarget | null} */ target) {
    const { board } = this.#parts;
    const spot = board.spotOf(target);
    if (!spot) return;
    this.#pile = board.piles.indexOf(spot.pile);
    this.#row = spot.row ?? undefined;
    this.#updateTabStop();
  }
}

/**
 * Listen on the element and not on the document, so that the host keeps the keys everywhere else.
 * @param {HTMLElement} host
 * @param {object} parts
 * @param {Board} parts.board
 * @param {Selection} parts.selection
 * @param {Tasks} parts.tasks
 * @param {Cursor} parts.cursor
 * @param {(key: string | undefined) => HTMLElement | undefined} parts.buttonForKey
 * @param {() => void} parts.onEscape
 */
export function listenForKeys(host, { board, selection, tasks, cursor, buttonForKey, onEscape }) {
  /** @type {Record<string, () => unknown>} */
  const cardActions = {
    arrowleft: () => cursor.moveAcross(-1),
    arrowright: () => cursor.moveAcross(1),
    arrowup: () => cursor.moveAlong(-1),
    arrowdown: () => cursor.moveAlong(1),
    home: () => cursor.moveAlong(-Infinity),
    end: () => cursor.moveAlong(Infinity),
    enter: () => selection.press(cursor.spot),
    " ": () => selection.press(cursor.spot),
    m: () => selection.moveAtOnce(cursor.spot),
  };

  host.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const isInHostsField = target !== host && target.localName !== "button";
    if (event.altKey || isInHostsField || !board.piles.length) return;
    const key = event.key.toLowerCase();
    const hasControl = event.ctrlKey || event.metaKey;
    const path = event.composedPath();
    const isForCards = path[0] === host || path.includes(board.root);
    if (event.repeat && !hasControl && ACT_ONCE.includes(key)) {
      event.preventDefault();
    } else if (key === "escape") {
      onEscape();
    } else if (isForCards && !hasControl && Object.hasOwn(cardActions, key)) {
      event.preventDefault();
      tasks.enqueue(cardActions[key]);
    } else {
      const withControl = { z: event.shiftKey ? "r" : "u", y: "r" }[key];
      pressButton(event, buttonForKey(hasControl ? withControl : key));
    }
  });

  /**
   * @param {KeyboardEvent} event
   * @param {HTMLElement | undefined} button
   */
  function pressButton(event, button) {
    if (!button) return;
    event.preventDefault();
    // A move that is still on its way may enable the button.
    if (button.getAttribute("aria-disabled") === "true") tasks.enqueue(() => button.click());
    else button.click();
  }
}
