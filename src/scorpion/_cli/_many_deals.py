"""The commands that run over many deals: survey and arena."""

from __future__ import annotations

import argparse
import functools
import json
import os
import pkgutil
import sys
import textwrap
from collections.abc import Callable, Iterator

import attrs

from .. import bots
from .._values import SCORPION, InvalidValueError, as_rules
from ..bots._door import describe_fault
from ..survey import Outcome, Tally, outcomes
from ._terminal import progress


def _numbers(arguments: argparse.Namespace) -> range:
    return range(arguments.first, arguments.first + arguments.count)


def survey(arguments: argparse.Namespace) -> None:
    rules = as_rules(arguments.rules or SCORPION)

    def watched() -> Iterator[Outcome]:
        with progress(arguments.count, "deal") as tick:
            for outcome in outcomes(
                _numbers(arguments),
                rules,
                max_positions=arguments.max_positions,
                workers=arguments.workers,
                path=arguments.save,
            ):
                tick(outcome)
                yield outcome

    tally = Tally.of(watched())
    if arguments.json:
        figures = {"deals": tally.deals, "rate": tally.rate, "interval": tally.interval}
        print(json.dumps({"rules": str(rules), **attrs.asdict(tally), **figures}))
    else:
        print(f"{rules}: {tally}")


_FIGURES = (
    *("games", "wins", "rate", "interval", "winnable", "unknown", "share_of_winnable"),
    *("runs_per_game", "seconds_per_move", "endings"),
)


def arena(arguments: argparse.Namespace) -> None:
    rules = as_rules(arguments.rules or SCORPION)
    makers = [(name, _bot_maker(name, arguments.seed)) for name in arguments.bots]
    first, reports = None, []
    for name, make_bot in makers:
        total = None if arguments.winnable else arguments.count
        with progress(total, "game") as tick:
            standing = bots.arena(
                make_bot,
                _numbers(arguments),
                rules,
                winnable_only=arguments.winnable,
                max_positions=arguments.max_positions,
                workers=arguments.workers,
                on_result=tick,
            )
        report = {"bot": name} | {figure: getattr(standing, figure) for figure in _FIGURES}
        summary = str(standing)
        if first is not None:
            versus = bots.compare(standing, first)
            report["against_first"] = {"difference": versus.difference, "interval": versus.interval}
            summary += f"\n{name} against {arguments.bots[0]}: {versus}"
        first = first or standing
        reports.append(report)
        if not arguments.json:
            print(f"{name} on {rules}:\n{textwrap.indent(summary, '  ')}", flush=True)
    if arguments.json:
        print(json.dumps({"rules": str(rules), "bots": reports}))


def _bot_maker(name: str, seed: int) -> Callable[[], bots.Bot]:
    if name not in bots.BOTS and ":" not in name:
        raise InvalidValueError(f"{name!r} is not a bot; use {', '.join(bots.BOTS)} or module:Name")
    # As `python -m` does, so that a bot in the working folder is found.
    if name not in bots.BOTS and os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    make_bot = functools.partial(_make_bot, name, seed)
    try:
        bot = make_bot()
    except Exception as error:
        raise InvalidValueError(f"cannot make {name}: {describe_fault(error)}") from error
    if not hasattr(bot, "choose"):
        raise InvalidValueError(f"{name} is not a bot: it has no choose(view)")
    return make_bot


def _make_bot(name: str, seed: int) -> bots.Bot:
    bot: bots.Bot = (
        bots.BOTS[name](seed=seed) if name in bots.BOTS else pkgutil.resolve_name(name)()
    )
    return bot
