"""A session as JSON: requests in, replies out, and the whole of it to be stored."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any

from .._values._checks import with_usage
from ..render import svg
from ._actions import Actions
from ._dealer import House, Options
from ._record import Sitting
from ._requests import COMMANDS, FIELDS, answer, language_asked
from .protocol import Reply


@with_usage(
    "call Session(), Session(deal) or Session(game), with the options peeking, sharing, timeout "
    'and clock; for other rules, call Session(Game(rules="wasp")), and for a secret or a '
    "database, scorpion.store.Store(path, secret=...)"
)
class Session(Actions):
    """One game at a table: moves, undo, hints, the coach, a clock and counts.

    Call its methods, or give :meth:`handle` the JSON from a page. Like a ``Game``, it needs a lock
    to be shared between threads.

    >>> session = Session(Game(5))
    >>> session.play("5H")[1].message
    '3♣ turns up in column 1'
    >>> session.handle({"do": "undo"})["state"]["ply"]
    0

    :param game: a game, a deal, its number or a position; by default, a winnable deal of
        Scorpion.
    :param peeking: allow what looks at the hidden cards: reviews, verdicts, safe hints and being
        taken back.
    :param sharing: allow what gives the deal away: its number, share codes, saves, and deals
        chosen by number or date.
    :param timeout: the most seconds that any one search may take.
    :param clock: gives the time in seconds. One of your own also stands for the wall time.
    """

    def handle(self, request: object) -> Reply:
        """Answer a request such as ``{"do": "undo"}``, as listed in :doc:`/frontends`.

        It never raises for a bad request: the reply's ``ok`` is false, its ``error`` says why, and
        the game is as it was.
        """
        with language_asked(request):
            return answer(self, request, COMMANDS, FIELDS).with_state(self)

    def to_data(self) -> dict[str, Any]:
        """All of the session but its options, as JSON data. It holds the hidden cards.

        >>> session = Session(Game(Deal.numbered(5)))
        >>> _ = session.hint()
        >>> Session.from_data(session.to_data()).unaided
        False
        """
        return self._sitting.to_data()

    @classmethod
    def from_data(
        cls,
        data: object,
        *,
        peeking: bool = True,
        sharing: bool = True,
        timeout: float | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> Session:
        """The session that :meth:`to_data` wrote, in this process or any other.

        If its clock was running, it has run on by wall time, for at most five minutes.

        :raises NotationError: if the data is damaged or from a newer version.
        """
        sitting = Sitting.from_data(data, clock)
        session = cls(sitting.game)
        house = House(Options(peeking, sharing, timeout, clock), sitting.version)
        session._house, session._sitting = house, sitting
        return session

    def _repr_svg_(self) -> str:
        return svg(self.view)


def session_at(house: House, sitting: Sitting) -> Session:
    session = object.__new__(Session)
    session._house, session._sitting = house, sitting
    return session
