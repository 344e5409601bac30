// Play by keyboard alone. The cards are one stop for Tab, and the arrows move a cursor among them.

/** @import { Table } from "./table.js" */

export class Keyboard {
  /** The index of the cursor's pile, or -1 before the first drawing. */
  #pile = -1;
  /** @type {number | undefined} Without one, the cursor is on top. */
  #row;
  #table;

  constructor(/** @type {Table} */ table) {
    this.#table = table;
    table.board.root.addEventListener("keydown", (event) => this.#onCardKey(event));
    table.board.root.addEventListener("focusin", ({ target }) => this.#follow(target));
    // On the table and not on the document, so that the letters are the host's everywhere else.
    table.root.addEventListener("keydown", (event) => this.#onShortcut(event));
  }

  /**
   * @param {boolean} hasChanged
   * @param {boolean} takesFocus
   */
  afterDrawing(hasChanged, takesFocus) {
    const { piles } = this.#table.board;
    if (hasChanged) this.#row = undefined;
    if (!piles[this.#pile]) this.#pile = piles.findIndex(({ place }) => place.kind === "column");
    this.#placeStop();
    if (takesFocus) this.focus();
  }

  focus() {
    if (this.#pile >= 0) this.#placeStop().focus({ preventScroll: true });
  }

  #placeStop() {
    const { board } = this.#table;
    const cursor = board.at(board.piles[this.#pile], this.#row);
    for (const stop of board.root.querySelectorAll('[tabindex="0"]'))
      stop.setAttribute("tabindex", "-1");
    cursor.tabIndex = 0;
    return cursor;
  }

  #follow(/** @type {EventTarget | null} */ target) {
    const { board } = this.#table;
    const spot = board.spotOf(target);
    if (!spot) return;
    [this.#pile, this.#row] = [board.piles.indexOf(spot.pile), spot.row ?? undefined];
    this.#placeStop();
  }

  #spot() {
    return this.#table.board.spotOf(this.#placeStop());
  }

  #onCardKey(/** @type {KeyboardEvent} */ event) {
    const { hand } = this.#table;
    /** @type {Record<string, () => unknown>} */
    const actions = {
      arrowleft: () => this.#across(-1),
      arrowright: () => this.#across(1),
      arrowup: () => this.#along(-1),
      arrowdown: () => this.#along(1),
      home: () => this.#along(-Infinity),
      end: () => this.#along(Infinity),
      enter: () => hand.press(this.#spot()),
      " ": () => hand.press(this.#spot()),
      m: () => hand.moveAtOnce(this.#spot()),
    };
    const action = actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.#table.act(action);
  }

  #across(/** @type {number} */ step) {
    const { piles } = this.#table.board;
    [this.#pile, this.#row] = [(this.#pile + step + piles.length) % piles.length, undefined];
    this.#goThere();
    if (piles[this.#pile].cards.length > 1) this.#table.voice.announce(piles[this.#pile].spoken);
  }

  #along(/** @type {number} */ step) {
    const { cards } = this.#table.board.piles[this.#pile];
    const [lowest, top] = [cards.findIndex(({ card }) => card), cards.length - 1];
    if (lowest < 0) return;
    this.#row = Math.max(lowest, Math.min(top, (this.#row ?? top) + step));
    this.#goThere();
  }

  #goThere() {
    this.#placeStop().focus();
    if (!this.#table.hand.held) this.#table.board.markKin(this.#spot());
  }

  #onShortcut(/** @type {KeyboardEvent} */ event) {
    const { toolbar, stepper, hand, line } = this.#table;
    const isTheHosts = event.target instanceof Node && !this.#table.root.contains(event.target);
    if (event.altKey || !line.state || (isTheHosts && !(event.target instanceof HTMLButtonElement)))
      return;
    const key = event.key.toLowerCase();
    if (key === "escape") {
      this.#table.act(() => (stepper.isOpen ? stepper.close() : hand.putBack()));
      return;
    }
    const withControl = { z: event.shiftKey ? "r" : "u", y: "r" }[key];
    const tool = toolbar.withKey(event.ctrlKey || event.metaKey ? withControl : key);
    if (!tool) return;
    event.preventDefault();
    // A move that is still on its way may be what enables it.
    if (tool.getAttribute("aria-disabled") === "true") this.#table.act(() => tool.click());
    else tool.click();
  }
}
