import pytest
from hypothesis import given

from scorpion import (
    Card,
    CardsMoved,
    CardTurnedUp,
    Column,
    GameWon,
    IllegalMoveError,
    Move,
    RunBroken,
    RunFinished,
    TailDealt,
)

from ..kit.positions import any_states, deal, run, table


class Screen:
    """What a front end holds: it knows no rule, and changes only as the events say."""

    def __init__(self, view):
        self.columns = [list(column) for column in view.columns]
        self.cells = [[card] if card else [] for card in view.cells]
        self.tail, self.cleared = len(view.tail), list(view.cleared)
        self.runs, self.won = view.finished_runs, view.status == "won"

    def pile(self, place):
        return (self.columns if isinstance(place, Column) else self.cells)[place.index]

    def shift(self, cards, source, source_row, target, target_row):
        assert source[source_row:] == list(cards)
        assert len(target) == target_row
        del source[source_row:]
        target += cards

    def forwards(self, event):
        match event:
            case CardsMoved(cards, source, source_row, target, target_row):
                self.shift(cards, self.pile(source), source_row, self.pile(target), target_row)
            case TailDealt(cards):
                for column, card in zip(self.columns, cards, strict=False):
                    column.append(card)
                self.tail = 0
            case CardTurnedUp(card, column, row):
                assert self.columns[column][row:] == [None]
                self.columns[column][row] = card
            case RunFinished(cards, column, row, cleared):
                self.runs += 1
                if cleared:
                    self.shift(cards, self.columns[column], row, self.cleared, len(self.cleared))
            case RunBroken():
                self.runs -= 1
            case GameWon():
                self.won = True

    def backwards(self, event):
        match event:
            case CardsMoved(cards, source, source_row, target, target_row):
                self.shift(cards, self.pile(target), target_row, self.pile(source), source_row)
            case TailDealt(cards):
                for column in self.columns[: len(cards)]:
                    column.pop()
                self.tail = len(cards)
            case CardTurnedUp(_, column, row):
                self.columns[column][row] = None
            case RunFinished(cards, column, row, cleared):
                self.runs -= 1
                if cleared:
                    self.shift(cards, self.cleared, -13, self.columns[column], row)
            case RunBroken():
                self.runs += 1
            case GameWon():
                self.won = False

    def shown(self):
        return vars(self) | {"cleared": sorted(self.cleared)}


@given(any_states)
def test_events_lead_from_the_old_view_to_the_new_and_back(state):
    moves = state.legal_moves()
    for move in moves[:: 1 + len(moves) // 20]:
        screen, events = Screen(state.view()), state.events(move)
        for event in events:
            screen.forwards(event)
        assert screen.shown() == Screen(state.apply(move).view()).shown()
        for event in reversed(events):
            screen.backwards(event)
        assert screen.shown() == Screen(state.view()).shown()


def kinds(state, text):
    return [type(event) for event in state.events(state.parse_move(text))]


def test_events_come_in_the_order_they_happen():
    state = table(f"<AS> {run('H', 13, 2)}", "AH", run("S", 13, 2))
    assert kinds(state, "AH") == [CardsMoved, RunFinished, CardTurnedUp]
    assert state.events(state.parse_move("AH"))[2] == CardTurnedUp(Card.parse("AS"), 0, 0)
    assert kinds(table(run("H", 13, 2), "AH"), "AH") == [CardsMoved, RunFinished, GameWon]


def test_a_run_that_stayed_is_broken_by_the_tail_and_not_by_a_slide():
    state = table(
        run("H"), "", "", run("S"), run("D"), run("C", 13, 4), tail="AC 2C 3C", rules="runs=stay"
    )
    assert kinds(state, "deal") == [TailDealt, RunBroken]
    assert kinds(state, "1.1>7") == [CardsMoved]


def test_an_illegal_move_has_no_events():
    with pytest.raises(IllegalMoveError):
        deal(1).events(Move.parse("1.1>2"))


def test_every_event_has_words_to_show_and_to_speak():
    state = table(f"<AS> {run('H', 13, 3)}", "2H AH", run("S", 13, 2))
    assert [event.message for event in state.events(state.parse_move("2H"))] == [
        "2♥, with 1 card on it, moves from column 2 to column 1",
        "the run of the K♥ is finished and cleared",
        "A♠ turns up in column 1",
    ]
    assert (
        deal(5).events(Move.parse("tail"))[0].spoken
        == "the tail deals ace of diamonds, seven of clubs, ten of spades"
    )
    assert "is broken" in RunBroken((Card.parse("KH"),), 0).message
    assert GameWon().spoken == "the game is won"
