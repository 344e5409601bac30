"""The rules of a variant: their options, their text, and the presets."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import attrs

from ._cards import DECK, DECK_SIZE, RUN_LENGTH, Card, Suit
from ._checks import counted, quoted, require, whole_number, with_usage
from ._errors import RulesError
from ._presets import PRESETS
from ._rules_description import how_to_play, title_of
from ._text_enum import TextEnum

MAX_DECKS = 4
MAX_COLUMNS = 20
MAX_CELLS = 8

_MAX_TEXT_LENGTH = 1000
_BOOLEAN_WORDS = {"yes": True, "true": True, "no": False, "false": False}
# For each number of suits, the suits that replace clubs, diamonds, hearts and spades.
_SUITS_DEALT = {4: "CDHS", 2: "SHHS", 1: "SSSS"}


class Runs(TextEnum):
    """What becomes of a finished run."""

    #: The run leaves the table for good.
    CLEAR = "clear"
    #: The run stays, as ordinary cards, and counts only while it has a column to itself.
    STAY = "stay"


class TailTiming(TextEnum):
    """When the tail may be dealt."""

    #: Whenever the player likes.
    ANY_TIME = "any-time"
    #: Only when every other legal move is idle or takes a card off a face-up parent.
    WHEN_STUCK = "when-stuck"


class EmptyColumn(TextEnum):
    """What an empty column takes."""

    #: Only a king, with whatever lies on it.
    KING = "king"
    #: Any face-up card, with whatever lies on it, as in Wasp.
    ANY = "any"


class Build(TextEnum):
    """Which cards of the next higher rank a card may be placed on."""

    #: A card of the same suit.
    SUIT = "suit"
    #: A card of the other colour.
    ALTERNATE_COLOR = "alternate-color"


_Enum = TypeVar("_Enum", bound=TextEnum)


def _enum_member(kind: type[_Enum], option: str, value: object) -> _Enum:
    for member in kind:
        if isinstance(value, str) and value == member:
            return member
    raise RulesError(f"{option} must be {' or '.join(kind)}, not {quoted(value)}")


def _per_column(option: str, values: Iterable[int]) -> tuple[int, ...]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise RulesError(f"{option} must be a number for each column, not {quoted(values)}")
    counts = tuple(itertools.islice(values, MAX_COLUMNS + 1))
    if not 1 <= len(counts) <= MAX_COLUMNS:
        raise RulesError(f"{option} must list from 1 to {MAX_COLUMNS} columns")
    max_cards = MAX_DECKS * DECK_SIZE
    return tuple(whole_number(n, f"each of {option}", 0, max_cards, RulesError) for n in counts)


@with_usage(
    'to name a variant, call Rules.parse("wasp"); Rules() takes only its options, by keyword, '
    'as in Rules(runs="stay")'
)
@attrs.frozen(init=False, repr=False)
class Rules:
    """The options that define a variant of the game. The defaults are those of Scorpion.

    Rules are immutable and hashable. Two sets of rules are equal if all their options are equal.

    >>> rules = WASP.replace(runs="stay")
    >>> str(rules)
    'wasp runs=stay'
    >>> Rules.parse("wasp runs=stay") == rules
    True

    Each option is also an attribute. Any function that takes ``rules`` also accepts their text,
    such as ``"wasp"`` or ``"wasp runs=stay"``.

    :param runs: ``"clear"`` if a finished run leaves the table, or ``"stay"``.
    :param tail_timing: ``"any-time"``, or ``"when-stuck"`` if the tail must wait until the other
        moves have run out.
    :param empty_column: what an empty column takes: a ``"king"``, or ``"any"`` card.
    :param build: whether a card builds on the same ``"suit"`` or on an ``"alternate-color"``.
    :param decks: how many decks, from 1 to 4.
    :param sizes: how many cards are dealt to each column, for up to 20 columns.
    :param face_down: how many of each column's cards are dealt face down.
    :param cells: how many cells, up to 8. The cards left over go there, or else make the tail.
    :param refill_cells: whether an empty cell takes a card (a free cell) or stays empty (a
        reserve).
    :param suits: 4, 2 or 1. With 2, clubs become spades and diamonds become hearts; with 1, every
        card is a spade.
    :raises RulesError: if an option is invalid, or the options together cannot be played.
    """

    runs: Runs
    tail_timing: TailTiming
    empty_column: EmptyColumn
    build: Build
    decks: int
    sizes: tuple[int, ...]
    face_down: tuple[int, ...]
    cells: int
    refill_cells: bool
    suits: int

    def __init__(
        self,
        *,
        runs: Runs | Literal["clear", "stay"] = Runs.CLEAR,
        tail_timing: TailTiming | Literal["any-time", "when-stuck"] = TailTiming.ANY_TIME,
        empty_column: EmptyColumn | Literal["king", "any"] = EmptyColumn.KING,
        build: Build | Literal["suit", "alternate-color"] = Build.SUIT,
        decks: int = 1,
        sizes: Iterable[int] = (7, 7, 7, 7, 7, 7, 7),
        face_down: Iterable[int] = (3, 3, 3, 3, 0, 0, 0),
        cells: int = 0,
        refill_cells: bool = False,
        suits: int = 4,
    ) -> None:
        if refill_cells not in (True, False):
            raise RulesError(
                "refill_cells must be True or False (yes or no in rules text), "
                f"not {quoted(refill_cells)}"
            )
        self.__attrs_init__(
            _enum_member(Runs, "runs", runs),
            _enum_member(TailTiming, "tail_timing", tail_timing),
            _enum_member(EmptyColumn, "empty_column", empty_column),
            _enum_member(Build, "build", build),
            whole_number(decks, "decks", 1, MAX_DECKS, RulesError),
            _per_column("sizes", sizes),
            _per_column("face_down", face_down),
            whole_number(cells, "cells", 0, MAX_CELLS, RulesError),
            bool(refill_cells),
            whole_number(suits, "suits", 1, 4, RulesError),
        )
        self._check_playable()

    def _check_playable(self) -> None:
        if self.suits not in _SUITS_DEALT:
            raise RulesError(f"suits must be 4, 2 or 1, not {self.suits}")
        if self.suits == 1 and self.build is Build.ALTERNATE_COLOR:
            raise RulesError("with one suit, colours cannot alternate")
        columns = len(self.sizes)
        if len(self.face_down) != columns:
            raise RulesError(
                f"sizes lists {counted(columns, 'column')} but face_down lists "
                f"{len(self.face_down)}; give both a number for each column"
            )
        for number, (size, hidden) in enumerate(zip(self.sizes, self.face_down, strict=True), 1):
            if hidden > size:
                raise RulesError(f"column {number} cannot hide {hidden} of its {size} cards")
        cards = self.decks * DECK_SIZE
        left_over = cards - sum(self.sizes)
        if left_over < 0:
            raise RulesError(
                f"too many cards: the columns take {sum(self.sizes)}, and there are only "
                f"{cards} in {counted(self.decks, 'deck')}"
            )
        if 0 < self.cells < left_over:
            raise RulesError(
                f"the {left_over} cards left over do not fit in {counted(self.cells, 'cell')}, "
                "and no game has both cells and a tail"
            )
        if self.tail_size > columns:
            raise RulesError(
                f"a tail of {left_over} cards is longer than the table's "
                f"{counted(columns, 'column')}"
            )
        if self.runs is Runs.STAY and columns < self.total_runs:
            raise RulesError(
                f"{self.total_runs} runs that stay need a column each, and there are {columns}"
            )

    @classmethod
    def parse(cls, text: str) -> Rules:
        """Return the rules that the text describes, in the form that ``str(rules)`` writes.

        :param text: a preset's name, followed by any options that differ from the preset, such as
            ``"wasp runs=stay"``.
        :raises RulesError: if the text cannot be parsed, or the rules cannot be played.
        """
        return _from_options(_read_options(text))

    if TYPE_CHECKING:

        def replace(
            self,
            *,
            runs: Runs | Literal["clear", "stay"] = ...,
            tail_timing: TailTiming | Literal["any-time", "when-stuck"] = ...,
            empty_column: EmptyColumn | Literal["king", "any"] = ...,
            build: Build | Literal["suit", "alternate-color"] = ...,
            decks: int = ...,
            sizes: Iterable[int] = ...,
            face_down: Iterable[int] = ...,
            cells: int = ...,
            refill_cells: bool = ...,
            suits: int = ...,
        ) -> Rules: ...

    else:

        def replace(self, **options: Any) -> Rules:
            """Return a copy of these rules with some options changed.

            :param options: any of the constructor's keyword arguments.
            :raises RulesError: if an option is unknown, or the new rules cannot be played.
            """
            return _from_options({**self._options(), **options})

    @property
    def tail_size(self) -> int:
        """How many cards the tail holds before it is dealt."""
        return 0 if self.cells else self.decks * DECK_SIZE - sum(self.sizes)

    @property
    def total_runs(self) -> int:
        """How many finished runs win the game."""
        return self.decks * DECK_SIZE // RUN_LENGTH

    @property
    def title(self) -> str:
        """A heading for players, such as ``Farmer's Wife`` or ``Wasp (runs=stay)``."""
        return title_of(str(self))

    def describe(self) -> str:
        """Return instructions for players, as paragraphs separated by blank lines.

        >>> print(WASP.describe().splitlines()[-1])
        The tail holds 3 more cards. It is dealt once, ... You may deal it at any time.
        """
        return how_to_play(self._options(), self.tail_size, self.total_runs)

    def _options(self) -> dict[str, Any]:
        return attrs.asdict(self, recurse=False)

    def __str__(self) -> str:
        return _text_of(self)

    def __repr__(self) -> str:
        return f"Rules.parse({str(self)!r})"


_DEFAULTS = Rules()._options()


def _from_options(options: Mapping[str, Any]) -> Rules:
    for option in options:
        if option not in _DEFAULTS:
            raise RulesError(
                f"{quoted(option)} is not an option; choose from {', '.join(_DEFAULTS)}"
            )
    return Rules(**options)


def in_suits(cards: Iterable[Card], rules: Rules) -> tuple[Card, ...]:
    """Convert cards of an ordinary deck to the suits that the rules use."""
    if rules.suits == len(Suit):
        return tuple(cards)
    return tuple(map(_card_substitutes(rules.suits).__getitem__, cards))


@functools.cache
def _card_substitutes(suits: int) -> dict[Card, Card]:
    becomes = dict(zip(Suit, _SUITS_DEALT[suits], strict=True))
    return {card: Card(card.rank, Suit(becomes[card.suit])) for card in DECK}


def all_cards(rules: Rules) -> tuple[Card, ...]:
    return in_suits(DECK * rules.decks, rules)


def as_rules(rules: Rules | str) -> Rules:
    """Return the rules that a ``rules`` argument stands for, parsing them if they are text."""
    require(rules, (Rules, str), "Rules or a preset's name")
    return Rules.parse(rules) if isinstance(rules, str) else rules


def _read_options(text: str) -> dict[str, Any]:
    """Return the options that the text and its preset set. ``Rules`` checks their values."""
    require(text, str, "rules as text")
    if len(text) > _MAX_TEXT_LENGTH:
        raise RulesError(f"too long for rules: the limit is {_MAX_TEXT_LENGTH:,} characters")
    # Remove the spaces around = and commas, except a space that comes before the next option.
    words = re.sub(r"\s*([=,])\s*(?![a-z_-]+\s*=)", r"\1", text.lower()).split()
    words = [word.strip(",") for word in words]
    name = "-".join(word for word in words if "=" not in word)
    name = re.sub("['\u2019]", "", name).replace("_", "-")
    settings = [word.partition("=") for word in words if "=" in word]
    if name not in PRESETS and (name or not settings):
        raise RulesError(f"{quoted(name)} is not a preset; choose from {', '.join(PRESETS)}")
    options: dict[str, Any] = {}
    for key, _, value in settings:
        option = key.replace("-", "_")
        if option in options:
            raise RulesError(f"{quoted(option)} is set twice")
        options[option] = _read_value(option, value)
    return {**PRESETS[name or "scorpion"], **options}


def _read_value(option: str, text: str) -> object:
    if option in ("sizes", "face_down"):
        return [_read_value("", part) for part in text.split(",")]
    if text.isascii() and text.isdigit():
        return int(text)
    return _BOOLEAN_WORDS.get(text, text)


@functools.lru_cache(maxsize=64)
def _text_of(rules: Rules) -> str:
    """Every reply and every save names its rules, and finding the nearest preset is slow."""
    return _write_options(rules._options(), _DEFAULTS)


def _write_options(options: Mapping[str, object], defaults: Mapping[str, object]) -> str:
    """Return the name of the most similar preset, followed by the options that differ."""
    candidates = [
        [name]
        + [
            f"{option}={_write_value(value)}"
            for option, value in options.items()
            if value != preset.get(option, defaults[option])
        ]
        for name, preset in PRESETS.items()
    ]
    nearest = min(candidates, key=len)
    return " ".join(nearest)


def _write_value(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(str, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


VARIANTS: Mapping[str, Rules] = MappingProxyType(
    {name: Rules(**options) for name, options in PRESETS.items()}
)

SCORPION = VARIANTS["scorpion"]
TRADITIONAL = VARIANTS["traditional"]
WASP = VARIANTS["wasp"]
DOUBLE_SCORPION = VARIANTS["double-scorpion"]
THREE_BLIND_MICE = VARIANTS["three-blind-mice"]
SCORPION_II = VARIANTS["scorpion-ii"]
WASP_FACE_DOWN = VARIANTS["wasp-face-down"]
WASP_II = VARIANTS["wasp-ii"]
SCORPION_TAIL = VARIANTS["scorpion-tail"]
TRIPLE_SCORPION = VARIANTS["triple-scorpion"]
FARMERS_WIFE = VARIANTS["farmers-wife"]
HOW_THEY_RUN = VARIANTS["how-they-run"]
SCORPION_HEAD = VARIANTS["scorpion-head"]
ONE_SUIT = VARIANTS["one-suit"]
TWO_SUITS = VARIANTS["two-suits"]
