import functools
import itertools
import random
from collections import Counter, defaultdict

import pytest

from scorpion import Deal, Game, GameState, Move
from scorpion.session import Session, SwitchedOffError
from scorpion.solver import solve

from ..kit.positions import deal, late_position, reshuffled, run, small_rules, table
from ..kit.requests import ask, five

MOST_VIEWS = 60


class TooBig(Exception):
    pass


@functools.cache
def is_sure(states):
    """Whether one who cannot peek wins all of these, which look alike. It prunes nothing."""
    waiting, seen = [states], {states}
    for alike in waiting:
        if len(seen) > MOST_VIEWS:
            raise TooBig
        first = next(iter(alike))
        if len(alike) == 1:
            if solve(first).verdict == "winnable":
                return True
            continue
        for move in first.legal_moves():
            groups = defaultdict(set)
            for state in alike:
                groups[state.apply(move).view()].add(state.apply(move))
            parts = [frozenset(group) for group in groups.values()]
            if len(parts) > 1 and all(map(is_sure, parts)):
                return True
            if len(parts) == 1 and parts[0] not in seen:
                seen.add(parts[0])
                waiting.append(parts[0])
    return False


@pytest.mark.slow
def test_finish_wins_exactly_where_a_player_who_cannot_peek_is_sure_to():
    tally = Counter()
    for seed in range(300):
        rng = random.Random(seed)
        state = late_position(small_rules(rng), rng, 7)
        hidden = len(state.view().unseen)
        if not 2 <= hidden <= 4 or state.status != "playing":
            continue
        ways = frozenset(reshuffled(state, rng) for _ in range(8**hidden // 16 + 30))
        if any(solve(way, max_positions=2000).verdict == "unknown" for way in ways):
            continue
        try:
            sure = all(solve(way).verdict == "winnable" for way in ways) and is_sure(ways)
        except TooBig:
            continue
        for way in itertools.islice(ways, 2):
            session = Session(Game(way))
            offered = ask(session, {"do": "state"})["state"]["can_finish"]
            assert offered or not sure
            assert bool(session.finish()) == sure == (session.view.status == "won")
            tally["offered in vain"] += offered and not sure
        tally[hidden, sure] += 1
    assert all(tally[hidden, sure] for hidden in (2, 3, 4) for sure in (True, False)), tally
    assert tally["offered in vain"] < 0.15 * tally.total(), tally


def test_finish_is_not_offered_where_it_would_be_a_gamble():
    gamble = table(f"<AH> <2H> {run('H', 12, 3)}", "KH")
    assert {solve(reshuffled(gamble, random.Random(n))).verdict for n in range(9)} == {
        "winnable",
        "unwinnable",
    }
    assert not ask(Session(Game(gamble)), {"do": "state"})["state"]["can_finish"]


def test_an_ending_can_be_plain_with_two_cards_hidden():
    session = Session(Game(table(f"<AH> {run('H', 12, 8)}", f"<2H> {run('H', 7, 3)}", "KH")))
    assert len(session.finish()) == 4
    assert (session.view.status, session.unaided) == ("won", True)


def test_wasp_can_be_finished_before_its_tail_is_dealt():
    session = Session(Game(Deal.numbered(1, "wasp")))
    assert ask(session, {"do": "state"})["state"]["can_finish"]
    assert session.finish()
    assert (session.view.status, session.unaided) == ("won", False)


def test_a_solution_starts_where_the_game_could_last_be_won_and_changes_nothing():
    session = five()
    for move in (solve(deal(5)).moves[0], Move.parse("tail")):
        session.play(move)
    before = session.game.to_text(), session.version
    won = session.solution()
    assert (won.ply, won.state) == (1, session.game.states[1])
    while won.can_redo:
        won.redo()
    assert won.state.status == "won"
    assert (session.game.to_text(), session.version, session.unaided) == (*before, False)


def test_a_page_steps_through_a_solution_even_without_sharing():
    session = five(sharing=False)
    session.play(Move.parse("tail"))
    reply = ask(session, {"do": "solution"})
    assert reply["message"] == "Here is a way to win from the start."
    moves = [step["move"] for step in reply["solution"]["moves"]]
    for count, status in ((3, "playing"), (len(moves), "won")):
        seen = ask(session, {"do": "look", "ply": 0, "then": moves[:count]})["seen"]
        assert (seen["ply"], seen["status"]) == (count, status)
    assert session.game.moves == (Move.parse("tail"),)


def test_a_lost_deal_has_no_solution():
    reply = ask(Session(Game(GameState.from_deal(Deal.numbered(1)))), {"do": "solution"})
    assert (reply["solution"], reply["message"]) == (
        None,
        "This game was lost before the first move.",
    )


def test_a_solution_and_looking_ahead_are_peeks():
    ahead = {"do": "look", "then": [{"from": {"kind": "tail"}}]}
    with pytest.raises(SwitchedOffError):
        five(peeking=False).solution()
    assert ask(five(peeking=False), ahead)["error"]["type"] == "switched-off"
    assert not ask(five(), ahead)["state"]["unaided"]
