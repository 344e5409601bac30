"""Assertions about what is true of every position, for the property tests and the stress runs."""

from collections import Counter

from scorpion import Game

from .positions import DECK, in_suits


def assert_every_card_is_present(state):
    cards = [card for column in state.columns for card in column]
    cards += [*state.tail, *filter(None, state.cells), *state.cleared]
    assert Counter(cards) == Counter(in_suits(DECK * state.rules.decks, state.rules))


def assert_face_down_cards_lie_under_face_up_ones(state):
    seen_columns = state.view().columns
    for column, seen, hidden in zip(state.columns, seen_columns, state.face_down, strict=True):
        assert seen == (None,) * hidden + column[hidden:]
        assert not column or hidden < len(column)


def faces_by_id(ids, state):
    id_piles = (*ids.columns, ids.tail, ids.cells)
    card_piles = (*state.columns, state.tail, state.cells)
    return {
        number: card
        for numbers, cards in zip(id_piles, card_piles, strict=True)
        for number, card in zip(numbers, cards, strict=True)
        if (number, card) != (None, None)
    }


def assert_each_id_keeps_its_face(game):
    at_start = faces_by_id(Game(game.start).card_ids, game.start)
    now = faces_by_id(game.card_ids, game.state)
    cleared_ids = [number for run in game.card_ids.cleared for number in run]
    cleared_cards = [card for run in game.card_ids.cleared_cards for card in run]
    assert now.items() <= at_start.items()
    assert [at_start[number] for number in cleared_ids] == cleared_cards
    assert sorted([*now, *cleared_ids]) == list(range(len(at_start)))
