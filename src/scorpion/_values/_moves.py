"""Places on the table, and moves between them."""

from __future__ import annotations

import functools
import operator
import re
from collections.abc import Callable
from typing import Any, Final, NamedTuple

import attrs

from ._cards import find_card
from ._checks import check_text, quoted, whole_number
from ._errors import InvalidValueError, NotationError
from ._language import tr

MAX_MOVE_TEXT_LENGTH = 200
_MAX_INDEX = 999_998  # This is larger than any table needs, and has six digits in text.


def as_index(value: int) -> int:
    return whole_number(value, "an index", 0, _MAX_INDEX)


def as_row(value: int | None) -> int | None:
    return None if value is None else as_index(value)


@attrs.frozen(repr=False)
class Column:
    """A column of the table. ``index`` counts from 0 at the left."""

    index: int = attrs.field(converter=as_index)

    def __str__(self) -> str:
        return tr("column {number}", number=self.index + 1)

    def __repr__(self) -> str:
        return f"Column({self.index})"


@attrs.frozen(repr=False)
class Cell:
    """A cell, which holds at most one card. ``index`` counts from 0 at the left."""

    index: int = attrs.field(converter=as_index)

    def __str__(self) -> str:
        return tr("cell {number}", number=self.index + 1)

    def __repr__(self) -> str:
        return f"Cell({self.index})"


@attrs.frozen
class Tail:
    """The :term:`tail`: the cards that are left over from the deal and are dealt later."""

    def __str__(self) -> str:
        return tr("the tail")


Place = Column | Cell | Tail


class Spot(NamedTuple):
    """The location of one card. A card in a cell has row 0."""

    place: Column | Cell
    row: int


# The values of Route.kind.
BETWEEN_COLUMNS: Final = 0
FROM_CELL: Final = 1
TO_CELL: Final = 2
BETWEEN_CELLS: Final = 3
DEAL_TAIL: Final = 4


class Route(NamedTuple):
    """A move as plain ints, for the engine. Fields that a kind of move does not use are 0."""

    kind: int
    source: int
    row: int
    target: int


_NUMBER = r"0*([1-9][0-9]{0,5})"
_MOVE_PATTERN = rf"(c?){_NUMBER}(?:\.{_NUMBER})?\s*>\s*(c?){_NUMBER}"


@functools.total_ordering
@attrs.frozen(repr=False, getstate_setstate=False)
class Move:
    """A move of cards from one place to another.

    A move names places and not cards, so it exists apart from any position and may be illegal in a
    given one. Most callers get moves from :meth:`GameState.legal_moves` or
    :meth:`GameState.parse_move`.

    Moves can be sorted. Their order is the same in every position, and says nothing of how good
    they are.

    There are five kinds of move. Indexes count from 0 in code, and from 1 in ``str(move)``:

    ====================================  =========
    ``Move(Column(1), 4, Column(3))``     ``2.5>4``
    ``Move(Column(3), None, Cell(0))``    ``4>c1``
    ``Move(Cell(0), None, Column(3))``    ``c1>4``
    ``Move(Cell(0), None, Cell(1))``      ``c1>c2``
    ``Move(Tail())``                      ``tail``
    ====================================  =========

    >>> match Move.parse("2.5>4"):
    ...     case Move(Tail()):
    ...         print("deal")
    ...     case Move(Column(source), int(row), Column(target)):
    ...         print(source, row, target)
    1 4 3

    :raises InvalidValueError: if the arguments match none of the five kinds.
    """

    #: Where the cards come from.
    source: Column | Cell | Tail
    #: The :term:`row` of the card that is picked up. The cards on it move with it. The row
    #: is ``None`` unless the move goes from one column to another.
    row: int | None = attrs.field(default=None, converter=as_row)
    #: Where the cards go; ``None`` for the tail.
    target: Column | Cell | None = None
    _route: Route = attrs.field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        match self.source, self.row, self.target:
            case Column(source), int(row), Column(target):
                route = BETWEEN_COLUMNS, source, row, target
            case Cell(source), None, Column(target):
                route = FROM_CELL, source, 0, target
            case Column(source), None, Cell(target):
                route = TO_CELL, source, 0, target
            case Cell(source), None, Cell(target):
                route = BETWEEN_CELLS, source, 0, target
            case Tail(), None, None:
                route = DEAL_TAIL, 0, 0, 0
            case str(), _, _:
                raise InvalidValueError(
                    'to read a move from text, call Move.parse("2.5>4"), or '
                    'state.parse_move("9h") for text that names a card'
                )
            case _:
                raise InvalidValueError(
                    "a move is Move(Tail()), or goes from a Column or Cell to another, with a "
                    "row between two columns and None otherwise; not "
                    + ", ".join(map(quoted, (self.source, self.row, self.target)))
                )
        object.__setattr__(self, "_route", Route(*route))

    @classmethod
    def parse(cls, text: str) -> Move:
        """Return the move that ``str(move)`` writes as this text.

        To read text that names a card, such as ``9h``, use :meth:`GameState.parse_move`.

        :param text: a move such as ``2.5>4``, ``4>c1`` or ``tail``.
        :raises NotationError: if the text is not a move.
        """
        check_text(text, MAX_MOVE_TEXT_LENGTH, "a move")
        move = find_move(text.strip().lower())
        if move is None and find_card(text.strip()):
            raise NotationError(
                f"{quoted(text)} names a card, so it needs a position: call "
                f"state.parse_move({quoted(text)}), or write the move like 2.5>4",
                text=text,
            )
        if move is None:
            raise NotationError(
                f"{quoted(text)} is not a move; write one like 2.5>4 (column 2's fifth card "
                "onto column 4), tail, c1>4, 4>c1 or c1>c2",
                text=text,
            )
        return move

    def __str__(self) -> str:
        if isinstance(self.source, Tail) or self.target is None:
            return "tail"
        row = "" if self.row is None else f".{self.row + 1}"
        return f"{label(self.source)}{row}>{label(self.target)}"

    def __repr__(self) -> str:
        return f"Move.parse({str(self)!r})"

    def __lt__(self, other: Move) -> bool:
        return self._route < other._route if isinstance(other, Move) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (self.source, self.row, self.target)


TAIL_MOVE = Move(Tail())

route_of: Callable[[Move], Route] = operator.attrgetter("_route")


def label(place: Column | Cell) -> str:
    """Return a place as move notation writes it, such as ``4`` or ``c1``."""
    return f"c{place.index + 1}" if isinstance(place, Cell) else str(place.index + 1)


def move_between(source: Column | Cell, row: int, target: Column | Cell) -> Move:
    """Return the move from source to target. The row is ignored unless both are columns."""
    has_row = isinstance(source, Column) and isinstance(target, Column)
    return Move(source, row if has_row else None, target)


@functools.lru_cache(maxsize=1 << 14)
def find_move(text: str) -> Move | None:
    """Return the move that lower-case notation stands for, or None."""
    if text == "tail":
        return TAIL_MOVE
    match = re.fullmatch(_MOVE_PATTERN, text)
    if match is None:
        return None
    from_cell, source, row, to_cell, target = match.groups()
    if (row is None) != bool(from_cell or to_cell):
        return None
    return Move(
        Cell(int(source) - 1) if from_cell else Column(int(source) - 1),
        None if row is None else int(row) - 1,
        Cell(int(target) - 1) if to_cell else Column(int(target) - 1),
    )
