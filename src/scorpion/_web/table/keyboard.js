// Play by keyboard alone. The table is one stop for Tab, and the arrows move a cursor within it.

import { announce, byId } from "./dom.js";

const SHORTCUTS = { u: "undo", r: "redo", h: "hint", f: "finish", n: "new" };

export class Keyboard {
  /** The index of the cursor's pile, and its row there: null for the top. */
  #pile = null;
  #row = null;
  #hadFocus = false;

  constructor(game, table, hand) {
    Object.assign(this, { game, table, hand });
    table.root.addEventListener("keydown", (event) => this.#onTableKey(event));
    table.root.addEventListener("focusin", ({ target }) => this.#follow(target));
    document.addEventListener("keydown", (event) => onShortcut(event));
  }

  reset() {
    this.#pile = this.#row = null;
  }

  /** Drawing may take the focus from a card that has gone, so note first whether one has it. */
  beforeDrawing() {
    this.#hadFocus ||= this.table.root.contains(document.activeElement);
  }

  afterDrawing(hasChanged) {
    if (hasChanged) this.#row = null;
    this.#pile ??= this.table.piles.findIndex(({ place }) => place.kind === "column");
    this.#place(this.#hadFocus, { preventScroll: true });
    this.#hadFocus = false;
  }

  #follow(target) {
    const spot = this.table.spotOf(target);
    if (spot) [this.#pile, this.#row] = [this.table.piles.indexOf(spot.pile), spot.row];
  }

  #place(takesFocus, options) {
    const cursor = this.table.at(this.table.piles[this.#pile], this.#row ?? undefined);
    for (const stop of this.table.root.querySelectorAll('[tabindex="0"]')) stop.tabIndex = -1;
    cursor.tabIndex = 0;
    if (takesFocus) cursor.focus(options);
  }

  #onTableKey(event) {
    const spot = () => ({ pile: this.table.piles[this.#pile], row: this.#row });
    const action = {
      ArrowLeft: () => this.#across(-1),
      ArrowRight: () => this.#across(1),
      ArrowUp: () => this.#along(-1),
      ArrowDown: () => this.#along(1),
      Home: () => this.#along(-Infinity),
      End: () => this.#along(Infinity),
      Enter: () => this.hand.press(spot()),
      " ": () => this.hand.press(spot()),
      m: () => this.hand.moveAtOnce(spot()),
      Escape: () => this.hand.putBack(),
    }[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.game.inTurn(action);
  }

  #across(step) {
    const { piles } = this.table;
    [this.#pile, this.#row] = [(this.#pile + step + piles.length) % piles.length, null];
    this.#place(true);
    if (piles[this.#pile].cards.length > 1) announce(piles[this.#pile].spoken);
  }

  #along(step) {
    const { cards } = this.table.piles[this.#pile];
    const lowest = cards.findIndex(({ card }) => card);
    if (lowest < 0) return;
    this.#row = Math.max(lowest, Math.min(cards.length - 1, this.#row + step));
    this.#place(true);
  }
}

function onShortcut(event) {
  if (document.querySelector("dialog[open]") || event.altKey) return;
  const key = event.key.toLowerCase();
  const withControl = { z: event.shiftKey ? "redo" : "undo", y: "redo" };
  const id = (event.ctrlKey || event.metaKey ? withControl : SHORTCUTS)[key];
  if (!id) return;
  event.preventDefault();
  byId(id).click();
}
