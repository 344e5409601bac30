"""Reads and writes an arena's results file.

The file is JSON lines: a header, and then one line for each deal that each bot played.
"""

from __future__ import annotations

import contextlib
import itertools
import os
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Mapping
from typing import Any, NamedTuple

from ..._parallel._journal import (
    Journal,
    JournalFormat,
    check_same_deal,
    open_journal,
    read_journal,
)
from ..._play._state import GameState
from ..._values._checks import require, whole_number
from ..._values._deadline import checked_seconds
from ..._values._deal import Deal, deal_number
from ..._values._errors import InvalidValueError
from ..._values._moves import Move
from ..._values._rules import Rules
from ...solver import Verdict
from ._play import Ending, Result
from ._schedule import Schedule
from ._standings import Match, Standing, standing_of

FORMAT = JournalFormat("arena", newest=2, longest_line=1_000_000, first_key="bot")
_FORMAT_WITH_REPLACEMENTS = 2
_MAX_FAULT_LENGTH = 20_000


class ArenaSettings(NamedTuple):
    """The settings that all the games in one file share."""

    rules: Rules
    winnable_only: bool
    max_positions: int


class _FileContents(NamedTuple):
    """The matches in a file, by the name of the bot."""

    matches: defaultdict[str, list[Match]]
    #: The bots that still had deals to play after their last line.
    unfinished: set[str]


def read_standings(path: str | os.PathLike[str]) -> dict[str, Standing]:
    """Return each bot's standing in a file that :func:`arena` wrote, by the bot's name.

    A standing is incomplete if the run that added its last deal stopped before the end, or is
    still going.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = arena(BOTS["greedy"], range(1, 11), path=f"{folder}/games.jsonl")
    ...     read_standings(f"{folder}/games.jsonl")["greedy"].games
    10

    :param path: the results file.
    :raises NotationError: if the file is damaged or from a newer version. The error names the line.
    """
    with read_journal(path, FORMAT) as journal:
        settings = _read_settings(journal)
        if settings is None:
            return {}
        found = _read_matches(journal, settings.rules)
    return {
        bot: standing_of(settings.rules, matches, is_complete=bot not in found.unfinished)
        for bot, matches in found.matches.items()
    }


def resume_and_record(
    path: str,
    settings: ArenaSettings,
    bot: str,
    schedule: Schedule,
    play_all: Callable[[Iterator[int | str]], Generator[Match, None, None]],
    retry: bool,
) -> Generator[Match, None, None]:
    """Yield the bot's matches that are in the file, and then play, write and yield the rest."""
    with open_journal(path, FORMAT) as journal:
        _write_or_check_header(journal, path, settings)
        saved = []
        in_file = _read_matches(journal, settings.rules).matches[bot]
        for match, number in zip(in_file, schedule, strict=False):
            check_same_deal(path, match.number, number)
            saved.append(match)
        to_retry = {
            index: match.number for index, match in enumerate(saved) if retry and _raised(match)
        }
        with contextlib.closing(
            play_all(itertools.chain(to_retry.values(), schedule))
        ) as new_matches:
            for index, match in enumerate(saved):
                replacement = next(new_matches, None) if index in to_retry else None
                if replacement is not None:
                    journal.upgrade_format(_FORMAT_WITH_REPLACEMENTS)
                    journal.add(**_fields_of(bot, replacement), replaces=index)
                yield replacement or match
            for count, match in enumerate(new_matches, len(saved) + 1):
                fields = _fields_of(bot, match)
                # Every line says whether more follow, since a killed run cannot write that later.
                if schedule.has_more_than(count):
                    fields["more"] = True
                journal.add(**fields)
                yield match


def _raised(match: Match) -> bool:
    return match.result is not None and match.result.ending is Ending.RAISED


def _write_or_check_header(journal: Journal, path: str, settings: ArenaSettings) -> None:
    found = _read_settings(journal)
    if found is None:
        journal.add_header(**settings._asdict() | {"rules": str(settings.rules)})
    elif found != settings:
        raise InvalidValueError(
            f"{path} holds games of {'winnable' if found.winnable_only else 'all'} deals of "
            f"{found.rules}, with a budget of {found.max_positions:,} positions; ask for the "
            "same, or use another file"
        )


def _fields_of(bot: str, match: Match) -> dict[str, object]:
    fields: dict[str, object] = {"bot": bot, "number": str(match.number), "verdict": match.verdict}
    if result := match.result:
        fields |= {
            "ending": result.ending,
            "finished_runs": result.finished_runs,
            "seconds": round(result.seconds, 6),
            "moves": " ".join(map(str, result.moves)),
            "detail": result.detail[:_MAX_FAULT_LENGTH],
            "traceback": result.traceback[-_MAX_FAULT_LENGTH:],
        }
    return fields


def _read_settings(journal: Journal) -> ArenaSettings | None:
    header = journal.read_header()
    if header is None:
        return None
    with header.reading() as fields:
        budget = whole_number(fields["max_positions"], "max_positions", 1)
        return ArenaSettings(
            Rules.parse(str(fields["rules"])), bool(fields["winnable_only"]), budget
        )


def _read_matches(journal: Journal, rules: Rules) -> _FileContents:
    matches: defaultdict[str, list[Match]] = defaultdict(list)
    unfinished: set[str] = set()
    for entry in journal.read_entries():
        with entry.reading() as fields:
            require(fields["bot"], str, "the bot's name")
            number = deal_number(fields["number"])
            result = (
                None
                if fields["ending"] is None
                else _read_result(fields, Deal.numbered(number, rules))
            )
            match = Match(number, Verdict(fields["verdict"]), result)
            if fields["replaces"] is None:
                matches[fields["bot"]].append(match)
                if fields["more"]:
                    unfinished.add(fields["bot"])
                else:
                    unfinished.discard(fields["bot"])
            else:
                _replace(matches[fields["bot"]], fields["replaces"], match)
    return _FileContents(matches, unfinished)


def _replace(matches: list[Match], index: object, match: Match) -> None:
    index = whole_number(index, "replaces", 0, len(matches) - 1)
    if matches[index].number != match.number:
        raise InvalidValueError(f"it replaces a game of deal {matches[index].number}")
    matches[index] = match


def _read_result(fields: Mapping[str, Any], deal: Deal) -> Result:
    for name in ("moves", "detail", "traceback"):
        require(fields[name], str, f"{name} as text")
    return Result(
        deal.number,
        Ending(fields["ending"]),
        fields["detail"],
        tuple(map(Move.parse, fields["moves"].split())),
        whole_number(fields["finished_runs"], "finished_runs", 0, deal.rules.total_runs),
        checked_seconds(fields["seconds"] or 0, "seconds"),
        fields["traceback"],
        GameState.from_deal(deal),
    )
