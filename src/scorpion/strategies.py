"""Hypothesis strategies, for testing your own front end or bot. Needs the ``strategies`` extra."""

from __future__ import annotations

import random

from ._play._game import Game
from ._play._state import GameState
from ._values._cards import DECK, DECK_SIZE, RUN_LENGTH, Card
from ._values._checks import whole_number
from ._values._deal import LAST_NUMBER, Deal
from ._values._errors import MissingExtraError
from ._values._rules import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_DECKS,
    VARIANTS,
    Build,
    EmptyColumn,
    Rules,
    Runs,
    TailTiming,
)

try:
    from hypothesis import note as _note
    from hypothesis import strategies as st
except ImportError as error:
    raise MissingExtraError("scorpion.strategies", extra="strategies") from error

__all__ = ["cards", "deals", "games", "rules", "states"]


def cards() -> st.SearchStrategy[Card]:
    """Return a strategy that generates any of the 52 cards.

    >>> from hypothesis import given
    >>> from scorpion import strategies
    >>> @given(strategies.cards())
    ... def test_reads_back(card):
    ...     assert Card.parse(card.symbol) == card
    >>> test_reads_back()
    """
    return st.sampled_from(DECK)


def rules() -> st.SearchStrategy[Rules]:
    """Return a strategy that generates the presets, and playable combinations of all options.

    >>> from hypothesis import given
    >>> from scorpion import strategies
    >>> @given(strategies.rules())
    ... def test_reads_back(rules):
    ...     assert Rules.parse(str(rules)) == rules
    >>> test_reads_back()
    """
    return st.sampled_from(list(VARIANTS.values())) | _custom_rules()


def deals(rules: Rules | str | st.SearchStrategy[Rules] | None = None) -> st.SearchStrategy[Deal]:
    """Return a strategy that generates numbered deals.

    >>> from hypothesis import given
    >>> from scorpion import strategies
    >>> @given(strategies.deals("wasp"))
    ... def test_has_one_deck(deal):
    ...     assert len(deal.cards) == 52
    >>> test_has_one_deck()

    :param rules: the rules, their text, or a strategy for them. The default is :func:`rules`.
    """
    numbers = st.integers(1, 40_000) | st.integers(1, LAST_NUMBER)
    return st.builds(Deal.numbered, numbers, _rules_from(rules))


def games(
    rules: Rules | str | st.SearchStrategy[Rules] | None = None, *, max_moves: int = 60
) -> st.SearchStrategy[Game]:
    """Return a strategy that generates games in which some random moves have been played.

    >>> from hypothesis import given
    >>> from scorpion import strategies
    >>> @given(strategies.games("scorpion", max_moves=5))
    ... def test_reads_back(game):
    ...     assert Game.parse(game.to_text()) == game
    >>> test_reads_back()

    :param rules: the rules, their text, or a strategy for them. The default is :func:`rules`.
    :param max_moves: the largest number of moves to play.
    :raises InvalidValueError: if ``max_moves`` is not a whole number of at least 0.
    """
    return _games(deals(rules), whole_number(max_moves, "max_moves", 0))


def states(
    rules: Rules | str | st.SearchStrategy[Rules] | None = None, *, max_moves: int = 60
) -> st.SearchStrategy[GameState]:
    """Return a strategy that generates positions reached from a deal by random moves.

    >>> from hypothesis import given
    >>> from scorpion import strategies
    >>> @given(strategies.states("scorpion", max_moves=5))
    ... def test_hides_the_tail(state):
    ...     assert not any(state.view().tail)
    >>> test_hides_the_tail()

    :param rules: the rules, their text, or a strategy for them. The default is :func:`rules`.
    :param max_moves: the largest number of moves to play.
    :raises InvalidValueError: if ``max_moves`` is not a whole number of at least 0.
    """
    return _states(deals(rules), whole_number(max_moves, "max_moves", 0))


def _rules_from(
    given: Rules | str | st.SearchStrategy[Rules] | None,
) -> st.SearchStrategy[Rules | str]:
    if given is None:
        return rules()
    return st.just(given) if isinstance(given, Rules | str) else given


# Hypothesis would print a value from builds() or map() as the call that made it. Values from
# a composite strategy print as their repr. The repr masks the hidden cards, so a note adds the
# full text.


@st.composite
def _games(draw: st.DrawFn, deals: st.SearchStrategy[Deal], max_moves: int) -> Game:
    game = _random_game(draw, deals, max_moves)
    _note(f"Game.parse({game.to_text()!r})")
    return game


@st.composite
def _states(draw: st.DrawFn, deals: st.SearchStrategy[Deal], max_moves: int) -> GameState:
    state = _random_game(draw, deals, max_moves).state
    _note(f"GameState.parse({state.to_text()!r})")
    return state


def _random_game(draw: st.DrawFn, deals: st.SearchStrategy[Deal], max_moves: int) -> Game:
    game = Game(draw(deals))
    length = draw(st.integers(0, max_moves))
    rng = random.Random(draw(st.integers(0, 2**32)))
    while game.ply < length and (moves := game.state.legal_moves()):
        game.play(rng.choice(moves))
    return game


@st.composite
def _custom_rules(draw: st.DrawFn) -> Rules:
    decks = draw(st.just(1) | st.integers(1, MAX_DECKS))
    runs = draw(st.sampled_from(Runs))
    min_columns = decks * DECK_SIZE // RUN_LENGTH if runs is Runs.STAY else 1
    columns = draw(st.integers(min_columns, MAX_COLUMNS))
    cells = draw(st.just(0) | st.integers(0, MAX_CELLS))
    dealt = decks * DECK_SIZE - draw(st.integers(0, cells or columns))
    sizes = [dealt // columns + (index < dealt % columns) for index in range(columns)]
    shifted = draw(st.integers(0, sizes[-1]))
    sizes[-1] -= shifted
    sizes[0] += shifted
    suits = draw(st.just(4) | st.sampled_from([4, 2, 1]))
    return Rules(
        suits=suits,
        runs=runs,
        tail_timing=draw(st.sampled_from(TailTiming)),
        empty_column=draw(st.sampled_from(EmptyColumn)),
        build=Build.SUIT if suits == 1 else draw(st.sampled_from(Build)),
        decks=decks,
        sizes=sizes,
        face_down=[draw(st.integers(0, min(size, 6))) for size in sizes],
        cells=cells,
        refill_cells=draw(st.booleans()),
    )
