"""The calls that a newcomer guesses either work, or fail with the call that does."""

import functools
import inspect
import itertools
import random

import pytest
from hypothesis import given, settings

from scorpion import (
    SCORPION,
    WASP,
    AmbiguousMoveError,
    Card,
    Deal,
    DealError,
    Game,
    GameState,
    IllegalMoveError,
    Move,
    NotationError,
    Picker,
    PositionError,
    Reason,
    Rules,
    RulesError,
    View,
    apply,
    legal_moves,
)
from scorpion.bots import features, hint, measure, sample
from scorpion.coach import difficulty, odds, odds_given_winnable, review, safe_hint
from scorpion.data import to_data
from scorpion.gym import observe
from scorpion.render import layout, svg, text, text_layout
from scorpion.session import Session
from scorpion.solver import (
    finishing_moves,
    is_dead_end,
    last_winnable,
    move_verdicts,
    solve,
    why_lost,
    winning_moves,
)

from ..kit.games import played
from ..kit.positions import any_states, deal, reshuffled, rngs, run, table

FIVE = Deal.numbered(5)
NINE_ON_TEN = Move.parse("6.1>1")

FAIR = {
    "legal_moves": legal_moves,
    "Picker": Picker,
    "to_data": to_data,
    "svg": svg,
    "text": text,
    "layout": functools.partial(layout, width=390, height=700),
    "text_layout": text_layout,
    "why_lost": why_lost,
    "is_dead_end": functools.partial(is_dead_end, max_positions=50),
    "finishing_moves": functools.partial(finishing_moves, max_positions=50),
    "features": features,
    "measure": measure,
    "sample": lambda position: sample(position, random.Random(1)),
    "hint": functools.partial(hint, max_positions=100),
    "odds": functools.partial(odds, samples=3, max_positions=100),
    "observe": lambda position: observe(position).tolist(),
}
SEE_HIDDEN_CARDS = {
    "apply": lambda position: apply(position, "9h"),
    "solve": solve,
    "move_verdicts": move_verdicts,
    "winning_moves": winning_moves,
    "last_winnable": last_winnable,
    "safe_hint": safe_hint,
    "review": review,
    "difficulty": difficulty,
    "odds_given_winnable": functools.partial(odds_given_winnable, samples=2),
    "svg": functools.partial(svg, reveal=True),
}


def test_a_game_is_dealt_from_a_number_and_rules():
    assert Game(5) == Game("5") == Game(FIVE) == Game(FIVE, "scorpion")
    assert Game(5, "wasp") == Game(5, rules=WASP) == Game(Deal.numbered(5, WASP))
    assert GameState.from_deal(5) == GameState.from_deal(FIVE) == Game(5).state
    assert GameState.from_deal(5, "wasp") == Game(5, "wasp").state


def test_a_game_without_a_deal_is_shuffled_and_can_be_dealt_again_by_its_number():
    first, second = Game(), Game(rules="wasp")
    assert (first.state.rules, second.state.rules) == (SCORPION, WASP)
    assert first.number != second.number
    assert Game(second.number, "wasp") == second


@pytest.mark.parametrize(
    ("make", "start"), [(Game, FIVE), (Game, deal(5)), (GameState.from_deal, FIVE)]
)
def test_rules_that_contradict_the_deal_are_refused(make, start):
    with pytest.raises(RulesError, match="dealt for scorpion, but rules says wasp"):
        make(start, "wasp")


@pytest.mark.parametrize("number", [0, True, "five"])
def test_a_game_needs_a_real_deal_number(number):
    with pytest.raises(DealError, match="deal number"):
        Game(number)


@pytest.mark.parametrize(
    "method", ["apply", "events", "describe", "is_legal", "is_idle", "why_illegal", "moved_cards"]
)
def test_a_position_takes_a_move_as_text(method):
    call = getattr(deal(5), method)
    assert call("9h") == call("6.1>1") == call(NINE_ON_TEN)
    with pytest.raises(NotationError, match="not a move"):
        call("nonsense")
    with pytest.raises(TypeError, match='a Move, or text such as "9h"'):
        call(9)


def test_a_game_and_a_session_keep_the_move_that_the_text_meant():
    game, session = Game(5), Session(FIVE)
    game.play("9h")
    assert session.play("9h") == deal(5).events(NINE_ON_TEN)
    assert game.moves == session.game.moves == (NINE_ON_TEN,)
    with pytest.raises(IllegalMoveError):
        game.play("2s")
    assert game.ply == 1


def test_text_for_an_illegal_move_gets_an_answer_from_the_questions_about_legality():
    view = deal(5).view()
    assert (view.is_legal("5h>2"), view.is_idle("5h>2")) == (False, False)
    assert view.why_illegal("5h>2") == view.why_illegal(Move.parse("1.4>2"))
    assert view.why_illegal("5h>2").hindrance == "needs-parent"
    assert view.why_illegal("3c").reason is Reason.NO_CARD


def test_ambiguous_text_is_neither_legal_nor_illegal():
    state = table("9S", "9S", "TS", f"{run('S', 13, 10)} {run('S', 8)}",
                  f"{run('S', 13, 11)} {run('S', 8)}", rules="one-suit")  # fmt: skip
    with pytest.raises(AmbiguousMoveError):
        state.is_legal("9s")


def test_a_game_answers_for_its_position():
    game = played(5, 10)
    assert game.legal_moves() == legal_moves(game) == game.state.legal_moves()
    assert game.view() == game.state.view()
    assert (game.status, game.score) == ("playing", game.state.score)
    assert (played(5).status, played(5).score) == ("won", 400)


def test_won_and_over_tell_the_three_statuses_apart():
    stuck = Game(table(f"{run('H', 13, 3)} AH 2H"))
    for game, answers in ((Game(5), (0, 0)), (stuck, (0, 1)), (played(5), (1, 1))):
        for position in (game, game.state, game.view()):
            assert (position.is_won, position.is_over) == answers


def test_moved_cards_are_the_card_and_all_on_it_but_never_a_hidden_card():
    for position in (deal(5), deal(5).view()):
        assert " ".join(map(str, position.moved_cards("jc"))) == "JC QD 6H"
        assert position.moved_cards("tail") == ()
        with pytest.raises(IllegalMoveError, match="face-down"):
            position.moved_cards(Move.parse("1.1>2"))
    head = deal(5, "scorpion-head")
    assert head.moved_cards("1>c1") == head.columns[0][-1:]


@pytest.mark.parametrize("name", FAIR)
def test_a_fair_function_takes_anything_that_has_a_position(name):
    for holder in (FIVE, deal(5), Game(5), Session(FIVE)):
        assert FAIR[name](holder) == FAIR[name](deal(5).view())
    with pytest.raises(TypeError, match=r"such as Game\(5\)"):
        FAIR[name](5)


@pytest.mark.parametrize("name", SEE_HIDDEN_CARDS)
def test_a_function_that_needs_the_hidden_cards_takes_anything_but_a_view(name):
    call, game = SEE_HIDDEN_CARDS[name], Game(5)
    assert call(FIVE) == call(deal(5)) == call(game) == call(Session(FIVE))
    assert game == Game(5)
    with pytest.raises((TypeError, ValueError), match="hidden"):
        call(game.view())


@settings(max_examples=25)
@given(any_states, rngs)
def test_fair_functions_give_one_answer_for_positions_that_differ_only_in_hidden_cards(state, rng):
    other = reshuffled(state, rng)
    for name, call in FAIR.items():
        assert call(state) == call(other) == call(Game(other)), name


def test_a_session_starts_from_a_deal_its_number_or_a_position():
    assert Session(FIVE).game == Session(5).game == Game(5)
    session = Session(deal(5))
    assert session.game == Game(deal(5))
    session.new_game(Deal.numbered(7, "wasp"))
    assert session.game == Game(7, "wasp")
    assert session.handle({"do": "state"})["state"]["kind"] == "numbered"
    session.load(FIVE)
    with pytest.raises(RulesError):
        session.new_game(FIVE, "wasp")
    assert session.game == Game(5)


@pytest.mark.parametrize(
    ("guess", "advice"),
    [
        ("Deal(42)", "Deal.numbered(42)"),
        ("Deal()", "Deal.shuffled()"),
        ("Deal(42, 'wasp')", "Deal.numbered(42)"),
        ("Card('KS')", 'Card.parse("KS")'),
        ("Card('K', 'S')", 'Card.parse("KS")'),
        ("GameState()", "GameState.from_deal(5)"),
        ("GameState(FIVE)", "GameState.from_deal(5)"),
        ("View(Game(5))", "game.view()"),
        ("Move('9h')", "Move.parse("),
        ("Move.parse('9h')", "state.parse_move('9h')"),
        ("Rules('wasp')", 'Rules.parse("wasp")'),
        ("Game('wasp')", 'Game(rules="wasp")'),
        ("Game('wasp')", "the deal comes before the rules"),
        ("Game(WASP)", 'Game(rules="wasp")'),
        ("Game(variant='wasp')", 'Game(rules="wasp")'),
        ("Game(Game(5))", "Game(game.state)"),
        ("Session(secret='x')", "Store(path, secret=...)"),
        ("Session(rules='wasp')", 'Session(Game(rules="wasp"))'),
    ],
)
def test_a_guess_that_cannot_work_shows_the_call_that_does(guess, advice):
    names = {kind.__name__: kind for kind in (Card, Deal, Game, GameState, Move, Rules, View)}
    with pytest.raises((TypeError, ValueError)) as caught:
        eval(guess, names | {"Session": Session, "FIVE": FIVE, "WASP": WASP})
    assert advice in str(caught.value)
    assert "__init__" not in str(caught.value)


def test_a_constructor_with_advice_keeps_its_true_signature():
    assert str(inspect.signature(Card)).startswith("(rank: ")


def test_a_printed_state_is_refused_in_one_sentence_that_names_the_right_calls():
    with pytest.raises(PositionError, match=r"View\.parse.*to_text\(\)") as caught:
        GameState.parse(str(deal(5)))
    assert len(caught.value.problems) == 1
    assert len(str(caught.value)) < 160


def test_a_fault_inside_a_constructor_is_not_hidden_by_its_advice():
    with pytest.raises(TypeError, match="not iterable"):
        GameState("wasp", 7)


def test_a_solution_is_true_if_winnable_false_if_unwinnable_and_otherwise_neither():
    assert (bool(solve(Game(5))), bool(solve(Game(1)))) == (True, False)
    with pytest.raises(ValueError, match="verdict"):
        bool(solve(Game(5), max_positions=1))


def test_a_hint_is_true_if_it_has_a_move():
    assert hint(Game(5))
    assert not hint(played(5))
    assert not safe_hint(Game(1))


def test_a_copy_of_a_game_is_equal_and_shares_nothing():
    game = played(5, 10)
    game.undo()
    game.tags["Event"] = "club"
    before, other = (game.to_text(), game.card_ids), game.copy()
    assert other == game
    other.restart()
    other.play("tail")
    other.tags.clear()
    assert other.card_ids.tail == ()
    assert (game.to_text(), game.card_ids) == before


def test_a_game_has_rules_and_knows_what_is_legal():
    assert Game(5, "wasp").rules == WASP
    assert [Game(5).is_legal(move) for move in ("tail", NINE_ON_TEN, "2s")] == [True, True, False]


@given(any_states, rngs)
def test_moves_sort_in_one_order_wherever_they_come_from(state, rng):
    moves = [*state.legal_moves()]
    shuffled = [Move.parse(str(move)) for move in rng.sample(moves, len(moves))]
    assert sorted(shuffled) == sorted(moves)
    assert all(a < b and b >= a for a, b in itertools.pairwise(sorted(moves)))
