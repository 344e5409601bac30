"""What each request does."""

from __future__ import annotations

import contextlib
import copy
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, cast

import attrs

from .._play._events import Event
from .._play._game import Game
from .._play._picker import Picker
from .._play._view import View
from .._text._codes import link_fragment, looks_like_code
from .._text._refusals import as_error
from .._values._checks import counted, quoted
from .._values._deal import Deal
from .._values._errors import (
    DealError,
    HistoryError,
    InvalidValueError,
    NotationError,
    NoWinnableDealError,
    RulesError,
    ScorpionError,
)
from .._values._language import language, tr
from .._values._move_errors import AmbiguousMoveError, IllegalMoveError
from .._values._moves import Move
from .._values._rules import Rules
from ..render import layout
from ._actions import Actions
from ._dealer import SwitchedOffError
from ._fields import Data, Fields
from ._notices import taken_back_words, verdict_words
from ._picking import after_click, held_data
from ._record import Sitting
from ._replies import (
    event_data,
    hint_data,
    illegal_move_data,
    move_data,
    odds_data,
    review_data,
    rules_data,
    solution_data,
    step_data,
    words,
)
from ._solution import solution_words
from ._state import state_data
from .protocol import DealChoice, Reply

Command = Callable[[Actions, Fields], Data | None]

FIELDS = (
    *("do", "version", "size", "language", "text", "from", "row", "to", "ply"),
    *("rules", "deal", "date", "safe", "code", "then", "held", "at", "one_tap"),
)
_LONGEST_VARIATION = 5000


class Refused(Exception):
    """An error that has its type, and any facts, ready for a reply."""

    def __init__(self, kind: str, message: str, **facts: object) -> None:
        self.error = {"type": kind, **facts, **words(message)}


class Answer(NamedTuple):
    """A reply but for its state, which a store adds only once the game is kept."""

    data: Data
    size: Data | None

    def with_state(self, session: Actions) -> Reply:
        state = state_data(session._sitting, session._house, self.size)
        return cast(Reply, self.data | {"state": state})


def language_asked(request: object) -> contextlib.AbstractContextManager[None]:
    """Switch to the request's language, or to English if there is no catalogue for it."""
    name = request.get("language") if isinstance(request, dict) else None
    if not isinstance(name, str):
        return contextlib.nullcontext()
    try:
        return language(name)
    except InvalidValueError:
        return language("en")


def answer(
    session: Actions, request: object, commands: Mapping[str, Command], fields: tuple[str, ...]
) -> Answer:
    size = None
    try:
        asked = Fields(request)
        if wanted := asked.size():
            layout(session.view, **wanted)
            size = wanted
        asked.check_names(fields)
        asked.optional("language", str)
        command, version = asked.required("do", str), asked.optional("version", int)
        if command not in commands:
            raise InvalidValueError(
                f"{quoted(command)} is not a command; use {', '.join(commands)}"
            )
        if version not in (None, session.version):
            raise stale()
        return Answer({"ok": True, **(commands[command](session, asked) or {})}, size)
    except REFUSALS as error:
        return Answer(refusal(error), size)


def stale() -> Refused:
    return Refused("stale", tr("the game changed before this request arrived"))


def refusal(error: Exception) -> Data:
    if isinstance(error, IllegalMoveError):
        error = Refused("illegal-move", str(error), **illegal_move_data(error))
    if not isinstance(error, Refused):
        kind = next(name for kind, name in _ERROR_TYPES.items() if isinstance(error, kind))
        # A host is told the budget that ran out, but a player can only try again.
        is_dealing = isinstance(error, NoWinnableDealError)
        error = Refused(
            kind,
            tr("no deal of that kind was found in time; try again") if is_dealing else str(error),
        )
    return {"ok": False, "error": error.error}


def _rules(session: Actions, asked: Fields) -> Data:
    def with_text(rules: Rules) -> Data:
        return rules_data(rules) | {"paragraphs": rules.describe().split("\n\n")}

    return {
        "rules": with_text(session.view.rules),
        "presets": [with_text(rules) for rules in session._house.rules_on_offer()],
    }


def _new(session: Actions, asked: Fields) -> None:
    deal = asked.deal()
    if isinstance(deal, str) and looks_like_code(deal):  # One field takes whatever is pasted.
        session.load(_game_in_code(session, deal))
    else:
        session.new_game(cast(DealChoice, deal), asked.optional("rules", str), date=asked.date())


def _load(session: Actions, asked: Fields) -> None:
    session.load(_gone_back(_game_in_code(session, asked.required("code", str)), asked))


def _look(session: Actions, asked: Fields) -> Data:
    house = session._house
    if asked.has("code"):
        seen = Sitting.of(
            _game_in_code(session, asked.required("code", str)), "loaded", house.options.clock, 0
        )
    else:
        seen = attrs.evolve(session._sitting, game=copy.copy(session.game))
    _gone_back(seen.game, asked)
    if variation := asked.parts("then", _LONGEST_VARIATION):
        session._peek()  # Its moves turn up cards that the player has not earned.
        for step in variation:
            if move := _move_meant(seen.game.state.view(), step):
                seen.game.play(move)
    return {"seen": state_data(seen, house, asked.size())}


def _game_in_code(session: Actions, code: str) -> Game:
    session._house.need_sharing()
    game = Game.from_code(code)
    session._house.check_rules(game.state.rules)
    return game


def _gone_back(game: Game, asked: Fields) -> Game:
    ply = asked.optional("ply", int)
    if ply is not None:
        if ply > game.ply:
            raise HistoryError(f"the game has only {counted(game.ply, 'move')}")
        game.go_to(ply)
    return game


def _move(session: Actions, asked: Fields) -> Data:
    move = _move_meant(session.view, asked)
    return _events(session.play(move) if move else ())


def _move_meant(view: View, asked: Fields) -> Move | None:
    """None if the cards are only put back."""
    try:
        return _typed_move(view, asked) if asked.has("text") else _aimed_move(view, asked)
    except AmbiguousMoveError as error:
        choices = [step_data(view, move) for move in error.candidates]
        raise Refused("ambiguous-move", str(error), choices=choices) from None


def _typed_move(view: View, asked: Fields) -> Move:
    if any(map(asked.has, ("from", "row", "to"))):
        raise InvalidValueError("give a move by 'text' or by 'from', not both")
    return view.parse_move(asked.required("text", str))


def _aimed_move(view: View, asked: Fields) -> Move | None:
    source, target = asked.place("from"), asked.place("to")
    if source is None:
        raise InvalidValueError("'from' is missing; give it, or the move as 'text'")
    picker = Picker(view, one_tap=target is None).click(source, asked.optional("row", int))
    if picker.selection:
        picker = picker.drop(target)
    if picker.refusal:
        raise as_error(picker.refusal)
    return picker.move


def _pick(session: Actions, asked: Fields) -> Data:
    picker = Picker(session.view)
    if asked.has("held"):
        held = asked.part("held")
        picker = picker.click(held.place("from"), held.optional("row", int))
    one_tap = bool(asked.optional("one_tap", bool))
    picker = after_click(picker, asked.place("at"), asked.optional("row", int), one_tap)
    if picker.refusal:
        raise as_error(picker.refusal)
    return {"held": held_data(picker), **_events(session.play(picker.move) if picker.move else ())}


def _odds(session: Actions, asked: Fields) -> Data:
    game = _gone_back(copy.copy(session.game), asked)
    return {"odds": odds_data(game.state.view(), session._odds_in(game))}


def _events(events: Iterable[Event]) -> Data:
    return {"events": [event_data(event) for event in events]}


def _hint(session: Actions, asked: Fields) -> Data:
    found = session.hint(safe=bool(asked.optional("safe", bool)))
    return {"hint": hint_data(session.view, found)}


def _finish(session: Actions, asked: Fields) -> Data:
    ply, moves = session.game.ply, session.finish()
    views = (state.view() for state in session.game.states[ply:])
    return {"played": [move_data(view, move) for view, move in zip(views, moves, strict=False)]}


def _verdict(session: Actions, asked: Fields) -> Data:
    verdict = session.verdict()
    return {"verdict": verdict.value, **words(verdict_words(verdict))}


def _take_back(session: Actions, asked: Fields) -> Data:
    point = session.take_back()
    message = taken_back_words(point, session.game, session._timeout)
    return {"found": point is not None, **words(message)}


def _solution(session: Actions, asked: Fields) -> Data:
    won = session.solution()
    message = solution_words(won, session.game, session._timeout)
    return {"solution": won and solution_data(won), **words(message)}


def _share(session: Actions, asked: Fields) -> Data:
    session._house.need_sharing(session._sitting)
    start, number = session.game.start, session.game.number
    fresh = Game(start if number is None else Deal.numbered(number, start.rules))
    deal_code, game_code = fresh.to_code(), session.game.to_code()
    return {
        "deal_code": deal_code,
        "game_code": game_code,
        "deal_link": link_fragment("deal", deal_code),
        "game_link": link_fragment("replay", game_code),
        "save": session.tagged_game().to_text(),
    }


COMMANDS: dict[str, Command] = {
    "state": lambda session, asked: None,
    "rules": _rules,
    "new": _new,
    "load": _load,
    "look": _look,
    "move": _move,
    "pick": _pick,
    "undo": lambda session, asked: session.undo(),
    "redo": lambda session, asked: _events(session.redo()),
    "restart": lambda session, asked: session.go_to(0),
    "go_to": lambda session, asked: session.go_to(asked.required("ply", int)),
    "pause": lambda session, asked: session.pause(),
    "hint": _hint,
    "odds": _odds,
    "finish": _finish,
    "verdict": _verdict,
    "take_back": _take_back,
    "solution": _solution,
    "review": lambda session, asked: {"review": review_data(session.game, session.review())},
    "share": _share,
}

# The first that fits.
_ERROR_TYPES: dict[type[ScorpionError], str] = {
    SwitchedOffError: "switched-off",
    HistoryError: "history",
    NoWinnableDealError: "no-winnable-deal",
    RulesError: "rules",
    DealError: "deal",
    NotationError: "notation",
    InvalidValueError: "bad-request",
}
REFUSALS: tuple[type[Exception], ...] = (Refused, *_ERROR_TYPES)
