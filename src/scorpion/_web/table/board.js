// Drawing. Each card is one element for the whole game, which glides to where the layout puts it.

import { byId, element } from "./dom.js";

const SMALL_CARD_PIXELS = 44;
const IN_FLIGHT = 1000;
const GLIDE_MILLISECONDS = 240;

export const keyOf = (place) => `${place.kind}-${place.index}`;

const asImage = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

export class Table {
  root = byId("table");
  /** The state's places, each with its cards. */
  piles = [];
  #cards = new Map();
  #places = new Map();
  #runSpace = null;

  constructor(art) {
    this.art = art;
  }

  clear() {
    this.root.replaceChildren();
    this.#cards.clear();
    this.#places.clear();
    this.#runSpace = null;
  }

  draw(state, settings) {
    const { style } = this.root;
    const { width, height } = state.places[0].rect;
    this.piles = state.places;
    this.faces =
      settings.fourColor && !state.rules.alternates ? this.art.fourColor : this.art.twoColor;
    style.height = `${state.layout.height}px`;
    style.setProperty("--card-width", `${width}px`);
    style.setProperty("--card-height", `${height}px`);
    this.root.classList.toggle("small", width < SMALL_CARD_PIXELS);
    this.root.classList.toggle("won", state.status === "won");
    if (state.layout.runs.length) {
      this.#runSpace ??= this.#add("run-space");
      moveTo(this.#runSpace, state.layout.runs[0]);
    }
    for (const pile of state.places) this.#drawPile(pile);
    state.cleared.forEach((run, index) => {
      this.#drawRun(run, index);
    });
  }

  #drawPile(pile) {
    const key = keyOf(pile.place);
    if (!this.#places.has(key)) this.#places.set(key, this.#add("place"));
    const space = this.#places.get(key);
    moveTo(space, pile.rect);
    describe(space, { key, row: "" }, pile.cards.length ? null : pile.spoken);
    pile.cards.forEach(({ id, card, rect }, row) => {
      const sprite = this.#sprite(id);
      const isTail = pile.place.kind === "tail";
      const onTop = pile.cards.length - 1 - row;
      const label = card && `${card.name}, ${pile.name}, ${onTop ? `${onTop} on it` : "on top"}`;
      sprite.classList.toggle("in-tail", isTail);
      sprite.classList.toggle("covered", onTop > 0);
      sprite.classList.remove("cleared");
      describe(sprite, { key, row }, isTail && !onTop ? `deal ${pile.spoken}` : label);
      this.#show(sprite, card);
      glide(sprite, rect, row + 1);
    });
  }

  #drawRun({ ids, king, rect }, index) {
    // A game can start with runs gone, whose cards have no ids. Their kings stand for them.
    (ids.length ? ids : [`run ${index}`]).forEach((id, row) => {
      const sprite = this.#sprite(id);
      sprite.classList.add("cleared");
      sprite.classList.toggle("covered", row > 0);
      describe(sprite, { key: "", row: "" }, null);
      if (row === 0) this.#show(sprite, king);
      glide(sprite, rect, 13 * (index + 1) - row);
    });
  }

  #add(className) {
    return this.root.appendChild(element("div", className));
  }

  #sprite(id) {
    if (!this.#cards.has(id)) {
      const sprite = this.#add("card");
      for (const side of ["back", "face"]) sprite.appendChild(element("img", side)).alt = "";
      sprite.firstChild.src = asImage(this.art.back);
      sprite.style.setProperty("--order", this.#cards.size);
      this.#cards.set(id, sprite);
    }
    return this.#cards.get(id);
  }

  #show(sprite, card) {
    sprite.classList.toggle("face-up", Boolean(card));
    sprite.dataset.card = card?.key ?? "";
    if (card && sprite.art !== this.faces[card.key]) {
      sprite.art = this.faces[card.key];
      sprite.lastChild.src = asImage(sprite.art);
    }
  }

  pile(key) {
    return this.piles.find((pile) => keyOf(pile.place) === key);
  }

  /** The place and row of an element of the table, as it is now; null for anything else. */
  spotOf(target) {
    const { key, row } = target?.dataset ?? {};
    const pile = key && this.pile(key);
    return pile ? { pile, row: row === "" ? null : Number(row) } : null;
  }

  /** The elements of a pile's cards, from a row up. */
  from(pile, row) {
    return pile.cards.slice(row).map(({ id }) => this.#cards.get(id));
  }

  /** The element of a card, by default the top one, or of the place itself if it is empty. */
  at(pile, row = pile.cards.length - 1) {
    return pile.cards.length ? this.from(pile, row)[0] : this.#places.get(keyOf(pile.place));
  }

  /** Give a class to these elements, and take it from all others. */
  mark(className, elements = []) {
    for (const marked of this.root.querySelectorAll(`.${className}`))
      marked.classList.remove(className);
    for (const chosen of elements) chosen.classList.add(className);
  }

  /** Outline a move, or none. */
  suggest(move) {
    this.mark("suggested", move ? this.moving(move) : []);
    this.mark("suggested-target", move?.to ? [this.at(this.pile(keyOf(move.to)))] : []);
  }

  moving(move) {
    return this.from(this.pile(keyOf(move.from)), move.row);
  }

  carry(sprites, dx, dy) {
    for (const sprite of sprites) {
      sprite.classList.add("dragged");
      sprite.style.zIndex = 2 * IN_FLIGHT + sprite.level;
      moveTo(sprite, { x: sprite.home.x + dx, y: sprite.home.y + dy });
    }
  }

  release(sprites) {
    for (const sprite of sprites) {
      sprite.classList.remove("dragged");
      glide(sprite, sprite.home, sprite.level, { isAway: true });
    }
  }
}

function moveTo(target, { x, y }) {
  target.style.transform = `translate(${x}px, ${y}px)`;
}

/** A card on its way to another pile passes over the rest. */
function glide(sprite, rect, level, { isAway = false } = {}) {
  const isLeaving = isAway || (sprite.home && sprite.home.x !== rect.x);
  Object.assign(sprite, { home: rect, level });
  if (sprite.classList.contains("dragged")) return;
  moveTo(sprite, rect);
  if (isLeaving) {
    clearTimeout(sprite.flight);
    sprite.flight = setTimeout(() => {
      sprite.flight = null;
      if (!sprite.classList.contains("dragged")) sprite.style.zIndex = sprite.level;
    }, GLIDE_MILLISECONDS);
  }
  sprite.style.zIndex = sprite.flight ? IN_FLIGHT + level : level;
}

/** With no label, it is nothing that a keyboard or a screen reader should stop at. */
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
