"""Searches in another thread, while the player goes on."""

import copy
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorpion import Game
from scorpion.session import Session, _session

from ..kit.games import played
from ..kit.store import line_of

#: For each method, the function that it searches with first.
SEARCHES = {
    "hint": "hint",
    "odds": "estimate_odds",
    "verdict": "solve",
    "review": "review",
    "solution": "last_winnable",
}


@pytest.mark.parametrize("method", SEARCHES)
def test_the_answer_and_the_aid_are_for_the_game_at_the_time_of_the_call(monkeypatch, method):
    ply = len(line_of(5)) - 8
    expected = getattr(Session(played(5, ply)), method)()
    has_begun, may_go_on = threading.Event(), threading.Event()
    search = getattr(_session, SEARCHES[method])

    def slow_search(*arguments, **options):
        has_begun.set()
        assert may_go_on.wait(60)
        return search(*arguments, **options)

    monkeypatch.setattr(_session, SEARCHES[method], slow_search)
    session = Session(played(5, ply))
    first = copy.copy(session)
    with ThreadPoolExecutor() as thread:
        answer = thread.submit(getattr(session, method))
        assert has_begun.wait(60)
        session.play(line_of(5)[ply])
        restored = pickle.loads(pickle.dumps(session))
        session.new_game(6)
        may_go_on.set()
    assert answer.result() == expected
    assert (first.unaided, first.hints, restored.unaided) == (False, method == "hint", False)
    assert (session.unaided, session.hints) == (True, 0)


def test_a_search_never_sees_a_game_in_the_middle_of_a_change(monkeypatch):
    def check(game, timeout):
        assert len(game.states) == len(game.moves) + 1 == game.ply + 1
        assert game.ply == 0 or game.start.apply(game.moves[0]) == game.state

    monkeypatch.setattr(_session, "review", check)
    session, usual = Session(Game(5)), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(2) as threads:
            searches = [threads.submit(session.review) for _ in range(5000)]
            while not searches[-1].done():
                for move in ("9h", "5h"):
                    session.play(move)
                    session.undo()
    finally:
        sys.setswitchinterval(usual)
    assert [search.exception() for search in searches] == [None] * 5000


def test_a_deep_copy_is_a_session_of_its_own():
    session = Session(5)
    other = copy.deepcopy(session)
    other.play("9h")
    assert (session.game.ply, other.game.ply) == (0, 1)
