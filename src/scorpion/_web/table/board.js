// Draws the cards. Each card is one element for the whole game, and glides to its new place.

/** @import { Card, ClearedRun, Grip, Layout, Move, Pile, Place, Rect, State } from "./protocol.js" */

import { element } from "./dom.js";

/** @typedef {{ pile: Pile, row: number | null }} Spot A card, or with no row an empty place. */

const SMALL_CARD_PIXELS = 44;
const MOVING_Z_INDEX = 1000;
// A face-up card is folded if less of it shows than this share of its width.
const FOLDED_SHARE = 0.28;
const GLIDE_MILLISECONDS = 240;

export const keyOf = (/** @type {Place} */ place) => `${place.kind}-${place.index}`;

/**
 * @param {Grip} one
 * @param {Grip} other
 */
export const isSameGrip = (one, other) =>
  keyOf(one.from) === keyOf(other.from) && one.row === other.row;

export class Board {
  root = element("div", { class: "table", role: "application", "aria-describedby": "keys" });
  /** @type {Pile[]} */
  piles = [];
  /** @type {Map<number | string, Sprite>} */
  #sprites = new Map();
  /** @type {Map<string, HTMLElement>} */
  #places = new Map();
  #markings = element("div", { "aria-hidden": "true" });
  #folds = element("div", { "aria-hidden": "true" });
  #revealCount = 0;
  #art;
  /** This is called just before cards are scrolled into view. */
  beforeReveal = () => {};

  /** @param {Record<string, Element>} art By a card's key, and `back`. */
  constructor(art) {
    this.#art = art;
    this.clear();
  }

  clear() {
    this.root.replaceChildren(this.#markings, this.#folds);
    this.#sprites.clear();
    this.#places.clear();
  }

  /** @param {State} state With rectangles. */
  draw(state) {
    const layout = /** @type {Layout} */ (state.layout);
    const { width, height } = rectOf(state.places[0]);
    this.piles = state.places;
    this.root.style.height = `${layout.height}px`;
    this.root.style.setProperty("--card-width", `${width}px`);
    this.root.style.setProperty("--card-height", `${height}px`);
    this.root.classList.toggle("small", width < SMALL_CARD_PIXELS);
    this.root.classList.toggle("alternates", state.rules.alternates);
    this.#drawMarkings(layout);
    for (const pile of state.places) this.#drawPile(pile);
    for (const [index, run] of state.cleared.entries()) this.#drawRun(run, index);
    this.#drawFolds(state.places.filter(({ place }) => place.kind === "column"));
  }

  /** Scroll elements into view, in order, once they have stopped gliding. */
  async reveal(/** @type {Element[]} */ elements) {
    this.#revealCount += 1;
    const count = this.#revealCount;
    const glides = elements.flatMap((each) => each.getAnimations());
    if (glides.length) await Promise.allSettled(glides.map(({ finished }) => finished));
    if (count !== this.#revealCount) return;
    this.beforeReveal();
    for (const each of elements) each.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Cover each stretch of folded cards with a band that says how many there are. */
  #drawFolds(/** @type {Pile[]} */ columns) {
    const bands = [];
    for (const { cards } of columns) {
      for (const { start, end } of foldedStretches(cards)) {
        const top = rectOf(cards[start]);
        const band = element("div", { class: "fold" }, element("span", {}, `+${end - start}`));
        band.style.height = `${rectOf(cards[end]).y - top.y}px`;
        bands.push(moveTo(band, top));
      }
    }
    this.#folds.replaceChildren(...bands);
  }

  /** @param {Layout} layout */
  #drawMarkings({ runs, labels }) {
    const spaces = runs.map((rect) => moveTo(element("div", { class: "run-space" }), rect));
    const names = labels.map((each) => moveTo(element("div", { class: "label" }, each.text), each));
    this.#markings.replaceChildren(...spaces, ...names);
  }

  /** @param {Pile} pile */
  #drawPile(pile) {
    const key = keyOf(pile.place);
    const space =
      this.#places.get(key) ?? this.root.appendChild(element("div", { class: "place" }));
    this.#places.set(key, moveTo(space, rectOf(pile)));
    describe(space, { key, row: "" }, pile.cards.length ? null : pile.spoken);
    for (const [row, lying] of pile.cards.entries()) {
      const sprite = this.#sprite(lying.id);
      const isTop = row === pile.cards.length - 1;
      const isTopOfTail = isTop && pile.place.kind === "tail";
      sprite.root.classList.toggle("covered", !isTop);
      sprite.root.classList.remove("cleared");
      describe(sprite.root, { key, row: String(row) }, isTopOfTail ? pile.spoken : lying.spoken);
      sprite.turn(lying.card, this.#art);
      sprite.glide(rectOf(lying), row + 1);
    }
  }

  /**
   * @param {ClearedRun} run
   * @param {number} index
   */
  #drawRun(run, index) {
    // A game can start with runs gone, whose cards have no ids. Their kings stand for them.
    for (const [row, id] of (run.ids.length ? run.ids : [`run ${index}`]).entries()) {
      const sprite = this.#sprite(id);
      sprite.root.classList.add("cleared");
      sprite.root.classList.toggle("covered", row > 0);
      describe(sprite.root, { key: "", row: "" }, null);
      if (row === 0) sprite.turn(run.king, this.#art);
      sprite.glide(rectOf(run), 13 * (index + 1) - row);
    }
  }

  /** @param {number | string} id */
  #sprite(id) {
    const sprite = this.#sprites.get(id) ?? new Sprite(this.root);
    this.#sprites.set(id, sprite);
    return sprite;
  }

  /** @param {Place} place */
  pile(place) {
    return /** @type {Pile} */ (this.piles.find((pile) => keyOf(pile.place) === keyOf(place)));
  }

  /**
   * Return where a card or a place lies now, or null for any other element.
   * @param {EventTarget | null} target
   * @returns {Spot | null}
   */
  spotOf(target) {
    const { key, row } = /** @type {HTMLElement | null} */ (target)?.dataset ?? {};
    const pile = this.piles.find(({ place }) => keyOf(place) === key);
    return pile ? { pile, row: row ? Number(row) : null } : null;
  }

  /** Return the sprites of a card and of all that lie on it. */
  sprites(/** @type {Grip} */ { from, row }) {
    return this.pile(from)
      .cards.slice(row)
      .map(({ id }) => this.#sprite(id));
  }

  held(/** @type {Grip} */ grip) {
    return this.sprites(grip).map(({ root }) => root);
  }

  /** Return the element of a card, by default the top one, or of the place if it is empty. */
  at(/** @type {Pile} */ pile, row = pile.cards.length - 1) {
    const card = pile.cards[row];
    const space = /** @type {HTMLElement} */ (this.#places.get(keyOf(pile.place)));
    return card ? this.#sprite(card.id).root : space;
  }

  /**
   * Give a class to these elements, and take it from all others.
   * @param {string} className
   * @param {Element[]} elements
   */
  mark(className, elements = []) {
    for (const marked of this.root.querySelectorAll(`.${className}`))
      marked.classList.remove(className);
    for (const chosen of elements) chosen.classList.add(className);
  }

  /** Outline a move, or none. */
  suggest(/** @type {Move | null | undefined} */ move) {
    this.mark("suggested", move ? this.held(move) : []);
    this.mark("suggested-target", move?.to ? [this.at(this.pile(move.to))] : []);
  }

  /** Mark the parents and children of a card, or of none. */
  markKin(/** @type {Spot | null} */ spot) {
    const ids = spot?.pile.cards[spot.row ?? 0]?.kin ?? [];
    this.mark(
      "kin",
      ids.map((id) => this.#sprite(id).root),
    );
  }

  markKnot(/** @type {Card[]} */ cards) {
    const chosen = cards.flatMap(({ key }) => [
      ...this.root.querySelectorAll(`[data-card="${key}"]:not(.cleared)`),
    ]);
    this.mark("knot", chosen);
  }
}

/** Return the rows of each stretch of folded cards. A stretch stops before its `end`. */
function foldedStretches(/** @type {Pile["cards"]} */ cards) {
  /** @type {{ start: number, end: number }[]} */
  const stretches = [];
  for (const [row, lying] of cards.slice(0, -1).entries()) {
    const { y, width } = rectOf(lying);
    const isFolded = lying.card && rectOf(cards[row + 1]).y - y < FOLDED_SHARE * width;
    if (!isFolded) continue;
    const last = stretches.at(-1);
    if (last?.end === row) last.end += 1;
    else stretches.push({ start: row, end: row + 1 });
  }
  return stretches;
}

class Sprite {
  root = element("div", { class: "card" });
  /** @type {Rect | null} */
  #home = null;
  #level = 0;
  #raisedTimer = 0;
  #isCarried = false;

  constructor(/** @type {Element} */ table) {
    table.append(this.root);
  }

  /**
   * @param {Card | null} card
   * @param {Record<string, Element>} art
   */
  turn(card, art) {
    const { dataset } = this.root;
    if (dataset.card === (card?.key ?? "")) return;
    this.root.classList.toggle("turned", Boolean(card) && dataset.card === "");
    Object.assign(dataset, { card: card?.key ?? "", suit: card?.suit ?? "" });
    this.root.replaceChildren(art[card?.key ?? "back"].cloneNode(true));
  }

  /**
   * @param {Rect} home
   * @param {number} level
   */
  glide(home, level) {
    if (this.#home && this.#home.x !== home.x) this.#raise();
    this.#home = home;
    this.#level = level;
    this.#position();
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  carry(dx, dy) {
    if (!this.#home) return;
    this.#isCarried = true;
    this.root.classList.add("dragged");
    this.root.style.zIndex = String(2 * MOVING_Z_INDEX + this.#level);
    moveTo(this.root, { x: this.#home.x + dx, y: this.#home.y + dy });
  }

  release() {
    this.#isCarried = false;
    this.root.classList.remove("dragged");
    this.#raise();
    this.#position();
  }

  /** A card on its way to another pile passes over the rest. */
  #raise() {
    clearTimeout(this.#raisedTimer);
    this.#raisedTimer = setTimeout(() => {
      this.#raisedTimer = 0;
      this.#position();
    }, GLIDE_MILLISECONDS);
  }

  #position() {
    if (this.#isCarried || !this.#home) return;
    moveTo(this.root, this.#home);
    this.root.style.zIndex = String(this.#level + (this.#raisedTimer ? MOVING_Z_INDEX : 0));
  }
}

/** Every request that is drawn gives a size, so its rectangles are there. */
export const rectOf = (/** @type {{ rect: Rect | null }} */ { rect }) => /** @type {Rect} */ (rect);

/**
 * @param {HTMLElement} target
 * @param {{ x: number, y: number }} point
 */
function moveTo(target, { x, y }) {
  target.style.transform = `translate(${x}px, ${y}px)`;
  return target;
}

/**
 * Label an element. The keyboard and screen readers skip an element that has no label.
 * @param {HTMLElement} target
 * @param {{ key: string, row: string }} spot
 * @param {string | null} label
 */
function describe(target, spot, label) {
  Object.assign(target.dataset, spot);
  if (label) {
    target.setAttribute("role", "button");
    target.setAttribute("aria-label", label);
    if (!target.hasAttribute("tabindex")) target.tabIndex = -1;
  } else {
    for (const name of ["role", "aria-label", "tabindex"]) target.removeAttribute(name);
  }
}
