"""A position as a table of text."""

from __future__ import annotations

from .._play import GameState, View
from .._values import Build, Card, Rank
from ._scene import Scene

_RED, _DIM, _PLAIN = "\x1b[31m", "\x1b[2m", "\x1b[0m"


def text(
    view: View | GameState, *, symbols: bool = False, color: bool = False, reveal: bool = False
) -> str:
    """The table, with columns and rows numbered as moves are written.

    :meth:`.View.parse` reads it back.

    >>> print(text(GameState.from_deal(Deal.numbered(5)), symbols=True).splitlines()[-1])
      7 10♥   6♦   6♥   6♣   Q♣   J♠   9♠

    :param symbols: write ``10♥`` instead of ASCII's ``TH``.
    :param color: add a terminal's colour codes.
    :param reveal: show a ``GameState``'s hidden cards, in angle brackets.
    """
    scene = Scene(view, reveal)
    view = scene.view

    def paint(words: str, code: str) -> str:
        return f"{code}{words}{_PLAIN}" if color else words

    def slot(card: Card | None, hidden: bool) -> str:
        if card is None:
            return paint("  ## " if hidden else "  -- ", _DIM)
        face = card.symbol if symbols else str(card)
        padded = f"<{face}>".rjust(5) if hidden else f"{face} ".rjust(5)
        return paint(padded, _RED) if card.suit.is_red else padded

    lines = [f"{view.rules}: {scene.standing}"]
    if scene.tail:
        lines.append("Tail:" + "".join(slot(card, True) for card in scene.tail))
    if view.cells:
        cells = [f"  c{i}:{slot(card, False)}" for i, card in enumerate(view.cells, 1)]
        lines.append("Cells:" + "".join(cells))
    if view.cleared:
        lines.append(f"Cleared: {' '.join(_cleared_words(view, symbols))}")
    numbers = "".join(f"{number:4} " for number in range(1, len(scene.columns) + 1))
    lines += ["", f"   {numbers}"]
    hidden_counts = view.face_down
    for row in range(max(1, *map(len, scene.columns))):
        line = paint(f"{row + 1:3}", _DIM)
        for column, hidden in zip(scene.columns, hidden_counts, strict=True):
            if row < len(column):
                line += slot(column[row], row < hidden)
            else:
                line += " " * 5 if row else slot(None, False)
        lines.append(line)
    return "\n".join(line.rstrip() for line in lines)


def _cleared_words(view: View, symbols: bool) -> list[str]:
    if view.rules.build is Build.SUIT:
        return [card.suit.name.lower() for card in view.cleared if card.rank is Rank.KING]
    return [card.symbol if symbols else str(card) for card in view.cleared]
