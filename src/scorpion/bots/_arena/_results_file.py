"""An arena's results as JSON lines: a header, then a line for each bot's each deal."""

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
_LONGEST_FAULT = 20_000


class Terms(NamedTuple):
    """What all the games in one file have in common."""

    rules: Rules
    winnable_only: bool
    max_positions: int


class _Recorded(NamedTuple):
    """What a file holds."""

    matches: defaultdict[str, list[Match]]
    #: The bots that still had deals to play after their last line.
    unfinished: set[str]


def read_standings(path: str | os.PathLike[str]) -> dict[str, Standing]:
    """Each bot's standing in a file that :func:`arena` wrote, by the bot's name.

    A standing is incomplete if the run that added its last deal stopped before the end, or is
    still going.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = arena(BOTS["greedy"], range(1, 11), path=f"{folder}/games.jsonl")
    ...     read_standings(f"{folder}/games.jsonl")["greedy"].games
    10

    :raises NotationError: naming the line, if the file is damaged or from a newer version.
    """
    with read_journal(path, FORMAT) as journal:
        terms = _read_terms(journal)
        if terms is None:
            return {}
        found = _read_matches(journal, terms.rules)
    return {
        bot: standing_of(terms.rules, matches, is_complete=bot not in found.unfinished)
        for bot, matches in found.matches.items()
    }


def recorded(
    path: str,
    terms: Terms,
    bot: str,
    todo: Schedule,
    play_all: Callable[[Iterator[int | str]], Generator[Match, None, None]],
    retry: bool,
) -> Generator[Match, None, None]:
    """The bot's matches that are in the file, and then the rest, each written as it comes."""
    with open_journal(path, FORMAT) as journal:
        _agree_terms(journal, path, terms)
        kept = []
        in_file = _read_matches(journal, terms.rules).matches[bot]
        for match, number in zip(in_file, todo, strict=False):
            check_same_deal(path, match.number, number)
            kept.append(match)
        again = {
            index: match.number for index, match in enumerate(kept) if retry and _raised(match)
        }
        with contextlib.closing(play_all(itertools.chain(again.values(), todo))) as fresh:
            for index, match in enumerate(kept):
                replacement = next(fresh, None) if index in again else None
                if replacement is not None:
                    journal.raise_format(_FORMAT_WITH_REPLACEMENTS)
                    journal.add(**_fields_of(bot, replacement), replaces=index)
                yield replacement or match
            for count, match in enumerate(fresh, len(kept) + 1):
                fields = _fields_of(bot, match)
                # Each line says this, since a run that is killed cannot write that it stopped.
                if todo.has_more_than(count):
                    fields["more"] = True
                journal.add(**fields)
                yield match


def _raised(match: Match) -> bool:
    return match.result is not None and match.result.ending is Ending.RAISED


def _agree_terms(journal: Journal, path: str, terms: Terms) -> None:
    found = _read_terms(journal)
    if found is None:
        journal.add_header(**terms._asdict() | {"rules": str(terms.rules)})
    elif found != terms:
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
            "detail": result.detail[:_LONGEST_FAULT],
            "traceback": result.traceback[-_LONGEST_FAULT:],
        }
    return fields


def _read_terms(journal: Journal) -> Terms | None:
    header = journal.read_header()
    if header is None:
        return None
    with header.reading() as fields:
        budget = whole_number(fields["max_positions"], "max_positions", 1)
        return Terms(Rules.parse(str(fields["rules"])), bool(fields["winnable_only"]), budget)


def _read_matches(journal: Journal, rules: Rules) -> _Recorded:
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
    return _Recorded(matches, unfinished)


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
