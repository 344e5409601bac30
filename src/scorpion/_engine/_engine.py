"""The rules of play, applied to packed columns (see ``_packing``).

To *settle* a column is to make the changes that follow a move automatically: a face-down top card
turns up, and a finished run leaves the table if the rules clear runs. The engine assumes that every
position it receives is valid and settled.
"""

from __future__ import annotations

import functools
import struct
from collections.abc import Callable, Iterable
from typing import Final

from .._values._cards import DECK_SIZE, RUN_LENGTH
from .._values._move_errors import Reason
from .._values._moves import (
    BETWEEN_CELLS,
    BETWEEN_COLUMNS,
    DEAL_TAIL,
    FROM_CELL,
    TAIL_MOVE,
    TO_CELL,
    Cell,
    Column,
    Move,
    move_between,
    route_of,
)
from .._values._rules import Build, EmptyColumn, Rules, Runs, TailTiming, all_cards
from ._packing import (
    ACE,
    DOWN,
    EMPTY,
    KING,
    LANES_BY_COLOR,
    LANES_BY_SUIT,
    PACKED_DECK,
    RANK_BITS,
    RUNS,
    TURN_UP,
    Columns,
    pack,
    top_card,
)

POINTS_PER_RUN = 100

# Only a face-down card or an ace on top can leave a column unsettled.
_MAY_SETTLE: Final = tuple(code >= DOWN or code & RANK_BITS == ACE for code in range(256))
_TURNED_UP: Final = [bytes([code & ~DOWN]) for code in range(256)]
_NO_CHILD: Final = 0


class Engine:
    """The rules of one variant, with lookup tables for speed. Get one from ``engine_for``."""

    def __init__(self, rules: Rules, extra_columns: int = 0) -> None:
        self.rules, self._extra_columns = rules, extra_columns
        self.card_count = rules.decks * DECK_SIZE
        self.has_cells = rules.cells > 0
        self.has_free_cells = self.has_cells and rules.refill_cells
        self.runs_stay = rules.runs is Runs.STAY
        self.tail_waits = rules.tail_timing is TailTiming.WHEN_STUCK
        self.by_color = rules.build is Build.ALTERNATE_COLOR
        #: The different cards in the game, and how many there are of each.
        self.faces = bytes(sorted(set(pack(all_cards(rules)))))
        self.copies = self.card_count // len(self.faces)
        self.has_twins = self.by_color or self.copies > 1
        self.lanes = LANES_BY_COLOR if self.by_color else LANES_BY_SUIT
        # A card builds on the next rank up in its lane. Ranks do not wrap.
        self.child_of = bytes(
            self.lanes[code] - 1 if code in PACKED_DECK and code & RANK_BITS != ACE else _NO_CHILD
            for code in range(256)
        )
        self.takes_any_card = rules.empty_column is EmptyColumn.ANY
        # To park a card is to move it to a free cell, or to an empty column that takes any card.
        self.can_park = self.takes_any_card or self.has_free_cells
        # Without twins or parking, a card that lies on its parent can never move elsewhere. The
        # exact search's proofs rest on that, so a test lists what every option does to it.
        self.builds_are_final = not (self.has_twins or self.can_park)
        self.fills_empty = bytes(
            code in PACKED_DECK and (self.takes_any_card or code & RANK_BITS == KING)
            for code in range(256)
        )
        # The grid is every column, padded to one height, then the cells. So a single
        # find() gives a card's column and row at once.
        columns, height = len(rules.sizes) + extra_columns, self.card_count
        self._pack_grid = struct.Struct(f"{height}s" * columns).pack
        self._cells_offset = columns * height
        self._targets: list[Column | Cell] = [
            *map(Column, range(columns)),
            *map(Cell, range(rules.cells)),
        ]
        # Each move is created on first use, and cached by its target and its card's grid offset.
        self._move_cache: list[list[Move | None]] = [
            [None] * (self._cells_offset + rules.cells) for _ in self._targets
        ]
        # The grid is searched as text, which makes a compiled step a fifth quicker. These two
        # tables are child_of and lanes as text.
        self._children = [chr(child) if child else "" for child in self.child_of]
        self._lanes = [chr(lane) for lane in self.lanes]

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        """Unpickle as the cached engine, because positions compare their engines by identity."""
        if self._extra_columns:
            return engine_for, (self.rules, self._extra_columns)
        # lru_cache would treat an explicit 0 and the default as different keys.
        return engine_for, (self.rules,)

    def _move(self, offset: int, target: int) -> Move:
        move = self._move_cache[target][offset]
        if move is None:
            pile, row = divmod(offset, self.card_count)
            source = Column(pile) if offset < self._cells_offset else Cell(row)
            move = move_between(source, row, self._targets[target])
            self._move_cache[target][offset] = move
        return move

    def legal_moves(self, columns: Columns, spare: bytes) -> tuple[Move, ...]:
        """Return the legal moves.

        The order is: builds, moves to empty columns, moves to cells, the tail, and idle moves.
        """
        if self.runs_stay and self.is_won(columns, spare):
            return ()
        grid = self._pack_grid(*columns)
        if self.has_cells:
            grid += spare
        if self.by_color:
            grid = grid.translate(self.lanes)
        text = grid.decode()
        moves: list[Move] = []
        children, cache, has_twins = self._children, self._move_cache, self.has_twins
        empty: tuple[int, ...] = ()
        target = 0
        for column in columns:
            if not column:
                empty += (target,)
            elif child := children[column[-1]]:
                offset = text.find(child)
                while offset >= 0:
                    if (move := cache[target][offset]) is not None:
                        moves.append(move)
                    elif offset // self.card_count != target:
                        moves.append(self._move(offset, target))
                    if not has_twins:
                        break
                    offset = text.find(child, offset + 1)
            target += 1
        if not (empty or spare):
            return tuple(moves)

        idle: list[Move] = []
        if empty:
            self._add_moves_to_empty_columns(empty, grid, moves, idle)
        if self.has_cells:
            if self.has_free_cells and EMPTY in spare:
                self._add_moves_to_cells(columns, spare, moves, idle)
        elif spare and not (self.tail_waits and self._tail_must_wait(columns, moves)):
            moves.append(TAIL_MOVE)
        if idle and moves:  # With idle moves alone, the game is stuck.
            moves += idle
        return tuple(moves)

    def _tail_must_wait(self, columns: Columns, moves: list[Move]) -> bool:
        return not all(self.is_lift(columns, move) for move in moves)

    def _add_moves_to_empty_columns(
        self, empty: tuple[int, ...], grid: bytes, moves: list[Move], idle: list[Move]
    ) -> None:
        fitting = grid.translate(self.fills_empty).decode()
        offsets, offset = [], fitting.find("\1")
        while offset >= 0:
            offsets.append(offset)
            offset = fitting.find("\1", offset + 1)
        for target in empty:
            cache = self._move_cache[target]
            for offset in offsets:
                move = cache[offset] or self._move(offset, target)
                if move.row == 0:
                    idle.append(move)
                else:
                    moves.append(move)

    def _add_moves_to_cells(
        self, columns: Columns, cells: bytes, moves: list[Move], idle: list[Move]
    ) -> None:
        from_columns = [i * self.card_count for i, column in enumerate(columns) if column]
        from_cells = [self._cells_offset + i for i, card in enumerate(cells) if card]
        for target, card in enumerate(cells, len(columns)):
            if card == EMPTY:
                moves += [self._move(offset, target) for offset in from_columns]
                idle += [self._move(offset, target) for offset in from_cells]

    def move_of(self, columns: Columns, spare: bytes, card: int, target: int | None) -> Move:
        """Return the move of a card that has no twin, to the target column or else its parent."""
        grid = self._pack_grid(*columns) + spare
        if target is None:
            target = grid.find(card + 1) // self.card_count
        return self._move(grid.find(card), target)

    def why_illegal(self, columns: Columns, spare: bytes, move: Move) -> Reason | None:
        """Return the rule that the move breaks, or None if the move is legal."""
        kind, source, row, target = route_of(move)
        if self.runs_stay and self.is_won(columns, spare):
            return Reason.GAME_OVER
        if kind == DEAL_TAIL:
            if self.has_cells or not spare:
                return Reason.NO_TAIL
            if self.tail_waits and TAIL_MOVE not in self.legal_moves(columns, spare):
                return Reason.TAIL_MUST_WAIT
            return None

        if kind == BETWEEN_COLUMNS:
            try:
                card, landing = columns[source][row], columns[target]
            except IndexError:
                on_table = max(source, target) < len(columns)
                return Reason.NO_CARD if on_table else Reason.NO_SUCH_PLACE
            if card >= DOWN:
                return Reason.FACE_DOWN
            if source == target:
                return Reason.SAME_PLACE
        else:
            cells = spare if self.has_cells else b""
            try:
                card = top_card(columns[source]) if kind == TO_CELL else cells[source]
                landing = columns[target] if kind == FROM_CELL else bytes([cells[target]])
            except IndexError:
                return Reason.NO_SUCH_PLACE
            if card == EMPTY:
                return Reason.NO_CARD
            if kind != FROM_CELL:
                return self._why_not_to_cell(columns, spare, move)

        if landing:
            return None if self.builds_on(card, landing[-1]) else Reason.DOES_NOT_BUILD
        if not self.fills_empty[card]:
            return Reason.NEEDS_KING
        is_slide = kind == BETWEEN_COLUMNS and row == 0
        return Reason.GAME_OVER if is_slide and self._is_stuck(columns, spare) else None

    def _why_not_to_cell(self, columns: Columns, cells: bytes, move: Move) -> Reason | None:
        if move.source == move.target:
            return Reason.SAME_PLACE
        if not self.has_free_cells:
            return Reason.CELL_IS_RESERVE
        if cells[route_of(move).target] != EMPTY:
            return Reason.CELL_FULL
        is_stuck = is_idle(columns, move) and self._is_stuck(columns, cells)
        return Reason.GAME_OVER if is_stuck else None

    def _is_stuck(self, columns: Columns, spare: bytes) -> bool:
        # Random play makes many idle moves. Checking for a tail or a build before listing every
        # move saves 4% of its instructions.
        if spare and not self.has_cells:
            return False  # The tail can be dealt, or another move holds it back.
        table = b"".join(columns)
        for column in columns:
            child = column and self.child_of[column[-1]]
            if child and child in table and child not in column and not self.by_color:
                return False
        return not self.legal_moves(columns, spare)

    def play_checked(
        self, columns: Columns, spare: bytes, move: Move
    ) -> tuple[Columns, bytes] | None:
        """Return the columns and spare cards after a move, or None if the move is illegal.

        Most moves are plain builds. Checking and playing a build in a single call saves a tenth of
        a step's time. The tests check that the result agrees with ``why_illegal`` and ``play``.
        """
        kind, source, row, target = route_of(move)
        if kind == BETWEEN_COLUMNS and source != target:
            try:
                column, landing = columns[source], columns[target]
                builds = landing and self._children[landing[-1]] == self._lanes[column[row]]
            except IndexError:
                builds = False
            if builds:
                piles = [*columns]
                left, landing = column[:row], landing + column[row:]
                piles[source] = self.settle(left) if row and _MAY_SETTLE[left[-1]] else left
                piles[target] = self.settle(landing) if _MAY_SETTLE[column[-1]] else landing
                return tuple(piles), spare
        return None if self.why_illegal(columns, spare, move) else self.play(columns, spare, move)

    def play(
        self,
        columns: Columns,
        spare: bytes,
        move: Move,
        settle: Callable[[bytes], bytes] | None = None,
    ) -> tuple[Columns, bytes]:
        """Return the columns and spare cards after a legal move.

        If ``settle`` is given, it is called in place of ``self.settle``.
        """
        kind, source, row, target = route_of(move)
        piles = list(columns)
        if kind == BETWEEN_COLUMNS:
            column = piles[source]
            piles[source] = left = column[:row]
            piles[target] += column[row:]
            if row and _MAY_SETTLE[left[-1]]:
                piles[source] = (settle or self.settle)(left)
            if _MAY_SETTLE[column[-1]]:
                piles[target] = (settle or self.settle)(piles[target])
            return tuple(piles), spare

        if kind == DEAL_TAIL:
            for index, card in enumerate(spare):
                piles[index] += _TURNED_UP[card]
            touched, spare = range(len(spare)), b""
        else:
            cells = bytearray(spare)
            if kind == FROM_CELL:
                piles[target] += spare[source : source + 1]
                cells[source] = EMPTY
            elif kind == TO_CELL:
                cells[target] = piles[source][-1]
                piles[source] = piles[source][:-1]
            else:
                cells[target], cells[source] = cells[source], EMPTY
            touched, spare = range(len(piles)), bytes(cells)
        for index in touched:
            if piles[index] and _MAY_SETTLE[piles[index][-1]]:
                piles[index] = (settle or self.settle)(piles[index])
        return tuple(piles), spare

    def settle(self, column: bytes) -> bytes:
        while column and _MAY_SETTLE[column[-1]]:
            settled = self.settle_once(column)
            if settled is None:
                break
            column = settled
        return column

    def settle_once(self, column: bytes) -> bytes | None:
        """Turn up the top card or remove a finished run. Return None if the column is settled."""
        if column and column[-1] >= DOWN:
            return column[:-1] + _TURNED_UP[column[-1]]
        if len(column) >= RUN_LENGTH and not self.runs_stay and self.is_run(column[-RUN_LENGTH:]):
            return column[:-RUN_LENGTH]
        return None

    def is_run(self, cards: bytes) -> bool:
        return len(cards) == RUN_LENGTH and cards.translate(self.lanes) in RUNS

    def builds_on(self, card: int, parent: int) -> bool:
        """Return whether both cards are face up and the card may lie on the parent."""
        return self.child_of[parent] == self.lanes[card] != _NO_CHILD

    def is_lift(self, columns: Columns, move: Move) -> bool:
        """Return whether the move takes a card off a face-up card that it already builds on."""
        kind, source, row, _ = route_of(move)
        if kind == TO_CELL:
            row = len(columns[source]) - 1
        return row > 0 and self.builds_on(columns[source][row], columns[source][row - 1])

    def missing_cards(self, codes: bytes) -> bytes:
        """Return the cards of the game that are not among the codes, sorted."""
        present = codes.translate(TURN_UP)
        if self.copies == 1:
            return self.faces.translate(None, present)
        return b"".join(
            [bytes([code]) * (self.copies - present.count(code)) for code in self.faces]
        )

    def finished_runs(self, columns: Columns, spare: bytes) -> int:
        if self.runs_stay:
            return sum(map(self.is_run, columns))
        on_table = sum(map(len, columns)) + len(spare) - spare.count(EMPTY)
        return (self.card_count - on_table) // RUN_LENGTH

    def is_won(self, columns: Iterable[bytes], spare: bytes) -> bool:
        for column in columns:
            if column and not (self.runs_stay and self.is_run(column)):
                return False
        return not any(spare)


def why_not_carried(target: Column | Cell, cards_on_top: int) -> Reason | None:
    """Return a reason if the target cannot take a card together with the cards on top of it."""
    return Reason.NOT_TOP_CARD if cards_on_top and isinstance(target, Cell) else None


def is_idle(columns: Columns, move: Move) -> bool:
    """Return whether a move slides a whole column into an empty one, or goes between cells."""
    kind, _, row, target = route_of(move)
    return kind == BETWEEN_CELLS or (kind == BETWEEN_COLUMNS and row == 0 and not columns[target])


@functools.lru_cache(maxsize=64)
def engine_for(rules: Rules, extra_columns: int = 0) -> Engine:
    return Engine(rules, extra_columns)
