"""Views, moves and events as plain JSON data, for a server that keeps the hidden cards."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from typing import Any, overload

import attrs

from ._play._events import (
    CardsMoved,
    CardTurnedUp,
    Event,
    GameWon,
    RunBroken,
    RunFinished,
    TailDealt,
)
from ._play._state import AnyPosition, as_view
from ._play._view import View
from ._values._cards import Card
from ._values._checks import quoted
from ._values._errors import InvalidValueError, NotationError, PositionError
from ._values._moves import Cell, Column, Move, as_index

__all__ = ["event_from_data", "move_from_data", "to_data", "view_from_data"]

_FORMAT = 1
_MAX_LIST_LENGTH = 1000
_EVENT_TYPES: dict[str, type[Event]] = {
    "cards-moved": CardsMoved,
    "tail-dealt": TailDealt,
    "card-turned-up": CardTurnedUp,
    "run-finished": RunFinished,
    "run-broken": RunBroken,
    "game-won": GameWon,
}
EVENT_NAMES = {kind: name for name, kind in _EVENT_TYPES.items()}


@overload
def to_data(value: Move) -> str: ...
@overload
def to_data(value: Event) -> dict[str, Any]: ...
@overload
def to_data(value: AnyPosition) -> dict[str, Any]: ...
def to_data(value: AnyPosition | Move | Event) -> dict[str, Any] | str:
    """Convert a view, a move or an event to data that ``json.dumps`` accepts.

    A state, a deal or a game gives the data of its view, so no hidden card is sent by mistake.
    To keep a whole game, use :meth:`.Game.to_text`.

    >>> to_data(CardTurnedUp(Card.parse("KH"), column=0, row=2))
    {'type': 'card-turned-up', 'card': 'KH', 'column': 0, 'row': 2}

    :param value: a move, an event, a view, or anything that has a position.
    :returns: a string for a move, and a dictionary for anything else.
    """
    if isinstance(value, Move):
        return str(value)
    if isinstance(value, Event):
        fields = attrs.asdict(value, recurse=False)
        return {"type": EVENT_NAMES[type(value)]} | {
            key: _to_json_value(v) for key, v in fields.items()
        }
    view = as_view(value)
    return {
        "format": _FORMAT,
        "rules": str(view.rules),
        "columns": _to_json_value(view.columns),
        "tail": _to_json_value(view.tail),
        "cells": _to_json_value(view.cells),
        "cleared": _to_json_value(view.cleared),
        "status": view.status.value,
        "score": view.score,
        "legal_moves": _to_json_value(view.legal_moves()),
    }


def view_from_data(data: object) -> View:
    """Return the view that :func:`to_data` wrote.

    The status, the score and the legal moves are computed again, and not read from the data.

    >>> view = Game(5).view()
    >>> view_from_data(to_data(view)) == view
    True

    :param data: any value that ``json.loads`` returns.
    :raises NotationError: if the data is not a valid view.
    """
    with _as_notation_error("a view"):
        version = _field(data, "format", int)
        if version != _FORMAT:
            raise InvalidValueError(
                f"this version of scorpion reads format {_FORMAT}, not {quoted(version)}"
            )
        return View(
            _field(data, "rules", str),
            [_check_type(column, list, "a column") for column in _field(data, "columns", list)],
            tail=_field(data, "tail", list),
            cells=_field(data, "cells", list),
            cleared=_field(data, "cleared", list),
        )


def move_from_data(data: object) -> Move:
    """Return the move that :func:`to_data` wrote.

    >>> move_from_data("2.5>4")
    Move.parse('2.5>4')

    :param data: any value that ``json.loads`` returns. :meth:`.Move.parse` accepts only strings.
    :raises NotationError: if the data is not a move.
    """
    with _as_notation_error("a move"):
        return Move.parse(_check_type(data, str, "it"))


def event_from_data(data: object) -> Event:
    """Return the event that :func:`to_data` wrote.

    >>> event_from_data({"type": "card-turned-up", "card": "KH", "column": 0, "row": 2}).message
    'K♥ turns up in column 1'

    :param data: any value that ``json.loads`` returns.
    :raises NotationError: if the data is not an event.
    """
    with _as_notation_error("an event"):
        name = _field(data, "type", str)
        if name not in _EVENT_TYPES:
            raise InvalidValueError(f"{quoted(name)} is none of {', '.join(_EVENT_TYPES)}")
        kind = _EVENT_TYPES[name]
        values = {}
        for field in attrs.fields(kind):
            expected, convert = _FIELD_READERS.get(field.name, (int, as_index))
            values[field.name] = convert(_field(data, field.name, expected))
        return kind(**values)


def _to_json_value(value: object) -> object:
    if isinstance(value, tuple):
        return [_to_json_value(item) for item in value]
    if isinstance(value, Column | Cell):
        return {"column" if isinstance(value, Column) else "cell": value.index}
    return str(value) if isinstance(value, Card | Move) else value


@contextlib.contextmanager
def _as_notation_error(what: str) -> Iterator[None]:
    try:
        yield
    except PositionError:
        raise
    except InvalidValueError as error:
        raise NotationError(f"the data is not {what}: {error}") from None


def _check_type(value: object, kind: type, name: str) -> Any:
    if not isinstance(value, kind):
        raise InvalidValueError(f"{name} must be of type {kind.__name__}, not {quoted(value)}")
    if isinstance(value, list) and len(value) > _MAX_LIST_LENGTH:
        raise InvalidValueError(f"{name} has more than {_MAX_LIST_LENGTH:,} items")
    return value


def _field(data: object, name: str, kind: type) -> Any:
    fields = _check_type(data, dict, "it")
    if name not in fields:
        raise InvalidValueError(f"{name!r} is missing")
    return _check_type(fields[name], kind, repr(name))


def _read_cards(data: list[object]) -> tuple[Card, ...]:
    return tuple(Card.parse(_check_type(item, str, "a card")) for item in data)


def _read_place(data: dict[str, object]) -> Column | Cell:
    return (
        Cell(_field(data, "cell", int)) if "cell" in data else Column(_field(data, "column", int))
    )


# The JSON type and the converter of each event field. Fields that are not listed are indexes.
_FIELD_READERS: dict[str, tuple[type, Callable[[Any], Any]]] = {
    "card": (str, Card.parse),
    "cards": (list, _read_cards),
    "source": (dict, _read_place),
    "target": (dict, _read_place),
    "cleared": (bool, bool),
}
