"""Choose which king lies under which card of the tail, and find the slides that put it there.

A *slide* moves a whole column into an empty one. A column is *loose* if it is empty or has a
face-up king at its bottom. While a column is empty, slides can put the loose columns in any order,
and their order matters only to the tail. A *seating* is such an order, and a *seat* is a loose
column that the tail lands on.

So the exact search makes no slide, and gives a king the first empty column. The search remembers
which columns were loose when a column was last empty, and tries each seating as it deals the tail.
``to_moves`` then adds the slides.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from ..._engine._packing import EMPTY, Columns, is_face_up_king
from ..._engine._position import Position
from ..._values._moves import TAIL_MOVE, Column, Move

# For each loose column that the tail lands on, the king at its bottom, or EMPTY.
Seating = tuple[tuple[int, int], ...]
# A step of a line is the card that moves, or the seating at which the tail is dealt.
Step = int | Seating


def loose_columns(columns: Columns) -> tuple[int, ...]:
    return tuple(
        [i for i, column in enumerate(columns) if not column or is_face_up_king(column[0])]
    )


def seatings(
    columns: Columns, loose: Sequence[int], tail_size: int
) -> Iterator[tuple[Seating, Columns]]:
    """Yield each way to put the loose columns under the tail or beside it, emptiest first."""
    under = [i for i in loose if i < tail_size]
    aside = loose[len(under) :]
    kings = [columns[i] for i in loose if columns[i]]
    for count in range(max(0, len(kings) - len(aside)), min(len(kings), len(under)) + 1):
        for chosen in itertools.permutations(kings, count):
            order = [*chosen, *(column for column in kings if column not in chosen)]
            for places in itertools.combinations(under, count):
                seats = dict(zip([*places, *aside], order, strict=False))
                seated = tuple(
                    [seats.get(i, b"") if i in loose else pile for i, pile in enumerate(columns)]
                )
                yield tuple([(i, _bottom(seated[i])) for i in under]), seated


def to_moves(position: Position, line: Sequence[Step]) -> list[Move]:
    """Return the moves that carry out a line of steps, including the slides."""
    tail_steps = ((i, dict(step)) for i, step in enumerate(line) if isinstance(step, tuple))
    tail_index, wanted = next(tail_steps, (0, {}))
    last_chance = _last_step_with_space(position, line[: tail_index + 1]) if wanted else -1
    moves: list[Move] = []
    for index, step in enumerate(line):
        if index == last_chance:
            # A king about to fill the last empty column needs its own seat left empty.
            seats = {seat: EMPTY if king == step else king for seat, king in wanted.items()}
            while slide := _next_slide(position.columns, seats):
                moves.append(slide)
                position = position.after(slide)
        moves.append(_step_move(position, step, wanted if index < tail_index else {}))
        position = position.after(moves[-1])
    return moves


def _step_move(position: Position, step: Step, wanted: dict[int, int]) -> Move:
    if isinstance(step, tuple):
        return TAIL_MOVE
    engine, columns, spare = position
    target = _best_empty_column(columns, step, wanted) if is_face_up_king(step) else None
    return engine.move_of(columns, spare, step, target)


def _last_step_with_space(position: Position, line: Sequence[Step]) -> int:
    last = -1
    for index, step in enumerate(line):
        if b"" in position.columns:
            last = index
        position = position.after(_step_move(position, step, {}))
    return last


def _bottom(column: bytes) -> int:
    return column[0] if column else EMPTY


def _best_empty_column(columns: Columns, king: int, wanted: dict[int, int]) -> int:
    empties = [i for i, column in enumerate(columns) if not column]
    return min(empties, key=lambda i: (wanted.get(i) != king, i in wanted, wanted.get(i) == EMPTY))


def _next_slide(columns: Columns, wanted: dict[int, int]) -> Move | None:
    bottoms = [_bottom(column) for column in columns]
    wrong = [i for i, king in wanted.items() if bottoms[i] != king]
    for seat in wrong:
        if not columns[seat]:
            return Move(Column(bottoms.index(wanted[seat])), 0, Column(seat))
    for seat in wrong:
        return Move(Column(seat), 0, Column(_best_empty_column(columns, bottoms[seat], wanted)))
    return None
