import datetime
import itertools
import json
import random

import pytest

from scorpion import VARIANTS, Deal, Game, GameState, InvalidValueError, Move, View
from scorpion._cli._coaching import odds_lines
from scorpion._play._position_base import position_of
from scorpion._play._state import state_of
from scorpion._play._view import unseen_of
from scorpion.coach import _estimator, odds, odds_given_winnable
from scorpion.coach._odds import format_percent
from scorpion.coach._samples import sample_without_knots, start_for_guess
from scorpion.session._replies import odds_data
from scorpion.solver import solve
from scorpion.solver._budget import Budget
from scorpion.solver._guesses import random_guesses
from scorpion.solver._proofs._reachability import Reachability

from ..kit import brute_force
from ..kit.positions import case, deal, late_position, random_game, reshuffled, small_rules, table
from ..kit.requests import ask, five


def every_way(state):
    pairs = list(zip(state.columns, state.face_down, strict=True))
    for order in set(itertools.permutations(state.view().unseen)):
        hidden = list(order)
        columns = [[hidden.pop() for _ in range(n)] + list(column[n:]) for column, n in pairs]
        yield GameState(
            state.rules, columns, face_down=state.face_down, tail=hidden, cells=state.cells
        )


def test_with_few_cards_hidden_the_odds_are_exact_and_match_a_search_that_prunes_nothing():
    mixed = 0
    for seed in range(400):
        rng = random.Random(seed)
        state = late_position(small_rules(rng), rng, 9)
        if not 2 <= len(state.view().unseen) <= 3:
            continue
        ways, found = list(every_way(state)), odds(state.view(), max_positions=3000)
        try:
            shares = {
                move: sum(
                    brute_force.is_winnable(way.apply(move) if move else way, 300) for way in ways
                )
                / len(ways)
                for move in (None, *state.legal_moves()[:3])
            }
        except brute_force.TooBig:
            continue
        assert found.exact == (not found.undecided) == (found.interval[0] == found.interval[1])
        for move, share in shares.items():
            low, high = found.interval_by_move[move] if move else found.interval
            assert low - 1e-9 <= share <= high + 1e-9
            assert low < high or (found.by_move[move] if move else found.winnable) == pytest.approx(
                share
            )
        mixed += 0 < shares[None] < 1
    assert mixed > 8


def test_the_odds_repeat_and_ignore_the_hidden_cards():
    found = odds(deal(5).view(), samples=60)
    assert found == odds(reshuffled(deal(5), random.Random(1)).view(), samples=60)
    assert (found.samples, found.undecided, found.exact) == (60, 0, False)
    assert found.interval[0] < found.winnable < found.interval[1]
    assert max(found.by_move.values()) <= found.winnable


def test_a_knot_in_sight_and_a_won_game_are_certain():
    lost = odds(View.parse(case("visible-knot-deal-13")))
    assert (lost.winnable, lost.exact, set(lost.by_move.values())) == (0, True, {0})
    assert (
        str(odds(table().view()))
        == "exactly 100% of the arrangements of the hidden cards can be won"
    )


@pytest.mark.parametrize("name", VARIANTS)
def test_undecided_guesses_widen_the_interval_and_do_not_count_as_lost(name):
    view = deal(5, name).view()
    for budget in ({"max_positions": 3}, {"timeout": 0}):
        found = odds(view, **budget)
        assert tuple(found.by_move) == view.legal_moves()
        assert found.interval[1] > 0.5
        assert not found.exact


def test_an_invalid_number_of_samples_is_refused():
    with pytest.raises(InvalidValueError, match="samples"):
        odds(deal(5).view(), samples=0)


@pytest.mark.parametrize(
    ("number", "truth"), [(12673, 0.14), (11791, 0.13), (11744, 0.29), (12849, 0.22), (11984, 0.3)]
)
def test_views_with_guesses_that_are_hard_to_decide_get_a_figure_near_the_truth(number, truth):
    found = odds(deal(number).view())
    assert found.known
    assert found.winnable == pytest.approx(truth, abs=0.1)


def test_knot_screening_drops_only_lost_guesses_and_keeps_only_ones_that_fit_the_view():
    view = deal(5).view()
    masked, unseen = position_of(view), unseen_of(view)
    screened = sample_without_knots(masked, unseen, Budget(100))
    kept = list(screened.guesses)
    assert {guess.masked() for guess in kept} == {masked}
    assert not any(Reachability(*guess).is_lost() for guess in kept)
    plain = list(itertools.islice(random_guesses(masked, unseen, random.Random(1)), 2000))
    unknotted = sum(not Reachability(*guess).is_lost() for guess in plain) / len(plain)
    assert screened.unknotted_share == pytest.approx(unknotted, abs=0.04)


@pytest.mark.parametrize("budget", [{"max_positions": 3}, {"timeout": 0}, {"samples": 5}])
@pytest.mark.parametrize("name", ["scorpion", "wasp-ii"])
def test_too_few_decided_guesses_give_no_percentage(name, budget):
    view = deal(5, name).view()
    found = odds(view, **budget)
    assert not found.known
    assert not any(found.known_by_move.values())
    data = odds_data(view, found)
    assert "%" not in "".join([str(found), *odds_lines(view, found), json.dumps(data)])


def test_a_move_that_the_budget_does_not_reach_has_no_figure(monkeypatch):
    monkeypatch.setattr(_estimator, "_SHARE_FOR_POSITION", 1)
    monkeypatch.setattr(_estimator, "_SHARE_FOR_FIRST_PASS", 1)
    view = deal(5).view()
    found = odds(view, samples=2000, max_positions=3000)
    assert found.known
    assert not any(found.known_by_move.values())
    assert "%" not in "".join(list(odds_lines(view, found))[1:])


def test_a_share_is_never_rounded_to_a_certainty():
    assert [
        format_percent(share) for share in (0, 0.001, 0.5, 0.999, 1)
    ] == "0% 1% 50% 99% 100%".split()


def test_given_a_winnable_deal_only_the_ways_with_a_winnable_start_count():
    differs = 0
    for seed in range(250):
        rng = random.Random(seed)
        start = late_position(small_rules(rng), rng, 9)
        if not 2 <= len(start.view().unseen) <= 4:
            continue
        game = random_game(start, rng, 2)
        replays = [replayed(way, game) for way in every_way(start)]
        verdicts = [
            [solve(state, max_positions=2000).verdict for state in (each.start, each.state)]
            for each in replays
            if each
        ]
        counted = [now == "winnable" for then, now in verdicts if then == "winnable"]
        if counted and "unknown" not in itertools.chain(*verdicts):
            found = odds_given_winnable(game)
            assert (found.exact, found.known, found.given_winnable) == (True, True, True)
            assert found.winnable == pytest.approx(sum(counted) / len(counted))
            differs += len(counted) < len(verdicts) and 0 < found.winnable
    assert differs > 3


def replayed(start, game):
    """The game's moves from another start, if a player would have seen the same all along."""
    other = Game(start)
    for move, state in zip(game.moves, game.states[1:], strict=True):
        other.play(move)
        if other.state.view() != state.view():
            return None
    return other


@pytest.mark.parametrize("name", ["scorpion", "wasp-ii"])
def test_the_odds_given_a_winnable_deal_ignore_the_hidden_cards(name):
    game = random_game(Deal.numbered(5, name), random.Random(2), 4)
    guess = position_of(reshuffled(game.state, random.Random(1)))
    start = start_for_guess(guess, position_of(game.start))
    other = replayed(state_of(start), game)
    assert other.state != game.state
    assert odds_given_winnable(other, samples=20) == odds_given_winnable(game, samples=20)


def test_a_winnable_deal_starts_at_certainty_and_falls_by_a_gamble():
    game = Game(Deal.numbered(5))
    first = odds_given_winnable(game)
    assert (first.winnable, first.exact) == (1, True)
    game.play(Move.parse("tail"))
    after = odds_given_winnable(game)
    assert odds(game.state.view()).winnable + 0.1 < after.winnable < 0.8
    assert first.by_move[Move.parse("tail")] == pytest.approx(after.winnable, abs=0.3)


def test_a_session_assumes_a_winnable_deal_only_if_it_dealt_one():
    session = five()
    assert session.odds() == odds(session.view)
    session.new_game("daily", date=datetime.date(2027, 1, 1))
    assert session.odds() == odds_given_winnable(session.game)
    said = ask(session, {"do": "odds"})["odds"]
    assert (said["given_winnable"], said["known"], said["figure"]) == (True, True, "100%")


def test_a_session_reuses_the_verdicts_from_the_previous_move(monkeypatch):
    session, searched = five(), []
    session.new_game("daily", date=datetime.date(2027, 1, 1))
    session.odds()
    hidden = session.view.face_down
    quiet = [m for m in session.view.legal_moves() if m.target and m.row > hidden[m.source.index]]
    session.play(quiet[0])
    spend = Budget.spend
    monkeypatch.setattr(Budget, "spend", lambda self: searched.append(1) or spend(self))
    kept = session.odds()
    by_session = len(searched)
    assert kept.winnable == pytest.approx(odds_given_winnable(session.game).winnable, abs=0.1)
    assert by_session < 0.7 * (len(searched) - by_session)


def test_the_repr_gives_a_figure_only_if_there_is_one():
    found = odds(deal(5).view(), samples=20)
    assert f"winnable={found.winnable:.3f}, interval=" in repr(found)
    assert "0." not in repr(odds(deal(5).view(), timeout=0))
