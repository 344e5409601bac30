"""An arena's results as JSON lines: a header, then a line for each bot's each deal."""

from __future__ import annotations

import contextlib
import os
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Mapping
from typing import Any, BinaryIO, NamedTuple

from ..._parallel import JournalFormat, check_same_deal, journal_line, open_journal
from ..._play import GameState
from ..._values import (
    Deal,
    InvalidValueError,
    Move,
    Rules,
    checked_seconds,
    deal_number,
    require,
    whole_number,
)
from ...solver import Verdict
from ._play import Ending, Result
from ._standings import Match, Standing, standing_of

FORMAT = JournalFormat("arena", version=1, longest_line=1_000_000)
_LONGEST_FAULT = 20_000


class Terms(NamedTuple):
    """What all the games in one file have in common."""

    rules: Rules
    winnable_only: bool
    max_positions: int


def read_standings(path: str | os.PathLike[str]) -> dict[str, Standing]:
    """Each bot's standing in a file that :func:`arena` wrote, by the bot's name and arguments.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = arena(BOTS["greedy"], range(1, 11), path=f"{folder}/games.jsonl")
    ...     read_standings(f"{folder}/games.jsonl")["greedy"].games
    10

    :raises NotationError: naming the line, if the file is damaged or from a newer version.
    """
    with open(path, "rb") as file:
        terms = _read_terms(file)
        if terms is None:
            return {}
        matches = _read_matches(file, terms.rules)
    return {bot: standing_of(terms.rules, matches[bot]) for bot in matches}


def recorded(
    path: str,
    terms: Terms,
    bot: str,
    todo: Iterator[int | str],
    play_all: Callable[[Iterator[int | str]], Generator[Match, None, None]],
) -> Generator[Match, None, None]:
    """The bot's matches that are in the file, and then the rest, each written as it comes."""
    with open_journal(path) as file:
        found = _read_terms(file)
        if found is None:
            file.truncate(0)
            file.write(FORMAT.header_line(**terms._asdict() | {"rules": str(terms.rules)}))
            file.flush()
        elif found != terms:
            raise InvalidValueError(
                f"{path} holds games of {'winnable' if found.winnable_only else 'all'} deals of "
                f"{found.rules}, with a budget of {found.max_positions:,} positions; ask for the "
                "same, or use another file"
            )
        for match, number in zip(_read_matches(file, terms.rules)[bot], todo, strict=False):
            check_same_deal(path, match.number, number)
            yield match
        file.truncate()
        with contextlib.closing(play_all(todo)) as fresh:
            for match in fresh:
                file.write(_match_line(bot, match))
                file.flush()
                yield match


def _match_line(bot: str, match: Match) -> bytes:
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
    return journal_line(**fields)


def _read_terms(file: BinaryIO) -> Terms | None:
    header = FORMAT.read_header(file)
    if header is None:
        return None
    with header.reading() as fields:
        budget = whole_number(fields["max_positions"], "max_positions", 1)
        return Terms(Rules.parse(str(fields["rules"])), bool(fields["winnable_only"]), budget)


def _read_matches(file: BinaryIO, rules: Rules) -> defaultdict[str, list[Match]]:
    matches = defaultdict(list)
    for entry in FORMAT.read_entries(file):
        with entry.reading() as fields:
            require(fields["bot"], str, "the bot's name")
            number = deal_number(fields["number"])
            result = (
                None
                if fields["ending"] is None
                else _read_result(fields, Deal.numbered(number, rules))
            )
            matches[fields["bot"]].append(Match(number, Verdict(fields["verdict"]), result))
    return matches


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
