"""Witnesses: winnable positions that a faulty proof would call lost, and checks that none does.

``tools/stress/mutants.py`` patches the proofs in place, so this file uses them through their
modules.
"""

import random
from unittest import mock

from scorpion import Game
from scorpion._play._position_base import position_of
from scorpion.solver._budget import Budget
from scorpion.solver._proofs import _parking, _reachability, _twins
from scorpion.solver._search import _exact

from .brute_force import replays_to_a_win
from .positions import FIXTURES

MAX_POSITIONS = 100_000


def read_witnesses():
    """Return each won game, by the name of a mutant that calls its start lost."""
    lines = (FIXTURES / "witnesses.txt").read_text(encoding="utf-8").splitlines()
    pairs = [line.split(" = ") for line in lines if not line.startswith("#")]
    return {name: Game.from_code(code) for name, code in pairs}


WITNESSES = read_witnesses()


def assert_no_proof_calls_it_lost(game):
    assert replays_to_a_win(game.start, game.moves)
    position = position_of(game.start)
    engine = position.engine
    assert not _reachability.Reachability(*position).is_lost()
    if engine.has_twins and not engine.can_park:
        assert not _twins.TwinReachability(*position).has_knot()
        assert not _twins.TwinReachability(*position).is_lost()
    if engine.can_park and not engine.has_twins:
        assert not _parking.Parking(position).is_lost(Budget(MAX_POSITIONS), random.Random(0))
    if engine.builds_are_final:
        assert_the_search_wins(position)
        assert_losing_builds_leave_it_winnable(position)


def assert_the_search_wins(position):
    """Check a new search, one that always tries pegs, and one that has seen similar positions."""
    engine, columns, spare = position
    assert wins(_exact.ExactSearch(engine), position)
    with mock.patch.object(_exact, "_PEG_THRESHOLD", -1):
        assert wins(_exact.ExactSearch(engine), position)
    reused = _exact.ExactSearch(engine)
    mirrored = position._replace(spare=spare[::-1]), position._replace(columns=columns[::-1])
    for other in (*mirrored, *map(position.after, position.legal_moves())):
        if other != position:
            wins(reused, other)
    assert wins(reused, position)


def assert_losing_builds_leave_it_winnable(position):
    """The search may happen to try a winning move first, so try every losing build here."""
    asleep = {}
    for card, move in _exact._options(*position).builds.items():
        search, after = _exact.ExactSearch(position.engine), position.after(move)
        if not wins(search, after):
            asleep[card] = 0
            if not position.tail:
                blame = search._lost[frozenset(after.columns)]
                assert blame >> card & 1, "a build that throws away a win is not blamed"
    assert _exact._blame_if_lost(*position, asleep) is None


def wins(search, position):
    return search.run(position.columns, position.spare, Budget(MAX_POSITIONS)) is not None
