"""Reading a request, and running its command on a session."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TYPE_CHECKING, cast, get_args, get_type_hints

import attrs

from .._play._events import Event
from .._play._game import Game
from .._play._picker import Picker
from .._play._view import View
from .._text._codes import link_fragment, looks_like_code, read_code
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
from .._values._rules import VARIANTS, Rules
from . import protocol
from ._fields import Data, Fields
from ._limits import SwitchedOffError
from ._notices import solution_words, taken_back_words, verdict_words
from ._picking import after_click, held_data
from ._record import GameRecord, WouldAidError, stays_unaided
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
from ._reply_state import state_data
from .protocol import DealChoice, Reply

if TYPE_CHECKING:
    from ._session import Session

#: A command returns what its reply adds to ``ok`` and ``state``, if anything.
Command = Callable[["Session", Fields], Data | None]

#: The fields that each command takes, whether it is a session's or a store's.
FIELD_NAMES = {
    command: tuple(kind.__annotations__)
    for kind in get_args(protocol.Request)
    for command in get_args(get_type_hints(kind)["do"])
}
_MAX_MOVES_TO_LOOK_AHEAD = 5000
# A client may send these about a game that it is not playing, so they start no clock.
_NOT_PLAYING = ("look", "review", "odds", "share", "pause")

# An error gets the type of the first class that it is an instance of.
_ERROR_TYPES: dict[type[ScorpionError], str] = {
    SwitchedOffError: "switched-off",
    WouldAidError: "would-aid",
    HistoryError: "history",
    NoWinnableDealError: "no-winnable-deal",
    RulesError: "rules",
    DealError: "deal",
    NotationError: "notation",
    InvalidValueError: "bad-request",
}


class RequestError(Exception):
    """Refuses a request, with the type and the facts that the reply's ``error`` will have."""

    def __init__(self, kind: str, message: str, **facts: object) -> None:
        self.error = {"type": kind, **facts, **words(message)}


#: The errors that become a refusal in the reply. Any other error is a fault, and is raised.
REFUSALS: tuple[type[Exception], ...] = (RequestError, *_ERROR_TYPES)


def in_requested_language(request: object) -> contextlib.AbstractContextManager[None]:
    """Switch to the request's language, or to English if there is no catalogue for it."""
    name = request.get("language") if isinstance(request, dict) else None
    if not isinstance(name, str):
        return contextlib.nullcontext()
    try:
        return language(name)
    except InvalidValueError:
        return language("en")


def read_request(request: object, commands: Collection[str]) -> Fields:
    """Return a request's fields, if it names one of the commands and has only that one's fields."""
    fields = Fields(request)
    fields.size()
    fields.optional("language", str)
    command = fields.required("do", str)
    if command not in commands:
        raise InvalidValueError(f"{quoted(command)} is not a command; use {', '.join(commands)}")
    fields.check_names(FIELD_NAMES[command], of=command)
    return fields


def run_command(session: Session, fields: Fields, commands: Mapping[str, Command]) -> Data:
    """Return the reply without its state, or raise one of the ``REFUSALS``."""
    command, version = fields.required("do", str), fields.optional("version", int)
    is_reported = session._record.timer.is_reported = fields.has("played_seconds")
    if is_reported:
        session._record.timer.report(fields.seconds("played_seconds"))
    if version not in (None, session.version):
        raise stale_request()
    token = stays_unaided.set(bool(fields.optional("stay_unaided", bool)))
    try:
        data = commands[command](session, fields) or {}
    finally:
        stays_unaided.reset(token)
    if is_reported:
        session._record.timer.is_reported = True  # The command may have switched games.
        if command not in _NOT_PLAYING:
            session._record.record_presence()
    return {"ok": True, **data}


def build_reply(session: Session, request: object, data: Data) -> Reply:
    size = None
    with contextlib.suppress(InvalidValueError):  # The refusal of a bad size has a state too.
        size = Fields(request).size()
    return cast(Reply, data | {"state": state_data(session._record, session._limits, size)})


def stale_request() -> RequestError:
    return RequestError("stale", tr("the game has changed in the meantime"))


def refusal_data(error: Exception) -> Data:
    if isinstance(error, IllegalMoveError):
        error = RequestError("illegal-move", str(error), **illegal_move_data(error))
    if not isinstance(error, RequestError):
        kind = next(name for kind, name in _ERROR_TYPES.items() if isinstance(error, kind))
        message = str(error)
        # That error names the budget that ran out, but a player can only try again.
        if isinstance(error, NoWinnableDealError):
            message = tr("no deal of that kind was found in time; try again")
        error = RequestError(kind, message)
    return {"ok": False, "error": error.error}


def _rules(session: Session, fields: Fields) -> Data:
    def with_text(rules: Rules) -> Data:
        return rules_data(rules) | {"paragraphs": rules.describe().split("\n\n")}

    return {
        "rules": with_text(session.view.rules),
        "presets": [with_text(rules) for rules in session._limits.rules or VARIANTS.values()],
    }


def _new(session: Session, fields: Fields) -> None:
    deal = fields.number_or_text("deal")
    if deal is None:
        deal = "daily" if fields.has("date") else "winnable"
    if isinstance(deal, str) and looks_like_code(deal):  # A player may paste a link here.
        _open_code(session, deal, fields)
    else:
        session.new_game(cast(DealChoice, deal), fields.optional("rules", str), date=fields.date())


def _load(session: Session, fields: Fields) -> None:
    _open_code(session, fields.required("code", str), fields)


def _open_code(session: Session, code: str, fields: Fields) -> None:
    game = _go_to_requested_ply(_game_in_code(session, code), fields)
    if not (fields.optional("resume", bool) and resume_own(session, game)):
        session.load(game)


def resume_own(session: Session, game: Game) -> bool:
    """Go back to the player's own game, if a link to this game leads to one."""
    own = session._dealer.find_own(game)
    if own is not None:
        session._switch_to(own)
    return own is not None


def _look(session: Session, fields: Fields) -> Data:
    limits, record = session._limits, session._record
    if fields.has("code"):
        game = _game_in_code(session, fields.required("code", str))
        seen = GameRecord.start(game, "loaded", record.timer.clock)
    else:
        seen = attrs.evolve(
            record, game=record.game.copy() if fields.has("then") else record.replay()
        )
    # Comparing the hidden cards too would tell the player whether a code has guessed them.
    is_same_deal = (
        not record.listing.is_secret and seen.game.start.view() == record.game.start.view()
    )
    _go_to_requested_ply(seen.game, fields)
    # These moves turn up cards that the player has not reached, so each one is a peek.
    for step in fields.parts("then", _MAX_MOVES_TO_LOOK_AHEAD):
        limits.require_peeking(seen)
        step.check_names(tuple(protocol.AskedMove.__annotations__), of="a move")
        if move := _requested_move(seen.game.view(), step):
            seen.game.play(move)
            if is_same_deal:
                record.record_aid()
    return {"seen": state_data(seen, limits, fields.size())}


def _game_in_code(session: Session, code: str) -> Game:
    limits = session._limits
    limits.require_sharing()
    limits.check_length(len(read_code(code).choices))  # The replay would be slow.
    game = Game.from_code(code)
    limits.check_rules(game.state.rules)
    return game


def _go_to_requested_ply(game: Game, fields: Fields) -> Game:
    ply = fields.optional("ply", int)
    if ply is not None:
        if ply > game.ply:
            raise HistoryError(f"the game has only {counted(game.ply, 'move')}")
        game.go_to(ply)
    return game


def _move(session: Session, fields: Fields) -> Data:
    move = _requested_move(session.view, fields)
    return _events(session.play(move) if move else ())


def _requested_move(view: View, fields: Fields) -> Move | None:
    """Return the move that the fields describe, or None if the cards are only put back."""
    try:
        return _typed_move(view, fields) if fields.has("text") else _aimed_move(view, fields)
    except AmbiguousMoveError as error:
        choices = [step_data(view, move) for move in error.candidates]
        raise RequestError("ambiguous-move", str(error), choices=choices) from None


def _typed_move(view: View, fields: Fields) -> Move:
    if any(map(fields.has, ("from", "row", "to"))):
        raise InvalidValueError("give a move by 'text' or by 'from', 'row' and 'to', not both")
    return view.parse_move(fields.required("text", str))


def _aimed_move(view: View, fields: Fields) -> Move | None:
    source, target = fields.place("from"), fields.place("to")
    if source is None:
        raise InvalidValueError("'from' is missing; give it, or the move as 'text'")
    picker = Picker(view, one_tap=target is None).click(source, fields.optional("row", int))
    if picker.selection:
        picker = picker.drop(target)
    if picker.refusal:
        raise as_error(picker.refusal)
    return picker.move


def _pick(session: Session, fields: Fields) -> Data:
    picker = Picker(session.view)
    if fields.has("held"):
        held = fields.part("held")
        held.check_names(tuple(protocol.Held.__annotations__), of="'held'")
        picker = picker.click(held.place("from"), held.optional("row", int))
    one_tap = bool(fields.optional("one_tap", bool))
    picker = after_click(picker, fields.place("at"), fields.optional("row", int), one_tap)
    if picker.refusal:
        raise as_error(picker.refusal)
    return {"held": held_data(picker), **_events(session.play(picker.move) if picker.move else ())}


def _odds(session: Session, fields: Fields) -> Data:
    game = (
        _go_to_requested_ply(session._record.replay(), fields)
        if fields.has("ply")
        else session.game
    )
    return {"odds": odds_data(game.state.view(), session._odds_at(game))}


def _events(events: Iterable[Event]) -> Data:
    return {"events": [event_data(event) for event in events]}


def _undo(session: Session, fields: Fields) -> Data:
    moves = session.game.moves
    session.undo()
    return words(tr("taken back: {move}", move=session.view.describe(moves[-1])))


def _hint(session: Session, fields: Fields) -> Data:
    found = session.hint(safe=bool(fields.optional("safe", bool)))
    return {"hint": hint_data(session.view, found)}


def _finish(session: Session, fields: Fields) -> Data:
    ply, moves = session.game.ply, session.finish()
    views = (state.view() for state in session.game.states[ply:])
    return {"played": [move_data(view, move) for view, move in zip(views, moves, strict=False)]}


def _verdict(session: Session, fields: Fields) -> Data:
    verdict = session.verdict()
    return {"verdict": verdict.value, **words(verdict_words(verdict))}


def _take_back(session: Session, fields: Fields) -> Data:
    point = session.take_back()
    message = taken_back_words(point, session.game, session._limits.seconds_left)
    return {"found": point is not None, **words(message)}


def _solution(session: Session, fields: Fields) -> Data:
    won = session.solution()
    message = solution_words(won, session.game, session._limits.seconds_left)
    return {"solution": won and solution_data(won), **words(message)}


def _share(session: Session, fields: Fields) -> Data:
    session._limits.require_sharing(session._record)
    start, number = session.game.start, session.game.number
    fresh = Game(start if number is None else Deal.numbered(number, start.rules))
    deal_code, game_code = fresh.to_code(), session._record.replay().to_code()
    return {
        "deal_code": deal_code,
        "game_code": game_code,
        "deal_link": link_fragment("deal", deal_code),
        "game_link": link_fragment("replay", game_code),
        "save": session.tagged_game().to_text(),
    }


COMMANDS: dict[str, Command] = {
    "state": lambda session, fields: None,
    "rules": _rules,
    "new": _new,
    "load": _load,
    "look": _look,
    "move": _move,
    "pick": _pick,
    "undo": _undo,
    "redo": lambda session, fields: _events(session.redo()),
    "restart": lambda session, fields: session.go_to(0),
    "go_to": lambda session, fields: session.go_to(fields.required("ply", int)),
    "pause": lambda session, fields: session.pause(),
    "hint": _hint,
    "odds": _odds,
    "finish": _finish,
    "verdict": _verdict,
    "take_back": _take_back,
    "solution": _solution,
    "review": lambda session, fields: {
        "review": review_data(session._record.replay(), session.review())
    },
    "share": _share,
}
