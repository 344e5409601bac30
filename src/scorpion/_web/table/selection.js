// The cards that the player has picked up. The library decides what a click means.
// Call the methods that send a request only from a queued task.

/** @import { Board, Spot } from "./board.js" */
/** @import { GameClient } from "./client.js" */
/** @import { Messages } from "./messages.js" */
/** @import { Grip, Move, Place } from "./protocol.js" */
/** @import { Send } from "./table.js" */
/** @import { Translate } from "./words.js" */

import { isSameGrip, keyOf } from "./board.js";

/**
 * @typedef {object} Parts
 * @property {GameClient} client
 * @property {Board} board
 * @property {Messages} messages
 * @property {Send} send
 * @property {Translate} tr
 * @property {() => boolean} isOneTap
 */

export class Selection {
  /** @type {Grip | null} */
  held = null;
  /** @type {Move | null} */
  #hint = null;
  #parts;

  constructor(/** @type {Parts} */ parts) {
    this.#parts = parts;
  }

  /** Handle a click, a tap or Enter, on a spot or on the felt. */
  async press(/** @type {Spot | null} */ spot, isAtOnce = this.#parts.isOneTap()) {
    const { board, messages, send } = this.#parts;
    if (!spot) return this.putBack();
    if (this.#refuseInReplay()) return;
    const held = this.#isHintTarget(spot) ? this.#hint : this.held;
    const reply = await send(
      {
        do: "pick",
        held: held && { from: held.from, row: held.row },
        at: spot.pile.place,
        row: spot.row,
        one_tap: isAtOnce,
      },
      [board.at(spot.pile, spot.row ?? undefined)],
    );
    if (reply.held) messages.announce(reply.held.spoken);
    else if (reply.ok && !reply.events?.length) this.putBack();
    this.hold(reply.held ?? null);
    return reply;
  }

  moveAtOnce(/** @type {Spot | null} */ spot) {
    this.hold(null);
    return this.press(spot, true);
  }

  /**
   * @param {Grip} grip
   * @param {Place | null} to Null if the cards were dropped on no other place.
   */
  drop(grip, to) {
    const { board, send } = this.#parts;
    if (!to && this.targets(grip).length) return this.putBack();
    this.hold(null);
    if (this.#refuseInReplay()) return;
    // Cards that have no move are sent too, so that the library says why they have none.
    const near = to ? [board.at(board.pile(to))] : board.held(grip).slice(0, 1);
    return send({ do: "move", from: grip.from, row: grip.row, to }, near);
  }

  /** Say why a card that was dragged did not come along. */
  refuseDrag(/** @type {Spot | null} */ spot) {
    const { board, messages, tr } = this.#parts;
    if (!spot || spot.row === null || this.#refuseInReplay()) return;
    const { pile, row } = spot;
    if (pile.place.kind !== "tail") return this.drop({ from: pile.place, row }, null);
    messages.say({ message: tr("To deal the tail, click it or tap it.") }, [board.at(pile)]);
  }

  putBack() {
    const { messages, tr } = this.#parts;
    if (this.held) messages.announce(tr("Put back"));
    messages.clear();
    this.hold(null);
  }

  hold(/** @type {Grip | null} */ grip) {
    const { board, client } = this.#parts;
    this.held = grip;
    if (!client.seen) this.suggest(null);
    board.mark("picked", grip ? board.held(grip) : []);
    board.mark("target", grip ? this.targets(grip).map((pile) => board.at(pile)) : []);
    board.markKin(grip && { pile: board.pile(grip.from), row: grip.row });
  }

  /** Outline a move. A click on the outlined target then makes the move. */
  suggest(/** @type {Move | null} */ move) {
    this.#hint = move;
    this.#parts.board.suggest(move);
  }

  /** Return the piles that the library's list of moves lets these cards go to. */
  targets(/** @type {Grip} */ grip) {
    const { board, client } = this.#parts;
    const moves = client.state?.moves.filter((move) => isSameGrip(move, grip)) ?? [];
    return moves.flatMap(({ to }) => (to ? [board.pile(to)] : []));
  }

  #isHintTarget(/** @type {Spot} */ { pile, row }) {
    const target = this.#hint?.to;
    const isTop = row === null || row === pile.cards.length - 1;
    return Boolean(target && keyOf(target) === keyOf(pile.place) && isTop);
  }

  #refuseInReplay() {
    const { client, messages, tr } = this.#parts;
    const message = tr("This is only a replay, so the cards stay where they are.");
    if (client.seen) messages.say({ message });
    return Boolean(client.seen);
  }
}
