"""Players: their ids, names and settings, and locking or deleting a player's rows."""

from __future__ import annotations

import json
import operator
import re
from typing import NamedTuple, SupportsIndex

from .._values._checks import require
from .._values._errors import InvalidValueError
from ..session._fields import Data
from . import _queries
from ._database import Transaction
from ._errors import StoreError, logger
from ._rows import PlayerRow, digest

_MAX_ID_LENGTH = 200
_MAX_NAME_LENGTH = 100
_MAX_SETTINGS_LENGTH = 4000
_MAX_SETTINGS_DEPTH = 20

# The databases refuse NUL and half of a surrogate pair. In an id, each is stored as U+FFFF and
# four hex digits, and so is U+FFFF itself.
_NEEDS_ESCAPE = re.compile("[\0\ud800-\udfff\uffff]")
_ESCAPED = re.compile("\uffff([0-9a-f]{4})")
_NOT_IN_A_NAME = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


class PlayerId(NamedTuple):
    """A player's id, in the two forms that are stored."""

    escaped: str
    digest: str

    @classmethod
    def of(cls, player: str | int) -> PlayerId:
        text = _id_text(player, "a player's id")
        return cls(_escape(text), digest(text))


def group_id(group: str | int) -> str:
    return _escape(_id_text(group, "a group's id"))


def _id_text(value: object, what: str) -> str:
    too_long = InvalidValueError(f"{what} may have at most {_MAX_ID_LENGTH} characters")
    if isinstance(value, SupportsIndex) and not isinstance(value, bool):
        if abs(operator.index(value)) >= 10**_MAX_ID_LENGTH:
            raise too_long
        value = str(operator.index(value))
    if not isinstance(value, str):
        raise TypeError(f"expected {what} as a str or an int, not {type(value).__name__}")
    if len(value) > _MAX_ID_LENGTH:
        raise too_long
    return value


def _escape(text: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda match: f"\uffff{ord(match[0]):04x}", text)


def unescape(stored_id: str) -> str:
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), stored_id)


def checked_name(name: str) -> str | None:
    """Return a display name to store, or None if the name is blank."""
    require(name, str, "a display name as text")
    if len(name) > _MAX_NAME_LENGTH:
        raise InvalidValueError(f"a name may have at most {_MAX_NAME_LENGTH} characters")
    if found := _NOT_IN_A_NAME.search(name):
        raise InvalidValueError(f"a name must be one line of text, without {found[0]!a}")
    return name.strip() or None


def cleaned_name(text: str) -> str | None:
    """Return any text as a valid display name."""
    return checked_name(_NOT_IN_A_NAME.sub("", text).strip()[:_MAX_NAME_LENGTH])


def checked_settings(settings: Data) -> Data:
    """Return a copy without the null values, if it can be stored and sent again as JSON."""
    kept = {name: value for name, value in settings.items() if value is not None}
    _check_depth(kept, _MAX_SETTINGS_DEPTH)
    try:
        text = json.dumps(kept, ensure_ascii=False, allow_nan=False)
        text.encode()  # Half of a surrogate pair fails here.
    except (TypeError, ValueError):
        raise InvalidValueError("settings must be JSON data, with valid Unicode text") from None
    if len(text) > _MAX_SETTINGS_LENGTH:
        raise InvalidValueError(f"settings may take at most {_MAX_SETTINGS_LENGTH:,} characters")
    return dict(json.loads(text))


def _check_depth(value: object, levels_left: int) -> None:
    if isinstance(value, dict | list | tuple):
        if not levels_left:
            raise InvalidValueError(f"settings may be nested at most {_MAX_SETTINGS_DEPTH} deep")
        for item in value.values() if isinstance(value, dict) else value:
            _check_depth(item, levels_left - 1)


def settings_of(player: PlayerRow | None) -> Data:
    try:
        return dict(json.loads(player.settings)) if player else {}
    except (ValueError, TypeError, RecursionError):
        logger.error("the settings of player number %s are damaged", player and player.number)
        return {}


def lock_player(db: Transaction, player_id: PlayerId) -> PlayerRow:
    """Return the player's row, which is added if it is missing, and lock it.

    Every transaction that changes a player's rows starts here, so such transactions take turns.
    """
    player = _queries.find_player(db, player_id.digest, lock=True)
    if player is None:
        _queries.add_player(db, player_id.digest)
        player = _queries.find_player(db, player_id.digest, lock=True)
    if player is None:
        raise StoreError("the player could not be added, or was deleted at the same moment")
    with_id = player._replace(id=player_id.escaped)
    _queries.update_player(db, player, with_id)
    return with_id


def delete_player(db: Transaction, player_id: PlayerId, now: float) -> None:
    player = _queries.find_player(db, player_id.digest, lock=True)
    if player is None:
        return
    for daily in _queries.unfinished_tries(db, player.number, now):
        _queries.add_deleted_try(db, player_id.digest, daily)
    _queries.delete_player(db, player.number)
    # A page that is still open holds an old version, which must never match a later game.
    _queries.raise_first_version(db, player.last_version)
