"""A session's JSON: requests in, replies out."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import Any

from .._play import Event, Game, Picker, Status, View
from .._values import (
    VARIANTS,
    Column,
    Deal,
    DealError,
    HistoryError,
    NotationError,
    NoWinnableDealError,
    Rules,
    RulesError,
    ScorpionError,
    quoted,
)
from ..render import Layout, layout
from ..render._door import arrange
from ..solver._door import only_guess
from ._host import Host, SwitchedOffError
from ._notices import VERDICT_WORDS, notice_for, taken_back_words
from ._replies import (
    Data,
    card_data,
    event_data,
    hint_data,
    move_data,
    notice_data,
    odds_data,
    review_data,
    rules_data,
    table_data,
    words,
)
from ._requests import Request, RequestError

_QUICK_DEAD_END_POSITIONS = 200  # Few enough that every reply can afford them.
_SHRINK, _SMALLEST_CARD = 0.88, 46  # In big steps, so that the cards seldom change their size.


class Session(Host):
    """One game at a table: moves, undo, hints, the coach, a clock and counts.

    Call its methods, or give :meth:`handle` the JSON from a page. Like a ``Game``, it needs a lock
    to be shared between threads.

    >>> session = Session(Game(Deal.numbered(5)))
    >>> session.play(session.view.parse_move("5H"))[1].message
    '3♣ turns up in column 1'
    >>> session.handle({"do": "undo"})["state"]["ply"]
    0

    :param game: by default, a winnable deal of Scorpion.
    :param peeking: allow what looks at the hidden cards: reviews, verdicts, safe hints and being
        taken back.
    :param sharing: allow what gives the deal away: its number, share codes, and deals chosen by
        number or date.
    :param timeout: the most seconds that any one search may take.
    :param clock: gives the time in seconds.
    """

    def handle(self, request: object) -> dict[str, Any]:
        """Answer a request such as ``{"do": "undo"}``, as listed in :doc:`/frontends`.

        It never raises for a bad request: the reply's ``ok`` is false, its ``error`` says why, and
        the game is as it was.
        """
        size = None
        try:
            asked = Request(request)
            if wanted := asked.size():
                layout(self.view, **wanted)
                size = wanted
            reply = {"ok": True, **self._answer(asked)}
        except _Refused as refused:
            reply = {"ok": False, "error": refused.args[0]}
        except ScorpionError as error:
            kind = next(name for kind, name in _ERROR_TYPES.items() if isinstance(error, kind))
            reply = {"ok": False, "error": {"type": kind, **words(str(error))}}
        return reply | {"state": self._state(size)}

    def _answer(self, asked: Request) -> Data:
        asked.check_names()
        command, version = asked.required("do", str), asked.optional("version", int)
        if command not in _COMMANDS:
            raise RequestError(f"{quoted(command)} is not a command; use {', '.join(_COMMANDS)}")
        if version not in (None, self.version):
            raise _Refused({"type": "stale", **words("the game has changed since that was asked")})
        return _COMMANDS[command](self, asked) or {}

    def _state(self, size: dict[str, Any] | None) -> Data:
        game, view = self.game, self.view
        return {
            "version": self.version,
            "rules": rules_data(view.rules),
            "number": str(game.number) if self._sharing and game.number else None,
            "status": view.status.value,
            "score": view.score,
            "finished_runs": view.finished_runs,
            "ply": game.ply,
            "can_undo": game.can_undo,
            "can_redo": game.can_redo,
            "can_finish": view.status is Status.PLAYING and only_guess(view) is not None,
            "seconds": int(self.seconds),
            "undos": self.undos,
            "hints": self.hints,
            "notice": notice_data(notice_for(game, _QUICK_DEAD_END_POSITIONS, None)),
            "moves": [move_data(view, move) for move in view.legal_moves()],
            **table_data(game, _readable_layout(view, **size) if size else None),
        }

    def _on_new(self, asked: Request) -> None:
        self.new_game(asked.deal(), asked.optional("rules", str), date=asked.date())

    def _on_load(self, asked: Request) -> None:
        self._need_sharing()
        self.load(Game.from_code(asked.required("code", str)))

    def _on_move(self, asked: Request) -> Data:
        source, target = asked.place("from"), asked.place("to")
        if source is None:
            raise RequestError("'from' is missing")
        picker = Picker(self.view, one_tap=target is None).click(source, asked.optional("row", int))
        if picker.selection:
            picker = picker.drop(target)
        if refused := picker.refusal:
            facts = {"reason": refused.reason.value, "cards": list(map(card_data, refused.cards))}
            raise _Refused({"type": "illegal-move", **facts, **words(refused.message)})
        return _events(self.play(picker.move) if picker.move else ())

    def _on_finish(self, asked: Request) -> Data:
        ply, moves = self.game.ply, self.finish()
        views = (state.view() for state in self.game.states[ply:])
        return {"played": [move_data(view, move) for view, move in zip(views, moves, strict=False)]}

    def _on_verdict(self, asked: Request) -> Data:
        verdict = self.verdict()
        return {"verdict": verdict.value, **words(VERDICT_WORDS[verdict])}

    def _on_take_back(self, asked: Request) -> Data:
        point = self.take_back()
        return {
            "found": point is not None,
            **words(taken_back_words(point, self.game, self._timeout)),
        }

    def _on_share(self, asked: Request) -> Data:
        self._need_sharing()
        start, number = self.game.start, self.game.number
        fresh = Game(start if number is None else Deal.numbered(number, start.rules))
        return {"deal_code": fresh.to_code(), "game_code": self.game.to_code()}


class _Refused(Exception):
    """Carries an error that is data already."""


def _events(events: Iterable[Event]) -> Data:
    return {"events": [event_data(event) for event in events]}


def _readable_layout(view: View, width: float, height: float) -> Layout:
    """If a column would be squeezed past reading, the cards shrink; then the page must scroll."""
    table = layout(view, width=width, height=height)
    card_width = table.places[Column(0)].width
    while table.readable_height > height and card_width * _SHRINK >= _SMALLEST_CARD:
        card_width *= _SHRINK
        table = arrange(view, card_width, width, height)
    return arrange(view, card_width, width, max(height, math.ceil(table.readable_height)))


def _with_text(rules: Rules) -> Data:
    return rules_data(rules) | {"paragraphs": rules.describe().split("\n\n")}


_COMMANDS: dict[str, Callable[[Session, Request], Data | None]] = {
    "state": lambda session, asked: None,
    "rules": lambda session, asked: {
        "rules": _with_text(session.view.rules),
        "presets": [_with_text(rules) for rules in VARIANTS.values()],
    },
    "new": Session._on_new,
    "load": Session._on_load,
    "move": Session._on_move,
    "undo": lambda session, asked: session.undo(),
    "redo": lambda session, asked: _events(session.redo()),
    "restart": lambda session, asked: session.go_to(0),
    "go_to": lambda session, asked: session.go_to(asked.required("ply", int)),
    "pause": lambda session, asked: session.pause(),
    "hint": lambda session, asked: {
        "hint": hint_data(session.view, session.hint(safe=bool(asked.optional("safe", bool))))
    },
    "odds": lambda session, asked: {"odds": odds_data(session.view, session.odds())},
    "finish": Session._on_finish,
    "verdict": Session._on_verdict,
    "take_back": Session._on_take_back,
    "review": lambda session, asked: {"review": review_data(session.game, session.review())},
    "share": Session._on_share,
}

# The first that fits.
_ERROR_TYPES: dict[type[ScorpionError], str] = {
    SwitchedOffError: "switched-off",
    HistoryError: "history",
    NoWinnableDealError: "no-winnable-deal",
    RulesError: "rules",
    DealError: "deal",
    NotationError: "notation",
    ScorpionError: "bad-request",
}
