// Mouse, pen and touch: a press that travels is a drag, and any other is a click.

/** @import { Grip, Pile, Rect } from "./protocol.js" */
/** @import { Table } from "./table.js" */

import { isSameGrip, rectOf } from "./board.js";

const LIFT_PIXELS = 4;
const ROLL_PIXELS = 16; // A press that ends this near to where it began is still a click.
const STILL_AT_HOME = 0.75; // Of a card's area.
const DOUBLE_CLICK_MILLISECONDS = 450;
const ECHO_MILLISECONDS = 300;

export function followPointer(/** @type {Table} */ table) {
  const { board, hand, line } = table;
  let isPressed = false;
  let releasedAt = -Infinity;
  let last = { time: -Infinity, x: 0, y: 0, hasMovedAtOnce: false };

  board.root.addEventListener("pointerdown", (event) => {
    if (!isPressed && event.button === 0) follow(event);
  });
  // Assistive tools send only this. After a pointer's release, it is an echo.
  board.root.addEventListener("click", ({ target, timeStamp }) => {
    if (timeStamp - releasedAt > ECHO_MILLISECONDS)
      table.act(() => hand.press(board.spotOf(target)));
    releasedAt = -Infinity;
  });
  board.root.addEventListener("pointerover", ({ target }) => {
    if (!hand.held) board.markKin(board.spotOf(target));
  });
  board.root.addEventListener("pointerleave", () => hand.held || board.markKin(null));

  function follow(/** @type {PointerEvent} */ down) {
    const { target } = down;
    const [start, until] = [pointOf(down), new AbortController()];
    const travel = (/** @type {PointerEvent} */ event) => {
      const { x, y } = pointOf(event);
      return { dx: x - start.x, dy: y - start.y, far: Math.hypot(x - start.x, y - start.y) };
    };
    /** @type {ReturnType<typeof board.sprites>} */
    let sprites = [];
    let isDrag = false;

    function move(/** @type {PointerEvent} */ event) {
      if (event.pointerId !== down.pointerId) return;
      const [{ dx, dy, far }, grip] = [travel(event), gripOf(target)];
      if (grip && !sprites.length && far > LIFT_PIXELS) sprites = board.sprites(grip);
      if (grip && !isDrag && far > ROLL_PIXELS) table.act(() => hand.hold(gripOf(target)));
      isDrag ||= far > ROLL_PIXELS;
      for (const sprite of sprites) sprite.carry(dx, dy);
    }

    function end(/** @type {PointerEvent} */ event) {
      if (event.pointerId !== down.pointerId) return;
      until.abort();
      [isPressed, releasedAt] = [false, event.timeStamp];
      const moved = travel(event);
      const finish = () => {
        if (event.type === "pointercancel") return hand.hold(null);
        return isDrag ? drop(gripOf(target), moved) : click(target, event);
      };
      table.act(finish).finally(() => {
        for (const sprite of sprites) sprite.release();
      });
    }

    isPressed = true;
    const options = { signal: until.signal, capture: true };
    addEventListener("pointermove", move, options);
    addEventListener("pointerup", end, options);
    addEventListener("pointercancel", end, options);
  }

  function pointOf(/** @type {PointerEvent} */ { clientX, clientY }) {
    const { left, top, width } = board.root.getBoundingClientRect();
    const scale = width / board.root.offsetWidth;
    return { x: (clientX - left) / scale, y: (clientY - top) / scale };
  }

  /** @returns {Grip | null} Null unless it is a face that can be lifted. */
  function gripOf(/** @type {EventTarget | null} */ target) {
    const spot = board.spotOf(target);
    if (!spot || spot.row === null || line.seen) return null;
    return spot.pile.cards[spot.row]?.card ? { from: spot.pile.place, row: spot.row } : null;
  }

  /**
   * @param {Grip | null} grip
   * @param {{ dx: number, dy: number }} moved
   */
  function drop(grip, { dx, dy }) {
    if (!grip) return;
    const own = board.pile(grip.from);
    const home = rectOf(own.cards[grip.row]);
    const card = { ...home, x: home.x + dx, y: home.y + dy };
    const share = (/** @type {Pile} */ { zone }) => (zone ? overlap(card, zone) : 0);
    const mostOverlapped = (/** @type {Pile[]} */ piles) =>
      piles.filter(share).sort((one, other) => share(other) - share(one))[0];
    // With no legal target under it, the library is asked all the same, and says why not.
    const pile = mostOverlapped(hand.targets(grip)) ?? mostOverlapped(board.piles);
    return pile && share(own) < STILL_AT_HOME ? hand.drop(grip, pile.place) : hand.putBack();
  }

  /**
   * @param {EventTarget | null} target
   * @param {PointerEvent} event
   */
  async function click(target, { timeStamp: time, clientX: x, clientY: y }) {
    const isNear = Math.hypot(x - last.x, y - last.y) < ROLL_PIXELS;
    const isDouble = isNear && time - last.time < DOUBLE_CLICK_MILLISECONDS;
    if (isDouble && last.hasMovedAtOnce) return;
    const [{ mark }, { held }, grip] = [line, hand, gripOf(target)];
    const isHeld = held && grip && isSameGrip(held, grip);
    const spot = board.spotOf(target);
    await (isDouble && isHeld ? hand.moveAtOnce(spot) : hand.press(spot));
    last = { time, x, y, hasMovedAtOnce: !held && mark !== line.mark };
  }
}

/**
 * The share of the card that lies in the zone.
 * @param {Rect} card
 * @param {Rect} zone
 */
function overlap(card, zone) {
  const across = Math.min(card.x + card.width, zone.x + zone.width) - Math.max(card.x, zone.x);
  const down = Math.min(card.y + card.height, zone.y + zone.height) - Math.max(card.y, zone.y);
  return (Math.max(across, 0) * Math.max(down, 0)) / (card.width * card.height);
}
