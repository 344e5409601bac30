// Input by mouse, pen and touch. A press that travels is a drag, and any other press is a click.

/** @import { Board } from "./board.js" */
/** @import { GameClient } from "./client.js" */
/** @import { Grip, Pile, Rect } from "./protocol.js" */
/** @import { Selection } from "./selection.js" */
/** @import { Tasks } from "./tasks.js" */

import { rectOf } from "./board.js";

const LIFT_PIXELS = 4;
const ROLL_PIXELS = 16; // A press that ends this near to where it began is still a click.
const UNMOVED_SHARE = 0.75; // A card with this much of its area on its own pile has not left it.
const DOUBLE_CLICK_MILLISECONDS = 450;
const OWN_CLICK_MILLISECONDS = 300;

/** @param {{ board: Board, selection: Selection, client: GameClient, tasks: Tasks }} parts */
export function listenForPointer({ board, selection, client, tasks }) {
  let isPressed = false;
  let releasedAt = -Infinity;
  let last = { time: -Infinity, x: 0, y: 0, hasMoved: false, wasHolding: false };
  /** @type {EventTarget | null} */
  let lastTarget = null;

  board.root.addEventListener("pointerdown", (event) => {
    if (!isPressed && event.button === 0) follow(event);
  });
  // Assistive tools send only a click. The click that follows a pointer's release is ignored.
  board.root.addEventListener("click", ({ target, timeStamp }) => {
    if (timeStamp - releasedAt > OWN_CLICK_MILLISECONDS)
      tasks.enqueue(() => selection.press(board.spotOf(target)));
    releasedAt = -Infinity;
  });
  board.root.addEventListener("pointerover", ({ target }) => {
    if (!selection.held) board.markKin(board.spotOf(target));
  });
  board.root.addEventListener("pointerleave", () => selection.held || board.markKin(null));

  function follow(/** @type {PointerEvent} */ down) {
    const { target } = down;
    const start = pointOf(down);
    const listening = new AbortController();
    const travel = (/** @type {PointerEvent} */ event) => {
      const { x, y } = pointOf(event);
      return { dx: x - start.x, dy: y - start.y, far: Math.hypot(x - start.x, y - start.y) };
    };
    /** @type {ReturnType<typeof board.sprites>} */
    let sprites = [];
    let isDrag = false;
    let isCancelled = false;

    function move(/** @type {PointerEvent} */ event) {
      if (event.pointerId !== down.pointerId || isCancelled) return;
      const { dx, dy, far } = travel(event);
      const grip = gripOf(target);
      if (grip && !sprites.length && far > LIFT_PIXELS) sprites = board.sprites(grip);
      if (grip && !isDrag && far > ROLL_PIXELS) tasks.enqueue(() => selection.hold(gripOf(target)));
      isDrag ||= far > ROLL_PIXELS;
      for (const sprite of sprites) sprite.carry(dx, dy);
    }

    function end(/** @type {PointerEvent} */ event) {
      if (event.pointerId !== down.pointerId) return;
      listening.abort();
      isPressed = false;
      releasedAt = event.timeStamp;
      if (isCancelled) return;
      const moved = travel(event);
      const finish = () => {
        // A browser cancels a touch that it takes for scrolling, which must keep what is picked up.
        if (event.type === "pointercancel") return isDrag && sprites.length && selection.hold(null);
        if (!isDrag) return click(target, event);
        const grip = gripOf(target);
        return grip ? drop(grip, moved) : selection.refuseDrag(board.spotOf(target));
      };
      tasks.enqueue(finish).finally(() => {
        for (const sprite of sprites) sprite.release();
      });
    }

    function cancelOnEscape(/** @type {KeyboardEvent} */ event) {
      if (event.key !== "Escape" || isCancelled) return;
      event.stopPropagation();
      isCancelled = true;
      for (const sprite of sprites) sprite.release();
      tasks.enqueue(() => selection.putBack());
    }

    isPressed = true;
    const page = board.root.ownerDocument;
    const options = { signal: listening.signal, capture: true };
    page.addEventListener("pointermove", move, options);
    page.addEventListener("pointerup", end, options);
    page.addEventListener("pointercancel", end, options);
    page.addEventListener("keydown", cancelOnEscape, options);
  }

  function pointOf(/** @type {PointerEvent} */ { clientX, clientY }) {
    const { left, top, width } = board.root.getBoundingClientRect();
    const scale = width / board.root.offsetWidth;
    return { x: (clientX - left) / scale, y: (clientY - top) / scale };
  }

  /** @returns {Grip | null} Null unless the target is a face-up card that can be lifted. */
  function gripOf(/** @type {EventTarget | null} */ target) {
    const spot = board.spotOf(target);
    if (!spot || spot.row === null || client.seen) return null;
    return spot.pile.cards[spot.row]?.card ? { from: spot.pile.place, row: spot.row } : null;
  }

  /**
   * @param {Grip} grip
   * @param {{ dx: number, dy: number }} moved
   */
  function drop(grip, { dx, dy }) {
    const own = board.pile(grip.from);
    const home = rectOf(own.cards[grip.row]);
    const card = { ...home, x: home.x + dx, y: home.y + dy };
    const share = (/** @type {Pile} */ { zone }) => (zone ? overlap(card, zone) : 0);
    const mostOverlapped = (/** @type {Pile[]} */ piles) =>
      piles.filter(share).sort((one, other) => share(other) - share(one))[0];
    // With no legal target under it, the library is asked all the same, and says why not.
    const pile = mostOverlapped(selection.targets(grip)) ?? mostOverlapped(board.piles);
    const hasLeft = pile && pile !== own && share(own) < UNMOVED_SHARE;
    return selection.drop(grip, hasLeft ? pile.place : null);
  }

  /**
   * @param {EventTarget | null} target
   * @param {PointerEvent} event
   */
  async function click(target, { timeStamp: time, clientX: x, clientY: y }) {
    const isNear = Math.hypot(x - last.x, y - last.y) < ROLL_PIXELS;
    const isDouble = isNear && time - last.time < DOUBLE_CLICK_MILLISECONDS;
    if (isDouble && last.hasMoved && !last.wasHolding) return;
    const { positionKey } = client;
    const wasHolding = Boolean(selection.held);
    const spot = board.spotOf(target);
    const isAtOnce = isDouble && !last.hasMoved && target === lastTarget && gripOf(target);
    await (isAtOnce ? selection.moveAtOnce(spot) : selection.press(spot));
    last = { time, x, y, hasMoved: positionKey !== client.positionKey, wasHolding };
    lastTarget = target;
  }
}

/**
 * Return the share of the card that lies in the zone.
 * @param {Rect} card
 * @param {Rect} zone
 */
function overlap(card, zone) {
  const across = Math.min(card.x + card.width, zone.x + zone.width) - Math.max(card.x, zone.x);
  const down = Math.min(card.y + card.height, zone.y + zone.height) - Math.max(card.y, zone.y);
  return (Math.max(across, 0) * Math.max(down, 0)) / (card.width * card.height);
}
