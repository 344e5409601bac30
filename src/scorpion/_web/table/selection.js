// The cards in the player's hand. What a click means is for the library to say.
// Every method that sends is called within one of the line's turns.

/** @import { Spot } from "./board.js" */
/** @import { Grip, Move, Place } from "./protocol.js" */
/** @import { Table } from "./table.js" */

import { isSameGrip, keyOf } from "./board.js";

export class Hand {
  /** @type {Grip | null} */
  held = null;
  /** @type {Move | null} */
  #hint = null;
  #table;

  constructor(/** @type {Table} */ table) {
    this.#table = table;
  }

  /** A click, a tap or Enter, on a spot or on the felt. */
  async press(/** @type {Spot | null} */ spot, isAtOnce = this.#table.isSet("one-tap")) {
    const [at, hinted] = [spot?.pile.place, this.#hint?.to];
    const followsHint = at && hinted && keyOf(at) === keyOf(hinted);
    const held = followsHint ? this.#hint : this.held;
    if (!spot) return this.putBack();
    if (this.#isOnlyLooking()) return;
    const reply = await this.#table.send(
      {
        do: "pick",
        held: held && { from: held.from, row: held.row },
        at,
        row: spot.row,
        one_tap: isAtOnce,
      },
      [this.#table.board.at(spot.pile, spot.row ?? undefined)],
    );
    if (reply.held) this.#table.voice.announce(reply.held.spoken);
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
   * @param {Place} to
   */
  drop({ from, row }, to) {
    this.hold(null);
    if (this.#isOnlyLooking()) return;
    const { board } = this.#table;
    return this.#table.send({ do: "move", from, row, to }, [board.at(board.pile(to))]);
  }

  putBack() {
    const { tr } = this.#table.words;
    if (this.held) this.#table.voice.announce(tr("Put back"));
    this.#table.voice.hush();
    this.hold(null);
  }

  hold(/** @type {Grip | null} */ grip) {
    const { board, line } = this.#table;
    this.held = grip;
    if (!line.seen) this.suggest(null);
    board.mark("picked", grip ? board.held(grip) : []);
    board.mark("target", grip ? this.targets(grip).map((pile) => board.at(pile)) : []);
    board.markKin(grip && { pile: board.pile(grip.from), row: grip.row });
  }

  /** A click on its target then makes the move. */
  suggest(/** @type {Move | null} */ move) {
    this.#hint = move;
    this.#table.board.suggest(move);
  }

  /** Where the library's list of moves lets these cards go. */
  targets(/** @type {Grip} */ grip) {
    const { board, line } = this.#table;
    const moves = line.state?.moves.filter((move) => isSameGrip(move, grip)) ?? [];
    return moves.flatMap(({ to }) => (to ? [board.pile(to)] : []));
  }

  #isOnlyLooking() {
    const { line, voice, words } = this.#table;
    const message = words.tr("This is only a replay, so the cards stay where they are.");
    if (line.seen) voice.say({ message });
    return Boolean(line.seen);
  }
}
