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
_LONGEST_LIST = 1000
_EVENT_TYPES: dict[str, type[Event]] = {
    "cards-moved": CardsMoved,
    "tail-dealt": TailDealt,
    "card-turned-up": CardTurnedUp,
    "run-finished": RunFinished,
    "run-broken": RunBroken,
    "game-won": GameWon,
}
_EVENT_NAMES = {kind: name for name, kind in _EVENT_TYPES.items()}


@overload
def to_data(value: Move) -> str: ...
@overload
def to_data(value: Event) -> dict[str, Any]: ...
@overload
def to_data(value: AnyPosition) -> dict[str, Any]: ...
def to_data(value: AnyPosition | Move | Event) -> dict[str, Any] | str:
    """Return a view, a move or an event as data that ``json.dumps`` takes.

    A state, a deal or a game gives the data of its view, so no hidden card is sent by mistake.
    To keep a whole game, use :meth:`.Game.to_text`.

    >>> to_data(CardTurnedUp(Card.parse("KH"), column=0, row=2))
    {'type': 'card-turned-up', 'card': 'KH', 'column': 0, 'row': 2}
    """
    if isinstance(value, Move):
        return str(value)
    if isinstance(value, Event):
        fields = attrs.asdict(value, recurse=False)
        return {"type": _EVENT_NAMES[type(value)]} | {key: _plain(v) for key, v in fields.items()}
    view = as_view(value)
    return {
        "format": _FORMAT,
        "rules": str(view.rules),
        "columns": _plain(view.columns),
        "tail": _plain(view.tail),
        "cells": _plain(view.cells),
        "cleared": _plain(view.cleared),
        "status": view.status.value,
        "score": view.score,
        "legal_moves": _plain(view.legal_moves()),
    }


def view_from_data(data: object) -> View:
    """The view that :func:`to_data` wrote. Its status, score and moves are worked out afresh.

    >>> view = GameState.from_deal(Deal.numbered(5)).view()
    >>> view_from_data(to_data(view)) == view
    True

    :raises NotationError: if the data is no valid view.
    """
    with _reading("a view"):
        version = _field(data, "format", int)
        if version != _FORMAT:
            raise InvalidValueError(
                f"this version of scorpion reads format {_FORMAT}, not {quoted(version)}"
            )
        return View(
            _field(data, "rules", str),
            [_checked(column, list, "a column") for column in _field(data, "columns", list)],
            tail=_field(data, "tail", list),
            cells=_field(data, "cells", list),
            cleared=_field(data, "cleared", list),
        )


def move_from_data(data: object) -> Move:
    """The move that :func:`to_data` wrote. Unlike :meth:`.Move.parse`, it takes any JSON value.

    >>> move_from_data("2.5>4")
    Move.parse('2.5>4')

    :raises NotationError: if the data is no move.
    """
    with _reading("a move"):
        return Move.parse(_checked(data, str, "it"))


def event_from_data(data: object) -> Event:
    """The event that :func:`to_data` wrote.

    >>> event_from_data({"type": "card-turned-up", "card": "KH", "column": 0, "row": 2}).message
    'K♥ turns up in column 1'

    :raises NotationError: if the data is no event.
    """
    with _reading("an event"):
        name = _field(data, "type", str)
        if name not in _EVENT_TYPES:
            raise InvalidValueError(f"{quoted(name)} is none of {', '.join(_EVENT_TYPES)}")
        kind = _EVENT_TYPES[name]
        values = {}
        for field in attrs.fields(kind):
            expected, convert = _FIELD_READERS.get(field.name, (int, as_index))
            values[field.name] = convert(_field(data, field.name, expected))
        return kind(**values)


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Column | Cell):
        return {"column" if isinstance(value, Column) else "cell": value.index}
    return str(value) if isinstance(value, Card | Move) else value


@contextlib.contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except PositionError:
        raise
    except InvalidValueError as error:
        raise NotationError(f"the data is not {what}: {error}") from None


def _checked(value: object, kind: type, name: str) -> Any:
    if not isinstance(value, kind):
        raise InvalidValueError(f"{name} must be of type {kind.__name__}, not {quoted(value)}")
    if isinstance(value, list) and len(value) > _LONGEST_LIST:
        raise InvalidValueError(f"{name} has more than {_LONGEST_LIST:,} items")
    return value


def _field(data: object, name: str, kind: type) -> Any:
    fields = _checked(data, dict, "it")
    if name not in fields:
        raise InvalidValueError(f"{name!r} is missing")
    return _checked(fields[name], kind, repr(name))


def _cards(data: list[object]) -> tuple[Card, ...]:
    return tuple(Card.parse(_checked(item, str, "a card")) for item in data)


def _place(data: dict[str, object]) -> Column | Cell:
    return (
        Cell(_field(data, "cell", int)) if "cell" in data else Column(_field(data, "column", int))
    )


_FIELD_READERS: dict[str, tuple[type, Callable[[Any], Any]]] = {
    "card": (str, Card.parse),
    "cards": (list, _cards),
    "source": (dict, _place),
    "target": (dict, _place),
    "cleared": (bool, bool),
}
