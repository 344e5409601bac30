// Mouse, pen and touch: a press that travels is a drag, and one that does not is a click.

const DRAG_PIXELS = 6;
const DOUBLE_CLICK_MILLISECONDS = 450;

export function followPointer(game, table, hand) {
  let press = null;
  let lastClick = { target: null, time: 0, mark: null };

  table.root.addEventListener("pointerdown", (event) => {
    if (press || event.button !== 0) return;
    press = { id: event.pointerId, target: event.target, x: event.clientX, y: event.clientY };
    if (event.pointerType === "mouse") table.root.setPointerCapture(event.pointerId);
  });

  table.root.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.id) return;
    const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
    if (!press.sprites && Math.hypot(dx, dy) > DRAG_PIXELS) press.sprites = lift(press.target);
    if (press.sprites) table.carry(press.sprites, dx, dy);
  });

  for (const type of ["pointerup", "pointercancel"]) {
    table.root.addEventListener(type, (event) => {
      if (event.pointerId !== press?.id) return;
      const { target, sprites } = press;
      const moved = { dx: event.clientX - press.x, dy: event.clientY - press.y };
      press = null;
      if (sprites?.length) drop(sprites, type === "pointerup" ? moved : null);
      else if (!sprites && type === "pointerup") click(target, event.timeStamp);
    });
  }

  function lift(target) {
    const spot = table.spotOf(target);
    if (!spot?.pile.cards[spot.row]?.card) return [];
    game.inTurn(() => {
      const now = table.spotOf(target);
      if (now?.pile.cards[now.row]?.card) hand.pickUp(now);
    });
    return table.from(spot.pile, spot.row);
  }

  function drop(sprites, moved) {
    // The card's middle decides, as it is what the player aims with.
    const { x, y, width, height } = sprites[0].home;
    const middle = moved && { x: x + moved.dx + width / 2, y: y + moved.dy + height / 2 };
    game.inTurn(async () => {
      try {
        await hand.dropOn(middle && table.piles.find(({ zone }) => zone && holds(zone, middle)));
      } finally {
        table.release(sprites);
      }
    });
  }

  function click(target, time) {
    game.inTurn(async () => {
      const spot = table.spotOf(target);
      const isDouble =
        target === lastClick.target && time - lastClick.time < DOUBLE_CLICK_MILLISECONDS;
      const hasMoved = lastClick.mark !== game.mark;
      lastClick = { target, time, mark: game.mark };
      if (isDouble && !hasMoved && spot && hand.holds(spot)) await hand.moveAtOnce(spot);
      else await hand.press(spot);
    });
  }
}

function holds(rect, { x, y }) {
  return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}
