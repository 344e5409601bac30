"""The commands that run over many deals: survey and arena."""

from __future__ import annotations

import argparse
import json
import textwrap
from collections.abc import Iterator

import attrs

from .. import bots
from .._values._rules import SCORPION, as_rules
from ..survey import Outcome, Tally, outcomes
from ._bot_names import bot_factory
from ._terminal import progress

_REPORTED_FIELDS = (
    "games",
    "wins",
    "rate",
    "interval",
    "winnable",
    "unknown",
    "share_of_winnable",
    "runs_per_game",
    "seconds_per_move",
    "endings",
    "is_complete",
)


def _deal_numbers(arguments: argparse.Namespace) -> range:
    return range(arguments.first, arguments.first + arguments.count)


def survey(arguments: argparse.Namespace) -> None:
    rules = as_rules(arguments.rules or SCORPION)

    def outcomes_with_progress() -> Iterator[Outcome]:
        with progress(arguments.count, "deal") as advance:
            for outcome in outcomes(
                _deal_numbers(arguments),
                rules,
                max_positions=arguments.max_positions,
                workers=arguments.workers,
                path=arguments.save,
            ):
                advance(outcome)
                yield outcome

    tally = Tally.of(outcomes_with_progress())
    if arguments.json:
        figures = {"deals": tally.deals, "rate": tally.rate, "interval": tally.interval}
        print(json.dumps({"rules": str(rules), **attrs.asdict(tally), **figures}))
    else:
        print(f"{rules}: {tally}")


def arena(arguments: argparse.Namespace) -> None:
    rules = as_rules(arguments.rules or SCORPION)
    factories = [
        (name, bot_factory(name, arguments.seed, arguments.move_timeout)) for name in arguments.bots
    ]
    first, reports = None, []
    for name, make_bot in factories:
        total = None if arguments.winnable else arguments.count
        with progress(total, "game") as advance:
            standing = bots.arena(
                make_bot,
                _deal_numbers(arguments),
                rules,
                winnable_only=arguments.winnable,
                max_positions=arguments.max_positions,
                workers=arguments.workers,
                on_result=advance,
                move_timeout=arguments.move_timeout,
                retry=arguments.retry,
                path=arguments.save,
            )
        report = {"bot": name} | {field: getattr(standing, field) for field in _REPORTED_FIELDS}
        if not standing.games:
            report |= dict.fromkeys(("rate", "interval", "runs_per_game", "seconds_per_move"))
        if not standing.winnable:
            report["share_of_winnable"] = None
        report["faults"] = [
            {"number": str(fault.number), "detail": fault.detail, "traceback": fault.traceback}
            for fault in standing.results
            if fault.detail
        ]
        summary = str(standing)
        if first is not None and standing.games:
            versus = bots.compare(standing, first)
            report["against_first"] = {"difference": versus.difference, "interval": versus.interval}
            summary += f"\n{name} against {arguments.bots[0]}: {versus}"
        first = first or standing
        reports.append(report)
        if not arguments.json:
            print(f"{name} on {rules}:\n{textwrap.indent(summary, '  ')}", flush=True)
    if arguments.json:
        print(json.dumps({"rules": str(rules), "bots": reports}))
