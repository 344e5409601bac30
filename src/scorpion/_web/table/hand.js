// The cards in the player's hand. The library lists the moves and gives the refusals.
// Every method is called within one of the game's turns.

import { announce, say } from "./dom.js";
import { keyOf } from "./board.js";

const isRed = ({ suit }) => suit === "hearts" || suit === "diamonds";

export class Hand {
  /** The pile's key and the row of the lowest card held, or null. */
  held = null;

  constructor(game, table) {
    this.game = game;
    this.table = table;
  }

  holds(spot) {
    return this.held?.key === keyOf(spot.pile.place) && this.held.row === spot.row;
  }

  /** A click, a tap or Enter, on a spot or on nothing. */
  press(spot) {
    if (!spot || this.holds(spot)) return this.putBack();
    if (this.#isOnlyLooking()) return;
    const { pile, row } = spot;
    if (pile.place.kind === "tail") return this.moveAtOnce(spot);
    const isParent = this.#isParent(pile.cards[row]?.card);
    if (this.held && this.held.key !== keyOf(pile.place)) {
      const isCovered = pile.cards[row]?.card && row < pile.cards.length - 1;
      const isAnotherChoice = isCovered && !isParent;
      if (this.#targets().includes(pile) || !isAnotherChoice) return this.dropOn(pile);
    } else if (isParent && row !== this.held.row - 1 && !this.#targets().length) {
      // A drop on the card's own column only puts it back, so ask why it has nowhere to go.
      return this.moveAtOnce({ pile, row: this.held.row });
    }
    if (row === null) return this.putBack();
    const isFaceUp = pile.cards[row].card;
    return isFaceUp && !this.game.settings.oneTap ? this.pickUp(spot) : this.moveAtOnce(spot);
  }

  pickUp({ pile, row }) {
    if (this.#isOnlyLooking()) return;
    this.held = { key: keyOf(pile.place), row };
    this.show();
    const places = this.#targets().map(({ name }) => name);
    const prospects = places.length ? `can go to ${places.join(" or ")}` : "has nowhere to go";
    say({ message: "" });
    announce(`${pile.cards[row].card.name} picked up; it ${prospects}`);
  }

  putBack() {
    if (this.held) announce("put back");
    this.empty();
  }

  empty() {
    this.held = null;
    this.show();
  }

  async dropOn(pile) {
    if (!this.held || !pile || keyOf(pile.place) === this.held.key) return this.putBack();
    const { key, row } = this.held;
    this.empty();
    return this.game.send({ do: "move", from: this.table.pile(key).place, row, to: pile.place });
  }

  moveAtOnce({ pile, row }) {
    if (this.#isOnlyLooking()) return;
    this.empty();
    return this.game.send({ do: "move", from: pile.place, row });
  }

  show() {
    const { table, held } = this;
    table.mark("picked", held ? table.from(table.pile(held.key), held.row) : []);
    table.mark(
      "target",
      this.#targets().map((pile) => table.at(pile)),
    );
    if (held) table.suggest(null);
  }

  #isOnlyLooking() {
    if (this.game.seen) say({ message: "this is only a replay, so the cards stay where they are" });
    return Boolean(this.game.seen);
  }

  /** Whether the held card builds on this one, so that a press on it means a move. */
  #isParent(other) {
    if (!this.held || !other) return false;
    const { card } = this.table.pile(this.held.key).cards[this.held.row];
    const { alternates } = this.game.state.rules;
    const suitFits = alternates ? isRed(card) !== isRed(other) : card.suit === other.suit;
    return suitFits && other.rank === card.rank + 1;
  }

  #targets() {
    const { held } = this;
    const moves = held ? this.game.state.moves : [];
    return moves
      .filter((move) => move.to && keyOf(move.from) === held.key && move.row === held.row)
      .map((move) => this.table.pile(keyOf(move.to)));
  }
}
