"""Validating a position that a user gives, as lists of cards or as parsed text."""

from __future__ import annotations

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeVar

from .._values._cards import RUN_LENGTH, Card, find_card
from .._values._checks import counted, quoted, whole_number
from .._values._errors import PositionError
from .._values._rules import Rules, as_rules
from ._engine import Engine, engine_for
from ._packing import (
    CARD_OF,
    CODE_OF,
    DOWN,
    EMPTY,
    HIDDEN,
    KING,
    PACKED_DECK,
    TURN_DOWN,
    TURN_UP,
    UNKNOWN_FACE,
    count_face_down,
)
from ._position import Position, Setup

_MAX_PROBLEMS = 200
_MAX_ITEMS = 1000  # No game has this many. The limit stops an endless iterator.

Cards = Iterable[Card | str | None]
_Item = TypeVar("_Item")


class Pile:
    """A column, the tail, the cells or the cleared cards, as given and not yet checked."""

    def __init__(self, name: str, cards: bytes, line: int | None = None, text: str = "") -> None:
        self.name, self.cards, self.line, self.text = name, cards, line, text

    def __str__(self) -> str:
        return self.name if self.line is None else f"{self.name} (line {self.line})"


class Problems:
    """Collects what is wrong with a position, so that one error can name it all."""

    def __init__(self) -> None:
        self._sentences: list[str] = []
        self._line: int | None = None
        self._text = ""

    def add(self, sentence: str, line: int | None = None, text: str = "") -> None:
        self._sentences.append(sentence if line is None else f"line {line}: {sentence}")
        if self._line is None and line is not None:
            self._line, self._text = line, text
        if len(self._sentences) == _MAX_PROBLEMS:
            self._sentences.append("and perhaps more")
            self.raise_if_any()

    def add_at(self, pile: Pile, sentence: str) -> None:
        self.add(sentence, pile.line, pile.text)

    def raise_if_any(self) -> None:
        if self._sentences:
            raise PositionError(self._sentences, line=self._line, text=self._text)


def checked_position(
    engine: Engine,
    columns: Sequence[Pile],
    tail: Pile | None,
    cells: Pile | None,
    cleared: Pile | None,
    problems: Problems,
) -> Setup:
    """Validate the piles and return the settled position, or raise ``PositionError``.

    A ``HIDDEN`` card may stand for any card that is not shown.
    """
    _check_columns(engine, columns, problems)
    spare = _checked_spare(engine, tail, cells, problems)
    piles = [*columns, *filter(None, (tail, cells, cleared))]
    _check_duplicates(engine, piles, problems)
    gone = _checked_cleared(engine, piles, cleared, problems)
    if not spare:
        _check_tail_is_not_forgotten(engine, piles, problems)
    settled = []
    for pile in columns:
        column = engine.settle(pile.cards)
        if column and column[-1] == UNKNOWN_FACE:
            problems.add_at(pile, f"the top card of {pile.name} turns up, so say which card it is")
        gone += pile.cards[len(column) :].translate(TURN_UP)
        settled.append(column)
    problems.raise_if_any()
    return Setup(Position(engine, tuple(settled), spare), bytes(sorted(gone)))


def _check_columns(engine: Engine, columns: Sequence[Pile], problems: Problems) -> None:
    wanted = len(engine.rules.sizes)
    if len(columns) != wanted:
        advice = " (in text, an empty column is a bare ':')" if len(columns) < wanted else ""
        problems.add(
            f"found {counted(len(columns), 'column')}, but {engine.rules} has {wanted}{advice}"
        )
    for pile in columns:
        if len(pile.cards) > engine.card_count:
            problems.add_at(pile, f"{pile.name} holds more cards than the game has")
            problems.raise_if_any()
        if any(code < DOWN for code in pile.cards[: count_face_down(pile.cards)]):
            problems.add_at(pile, f"in {pile.name}, a face-down card lies on a face-up one")


def _checked_spare(
    engine: Engine, tail: Pile | None, cells: Pile | None, problems: Problems
) -> bytes:
    rules = engine.rules
    if tail and len(tail.cards) not in (0, rules.tail_size):
        wanted = (
            f"a tail of {rules.tail_size}, or none once it is dealt"
            if rules.tail_size
            else "no tail"
        )
        problems.add_at(
            tail, f"the tail has {counted(len(tail.cards), 'card')}, but {rules} has {wanted}"
        )
    if cells and len(cells.cards) not in (0, rules.cells):
        problems.add_at(
            cells, f"found {counted(len(cells.cards), 'cell')}, but {rules} has {rules.cells}"
        )
    if rules.cells:
        return cells.cards if cells and cells.cards else bytes(rules.cells)
    return tail.cards.translate(TURN_DOWN) if tail else b""


def _check_tail_is_not_forgotten(engine: Engine, piles: Sequence[Pile], problems: Problems) -> None:
    size = engine.rules.tail_size
    absent = engine.card_count - sum(len(pile.cards) for pile in piles)
    if size % RUN_LENGTH and absent >= size and (absent - size) % RUN_LENGTH == 0:
        problems.add(f"if the tail is still to be dealt, give it too, as in 'Tail:{' ??' * size}'")


def _check_duplicates(engine: Engine, piles: Sequence[Pile], problems: Problems) -> None:
    counts = Counter(b"".join(pile.cards for pile in piles).translate(TURN_UP))
    for code in PACKED_DECK:
        copies = engine.copies if code in engine.faces else 0
        if counts[code] > copies:
            holders = [pile for pile in piles if code in pile.cards or code | DOWN in pile.cards]
            fault = (
                f"is there {counts[code]} times, not {copies}"
                if copies
                else f"is not a card of {engine.rules}"
            )
            problems.add_at(
                holders[-1], f"{CARD_OF[code]} {fault}: in {' and '.join(map(str, holders[:8]))}"
            )


def _checked_cleared(
    engine: Engine, piles: Sequence[Pile], cleared: Pile | None, problems: Problems
) -> bytes:
    """Return the cleared cards, inferring them if they are not given. Report missing cards."""
    given = b"".join(pile.cards for pile in piles)
    unseen = engine.missing_cards(given)
    unknown = given.count(HIDDEN)
    absent = len(unseen) - unknown
    if cleared and cleared.cards:
        if engine.runs_stay:
            problems.add_at(cleared, "no card is cleared when runs stay")
        elif _without_runs(engine, cleared.cards):
            problems.add_at(cleared, "the cleared cards do not make whole runs")
    elif cleared is None and not engine.runs_stay and absent > 0:
        beyond_runs = _without_runs(engine, unseen)
        if absent % RUN_LENGTH == 0 and len(unseen) - len(beyond_runs) >= absent:
            runs = _take_unambiguous_runs(engine, unseen, absent // RUN_LENGTH)
            if runs is None:
                problems.add("cannot tell which runs have left; list their cards under Cleared")
            return runs or b""
        if not unknown:
            unseen = beyond_runs

    names = " ".join(str(CARD_OF[code]) for code in unseen)
    if absent > 0 and not unknown:
        problems.add(f"missing: {names}")
    elif absent:
        problems.add(
            f"{counted(unknown, 'unknown card')} cannot stand for the "
            f"{len(unseen)} not shown ({names or 'none'})"
        )
    return cleared.cards if cleared else b""


def _by_lane(engine: Engine, cards: bytes) -> list[list[list[int]]]:
    """Group the cards by lane, and within each lane by rank."""
    slots = defaultdict(list)
    for code in cards:
        slots[engine.lanes[code]].append(code)
    return [[slots[lane << 4 | rank] for rank in range(1, KING + 1)] for lane in range(4)]


def _without_runs(engine: Engine, cards: bytes) -> bytes:
    """Return what remains when as many whole runs as possible are taken from the cards."""
    rest = []
    for lane in _by_lane(engine, cards):
        runs = min(map(len, lane))
        rest += [code for slot in lane for code in slot[runs:]]
    return bytes(sorted(rest))


def _take_unambiguous_runs(engine: Engine, cards: bytes, count: int) -> bytes | None:
    """Take ``count`` runs from the cards. Return None if there is more than one way to do so."""
    lanes = [lane for lane in _by_lane(engine, cards) if all(lane)]
    capacities = [min(map(len, lane)) for lane in lanes]
    if len(lanes) > 1 and sum(capacities) > count:
        return None
    taken = []
    for lane, capacity in zip(lanes, capacities, strict=True):
        runs = min(capacity, count)
        for slot in lane:
            if len(slot) > runs and len(set(slot)) > 1:
                return None
            taken += slot[:runs]
    return bytes(taken)


def position_from_cards(
    rules: Rules | str,
    columns: Iterable[Cards],
    face_down: Iterable[int] | None,
    tail: Cards,
    cells: Cards,
    cleared: Cards | None,
    *,
    unknown_cards: bool,
) -> Setup:
    """Validate lists of cards and return their position, or raise ``PositionError``.

    If ``unknown_cards`` is true, None in a column or in the tail stands for a hidden card.
    """
    engine = engine_for(as_rules(rules))
    problems = Problems()
    unknown = HIDDEN if unknown_cards else None
    piles = [
        _pack_pile(f"column {number}", cards, unknown, problems)
        for number, cards in enumerate(_bounded_list(columns), 1)
    ]
    if face_down is not None:
        counts = [whole_number(count, "each of face_down", 0) for count in _bounded_list(face_down)]
        if len(counts) != len(piles):
            problems.add(f"face_down lists {len(counts)} columns, but there are {len(piles)}")
        for pile, count in zip(piles, counts, strict=False):
            if count > len(pile.cards):
                problems.add(f"{pile.name} has too few cards to hide {quoted(count)}")
            pile.cards = pile.cards[:count].translate(TURN_DOWN) + pile.cards[count:]
    return checked_position(
        engine,
        piles,
        _pack_pile("the tail", tail, unknown, problems),
        _pack_pile("the cells", cells, EMPTY, problems),
        None if cleared is None else _pack_pile("the cleared cards", cleared, None, problems),
        problems,
    )


def _bounded_list(items: Iterable[_Item]) -> list[_Item]:
    return list(itertools.islice(items, _MAX_ITEMS))


def _pack_pile(name: str, cards: Cards, code_for_none: int | None, problems: Problems) -> Pile:
    codes = bytearray()
    for item in _bounded_list(cards.split() if isinstance(cards, str) else cards):
        card = find_card(item) if isinstance(item, str) else item
        if isinstance(card, Card):
            codes.append(CODE_OF[card])
        elif item is None and code_for_none is not None:
            codes.append(code_for_none)
        else:
            problems.add(f"{quoted(item)} in {name} is not a card")
    return Pile(name, bytes(codes))
