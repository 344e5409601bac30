"""A position as a table of text."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._play import GameState, View
from .._values import Build, Card, Rank, language
from ._scene import Scene

_RED, _DIM, _PLAIN = "\x1b[31m", "\x1b[2m", "\x1b[0m"
_COMPACT_WIDTH = 30


def text(
    view: View | GameState,
    *,
    symbols: bool = False,
    color: bool = False,
    reveal: bool = False,
    compact: bool = False,
) -> str:
    """The table, with columns and rows numbered as moves are written.

    :meth:`.View.parse` reads it back.

    >>> print(text(GameState.from_deal(Deal.numbered(5)), symbols=True).splitlines()[-1])
      7 10♥   6♦   6♥   6♣   Q♣   J♠   9♠

    :param symbols: write ``10♥`` instead of ASCII's ``TH``.
    :param color: add a terminal's colour codes.
    :param reveal: show a ``GameState``'s hidden cards, in angle brackets.
    :param compact: fit seven columns into 30 characters, for a chat on a phone.
    """
    scene, pen = Scene(view, reveal), _Pen(symbols, color, compact)
    heading = _compact_heading(scene, pen) if compact else _heading(scene, pen)
    return "\n".join(line.rstrip() for line in [*heading, "", *_grid(scene, pen)])


class _Pen:
    def __init__(self, symbols: bool, color: bool, compact: bool) -> None:
        self.symbols, self.color, self.compact = symbols, color, compact

    def paint(self, words: str, code: str) -> str:
        return f"{code}{words}{_PLAIN}" if self.color else words

    def pad(self, word: str) -> str:
        """As wide as a column. In the wide table, a card lines up with one in brackets."""
        if self.compact:
            return word.rjust(4)
        return (word if word.endswith(">") else f"{word} ").rjust(5)

    def card(self, card: Card | None, hidden: bool, *, padded: bool = True) -> str:
        if card is None:
            word, code = "##" if hidden else "--", _DIM
        else:
            word, code = card.symbol if self.symbols else str(card), _RED * card.suit.is_red
            if hidden:
                word = f"<{word.replace('10', 'T') if self.compact else word}>"
        word = self.pad(word) if padded else word
        return self.paint(word, code) if code else word


def _standing(scene: Scene) -> str:
    with language("en"):  # The text is a format, which is read back.
        return scene.standing


def _heading(scene: Scene, pen: _Pen) -> Iterator[str]:
    view = scene.view
    yield f"{view.rules}: {_standing(scene)}"
    if scene.tail:
        yield "Tail:" + "".join(pen.card(card, True) for card in scene.tail)
    if view.cells:
        cells = [f"  c{i}:{pen.card(card, False)}" for i, card in enumerate(view.cells, 1)]
        yield "Cells:" + "".join(cells)
    if view.cleared:
        yield f"Cleared: {' '.join(_cleared_words(view, pen.symbols))}"


def _compact_heading(scene: Scene, pen: _Pen) -> Iterator[str]:
    view = scene.view
    cells = [pen.card(card, False, padded=False) for card in view.cells]
    headers = {
        "Tail:": [pen.card(card, True, padded=False) for card in scene.tail],
        "Cells:": [f"c{number}:{card}" for number, card in enumerate(cells, 1)],
        "Cleared:": _cleared_words(view, pen.symbols),
    }
    yield from _wrapped(f"Rules: {view.rules}", "+ ")
    yield from _wrapped(_standing(scene), "")
    for name, words in headers.items():
        if words:
            yield from _wrapped(" ".join([name, *words]), "+ ")


def _wrapped(words: str, prefix: str) -> Iterator[str]:
    """Broken at spaces, and at the commas of a list that is too long for a line of its own."""
    line = ""
    for word in words.split():
        is_too_long = _width(prefix + word) > _COMPACT_WIDTH
        for piece in re.split("(?<=,)", word) if is_too_long else [word]:
            if _width(line + piece) > _COMPACT_WIDTH:
                yield line
                line = prefix
            line += piece
        line += " "
    yield line


def _width(line: str) -> int:
    return len(re.sub("\x1b.*?m", "", line))


def _grid(scene: Scene, pen: _Pen) -> Iterator[str]:
    margin, hidden_counts = 2 if pen.compact else 3, scene.view.face_down
    yield " " * margin + "".join(pen.pad(str(n)) for n in range(1, len(scene.columns) + 1))
    for row in range(max(1, *map(len, scene.columns))):
        number, cards = str(row + 1).rjust(margin), ""
        for column, hidden in zip(scene.columns, hidden_counts, strict=True):
            if row < len(column):
                cards += pen.card(column[row], row < hidden)
            else:
                cards += pen.pad("") if row else pen.card(None, False)
        if len(number) > margin:  # The hundredth row takes its third digit from a gap.
            cards = cards.replace("  ", " ", 1)
        yield pen.paint(number, _DIM) + cards


def _cleared_words(view: View, symbols: bool) -> list[str]:
    if view.rules.build is Build.SUIT:
        return [card.suit.name.lower() for card in view.cleared if card.rank is Rank.KING]
    return [card.symbol if symbols else str(card) for card in view.cleared]
