"""Run a survey, and write, read and resume its results file."""

from __future__ import annotations

import contextlib
import functools
import os
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor

from .._engine._position import lay_out
from .._parallel._journal import Journal, JournalFormat, check_same_deal, open_journal, read_journal
from .._parallel._mapper import ParallelMapper
from .._values._checks import whole_number
from .._values._deal import Deal, deal_number, deal_numbers
from .._values._errors import InvalidValueError
from .._values._rules import SCORPION, Rules, as_rules
from ..solver import Verdict
from ..solver._budget import DEFAULT_MAX_POSITIONS, Budget, checked_max_positions
from ..solver._search._searcher import Searcher
from ._outcomes import Outcome, Tally, row_of


def survey(
    numbers: Iterable[int | str],
    rules: Rules | str = SCORPION,
    *,
    max_positions: int = DEFAULT_MAX_POSITIONS,
    executor: Executor | None = None,
    path: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    timeout: float | None = None,
) -> Tally:
    """Solve the numbered deals and count the verdicts: ``Tally.of(outcomes(...))``.

    >>> survey(range(1, 101)).winnable
    11
    """
    return Tally.of(
        outcomes(
            numbers,
            rules,
            max_positions=max_positions,
            executor=executor,
            path=path,
            workers=workers,
            timeout=timeout,
        )
    )


def outcomes(
    numbers: Iterable[int | str],
    rules: Rules | str = SCORPION,
    *,
    max_positions: int = DEFAULT_MAX_POSITIONS,
    executor: Executor | None = None,
    path: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    timeout: float | None = None,
) -> Iterator[Outcome]:
    """Solve the numbered deals, and yield each one's outcome in order. Memory stays flat.

    >>> [each.number for each in outcomes(range(1, 41)) if each.verdict == "winnable"]
    [5, 33, 37]

    :param max_positions: the budget for each deal.
    :param executor: where to solve them; by default, in a process for each core.
    :param path: a file to write the outcomes to as they come. Those already in it are not
        solved again, so the same call takes up a survey that was killed, or extends one.
    :param workers: how many processes, if there is no executor.
    :param timeout: stop after this many seconds, with the deals that are done.
    :raises InvalidValueError: if the file holds other rules, another budget or other deals, or
        another survey is writing to it.
    """
    rules, max_positions = as_rules(rules), checked_max_positions(max_positions)
    todo, mapper = deal_numbers(numbers), ParallelMapper(executor, workers, timeout)
    if path is None:
        return mapper.map(functools.partial(_outcome, rules, max_positions), todo)
    return _recorded(todo, rules, max_positions, mapper, os.fspath(path))


def _outcome(rules: Rules, max_positions: int, number: int | str) -> Outcome:
    budget = Budget(max_positions)
    verdict, _ = Searcher().decide(lay_out(Deal.numbered(number, rules)), budget)
    return Outcome(number, verdict, budget.spent)


def _recorded(
    todo: Iterator[int | str],
    rules: Rules,
    max_positions: int,
    mapper: ParallelMapper,
    path: str,
) -> Iterator[Outcome]:
    with open_journal(path, FORMAT) as journal:
        header = read_header(journal)
        if header is None:
            journal.add_header(rules=str(rules), max_positions=max_positions)
        elif header != (rules, max_positions):
            raise InvalidValueError(
                f"{path} holds a survey of {header[0]} with a budget of {header[1]:,} positions; "
                "ask for the same, or use another file"
            )
        for outcome in read_body(journal):
            number = next(todo, None)
            if number is None or mapper.deadline.has_passed:
                return
            check_same_deal(path, outcome.number, number)
            yield outcome
        solve_one = functools.partial(_outcome, rules, max_positions)
        with contextlib.closing(mapper.map(solve_one, todo)) as fresh:
            for outcome in fresh:
                journal.add(**row_of(outcome))
                yield outcome


FORMAT = JournalFormat("survey", newest=1, longest_line=1000, first_key="number")


def read_outcomes(path: str | os.PathLike[str]) -> Iterator[Outcome]:
    """Each deal's outcome in a survey's results file, read as it is asked for.

    A last line that was cut short, as by a kill, is passed over.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = survey([4, 5], path=f"{folder}/deals.jsonl")
    ...     [each.verdict for each in read_outcomes(f"{folder}/deals.jsonl")]
    [Verdict.UNWINNABLE, Verdict.WINNABLE]

    :raises NotationError: naming the line, if the file is damaged or from a newer version.
    """
    with read_journal(path, FORMAT) as journal:
        if read_header(journal):
            yield from read_body(journal)


def read_header(journal: Journal) -> tuple[Rules, int] | None:
    """The rules and the budget, or None if the survey never got as far as writing them."""
    header = journal.read_header()
    if header is None:
        return None
    with header.reading() as fields:
        budget = whole_number(fields["max_positions"], "max_positions", 1)
        return Rules.parse(str(fields["rules"])), budget


def read_body(journal: Journal) -> Iterator[Outcome]:
    for entry in journal.read_entries():
        with entry.reading() as fields:
            outcome = Outcome(
                deal_number(fields["number"]),
                Verdict(fields["verdict"]),
                whole_number(fields["positions"], "positions", 0),
            )
        yield outcome
