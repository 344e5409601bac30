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

_FORMAT = JournalFormat("survey", newest=1, longest_line=1000, first_key="number")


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
    """Solve the numbered deals and count the verdicts. The solver sees the hidden cards.

    This is short for ``Tally.of(outcomes(...))``. It takes the same arguments as :func:`outcomes`,
    and raises the same errors.

    >>> survey(range(1, 101)).winnable
    11

    :returns: the :class:`Tally` of the deals that were finished.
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
    """Solve the numbered deals, and yield each deal's outcome in order.

    The solver sees the hidden cards. Memory use does not grow with the number of deals.

    >>> [each.number for each in outcomes(range(1, 41)) if each.verdict == "winnable"]
    [5, 33, 37]

    :param numbers: the deal numbers. They are read as they are needed, so they may be endless.
    :param rules: the rules, or the name of a preset.
    :param max_positions: how many positions the solver may look at in each deal.
    :param executor: where to solve the deals. The default is a process for each core.
    :param path: a file to write the outcomes to as they come. Deals that are already in the file
        are not solved again, so the same call resumes a survey that was killed, or extends one.
    :param workers: how many processes to use, if there is no executor.
    :param timeout: stop after this many seconds, with the deals that are done.
    :raises DealError: if a number is not a deal number.
    :raises InvalidValueError: if the file holds other rules, another budget or other deals, or
        another survey is writing to it.
    :raises NotationError: if the file is damaged or from a newer version.
    """
    rules, max_positions = as_rules(rules), checked_max_positions(max_positions)
    remaining = deal_numbers(numbers)
    mapper = ParallelMapper(executor, workers, timeout)
    if path is None:
        return mapper.map(functools.partial(_solve_deal, rules, max_positions), remaining)
    return _outcomes_with_file(remaining, rules, max_positions, mapper, os.fspath(path))


def read_outcomes(path: str | os.PathLike[str]) -> Iterator[Outcome]:
    """Yield each deal's outcome from a survey's results file, reading as it goes.

    A last line that was cut short, for example by a kill, is skipped.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = survey([4, 5], path=f"{folder}/deals.jsonl")
    ...     [each.verdict for each in read_outcomes(f"{folder}/deals.jsonl")]
    [Verdict.UNWINNABLE, Verdict.WINNABLE]

    :param path: the file that :func:`survey` or :func:`outcomes` wrote.
    :raises NotationError: if the file is damaged or from a newer version. The error names the line.
    """
    with read_journal(path, _FORMAT) as journal:
        if _read_header(journal):
            yield from _read_body(journal)


def _solve_deal(rules: Rules, max_positions: int, number: int | str) -> Outcome:
    budget = Budget(max_positions)
    verdict, _ = Searcher().decide(lay_out(Deal.numbered(number, rules)), budget)
    return Outcome(number, verdict, budget.spent)


def _outcomes_with_file(
    remaining: Iterator[int | str],
    rules: Rules,
    max_positions: int,
    mapper: ParallelMapper,
    path: str,
) -> Iterator[Outcome]:
    """Yield the outcomes that the file has, then solve the other deals and append them."""
    with open_journal(path, _FORMAT) as journal:
        header = _read_header(journal)
        if header is None:
            journal.add_header(rules=str(rules), max_positions=max_positions)
        elif header != (rules, max_positions):
            saved_rules, saved_budget = header
            raise InvalidValueError(
                f"{path} holds a survey of {saved_rules} with a budget of {saved_budget:,} "
                "positions; ask for the same, or use another file"
            )
        for outcome in _read_body(journal):
            number = next(remaining, None)
            if number is None or mapper.deadline.has_passed:
                return
            check_same_deal(path, outcome.number, number)
            yield outcome
        solve_one = functools.partial(_solve_deal, rules, max_positions)
        with contextlib.closing(mapper.map(solve_one, remaining)) as new_outcomes:
            for outcome in new_outcomes:
                journal.add(**row_of(outcome))
                yield outcome


def _read_header(journal: Journal) -> tuple[Rules, int] | None:
    """Return the rules and the budget, or None if the survey never got as far as writing them."""
    header = journal.read_header()
    if header is None:
        return None
    with header.reading() as fields:
        budget = whole_number(fields["max_positions"], "max_positions", 1)
        return Rules.parse(str(fields["rules"])), budget


def _read_body(journal: Journal) -> Iterator[Outcome]:
    for entry in journal.read_entries():
        with entry.reading() as fields:
            outcome = Outcome(
                deal_number(fields["number"]),
                Verdict(fields["verdict"]),
                whole_number(fields["positions"], "positions", 0),
            )
        yield outcome
