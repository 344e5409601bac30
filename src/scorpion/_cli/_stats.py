"""``scorpion stats``: shows, exports, imports or resets the local player's statistics."""

from __future__ import annotations

import argparse
import json
import os
import sys
from collections.abc import Iterator, Mapping

import attrs

from .._text._files import read_text, write_atomically
from .._values._checks import counted
from .._values._errors import InvalidValueError, NotationError
from .._values._rules import Rules
from ..store import Statistics, Store
from ..store._local import LOCAL_PLAYER
from ..store._players import PlayerId
from ..store._statistics import statistics_by_rules
from ..store._store import resources_of
from ._saving import open_store
from ._terminal import format_duration, print_stderr

_MAX_EXPORT_LENGTH = 200_000_000


def run(arguments: argparse.Namespace) -> None:
    rules = None if arguments.rules is None else Rules.parse(arguments.rules)
    if rules and (arguments.reset or arguments.export or arguments.imported):
        raise InvalidValueError(
            "--export, --import and --reset cover all rules, so take no --rules"
        )
    store = open_store()
    if arguments.export is not None:
        _export(store, arguments.export)
    elif arguments.imported is not None:
        added = store.import_player(LOCAL_PLAYER, _read_export(arguments.imported))
        print_stderr(f"Added {counted(added, 'game')}.")
    elif arguments.reset:
        _reset(store)
    found = statistics_by_rules(resources_of(store), PlayerId.of(LOCAL_PLAYER), rules)
    if arguments.json:
        rows = [{"rules": str(each), **attrs.asdict(figures)} for each, figures in found.items()]
        print(json.dumps({"statistics": rows}))
    else:
        print("\n".join(_table(found)) if found else "You have not played any games yet.")


def _table(found: Mapping[Rules, Statistics]) -> Iterator[str]:
    rows = [("Game", "Won", "Streak", "Best streak", "Best time", "Daily streak")]
    for rules, figures in found.items():
        best = "none" if figures.best_seconds is None else format_duration(figures.best_seconds)
        streaks = str(figures.streak), str(figures.best_streak)
        won = f"{figures.won} of {figures.played}"
        rows.append((rules.title, won, *streaks, best, str(figures.daily_streak)))
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    for title, *cells in rows:
        yield "  ".join([title.ljust(first), *map(str.rjust, cells, others)])


def _export(store: Store, path: str) -> None:
    if os.path.lexists(path):
        raise InvalidValueError(f"{path} already exists; choose another name")
    data = store.export_player(LOCAL_PLAYER)
    write_atomically(path, json.dumps(data) + "\n")
    print_stderr(f"Wrote {counted(len(data['games']), 'game')} to {path}.")


def _read_export(path: str) -> object:
    text = read_text(path, _MAX_EXPORT_LENGTH)
    if len(text) > _MAX_EXPORT_LENGTH:
        raise NotationError(f"{path} has more than {_MAX_EXPORT_LENGTH:,} characters")
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise NotationError(f"{path} is not an export of scorpion stats: {error}") from None


def _reset(store: Store) -> None:
    if sys.stdin.isatty():
        print_stderr("This deletes all your games, statistics and settings. Type yes to go on.")
        if sys.stdin.readline().strip().lower() != "yes":
            raise InvalidValueError("nothing was deleted")
    store.delete_player(LOCAL_PLAYER)
