"""The commands that answer at once: show, solve, hint and variants."""

from __future__ import annotations

import argparse
import json
import sys

from .. import bots, render, solver
from .._values._checks import counted
from .._values._deal import Deal
from .._values._rules import SCORPION, VARIANTS, Build, EmptyColumn, Rules, Runs, TailTiming
from ._sources import Source
from ._terminal import print_stderr, print_text, table_text


def show(arguments: argparse.Namespace) -> None:
    name = arguments.source
    if name is None:
        name = str(Deal.shuffled(arguments.rules or SCORPION).number)
        print_stderr(f"Deal {name}")
    source, reveal = Source(name, arguments.rules), arguments.reveal
    position = source.game().state if reveal else source.view()
    if arguments.format == "svg":
        sys.stdout.write(
            render.svg(position, reveal=reveal).encode("ascii", "xmlcharrefreplace").decode()
        )
    elif arguments.format == "position":
        sys.stdout.write(position.to_text())
    else:
        print(table_text(position, ascii_only=arguments.ascii, reveal=reveal))


def solve(arguments: argparse.Namespace) -> None:
    state = Source(arguments.source, arguments.rules).game().state
    found = solver.solve(state, max_positions=arguments.max_positions, timeout=arguments.timeout)
    if arguments.json:
        answer = {
            "rules": str(state.rules),
            "verdict": found.verdict,
            "moves": [str(move) for move in found.moves],
            "reason": found.reason and str(found.reason),
            "positions": found.positions,
        }
        print(json.dumps(answer))
        return
    searched = f"{counted(found.positions, 'position')} searched"
    if found.verdict is solver.Verdict.WINNABLE:
        print(f"winnable in {counted(len(found.moves), 'move')} ({searched})")
        for number, move in enumerate(found.moves, 1):
            print_text(f"{number:3}. {state.describe(move)}")
            state = state.apply(move)
    elif found.verdict is solver.Verdict.UNWINNABLE:
        print_text(f"unwinnable: {found.reason or f'every line loses ({searched})'}")
    else:
        print(f"unknown: the budget ran out ({searched})")


def hint(arguments: argparse.Namespace) -> None:
    found = bots.hint(Source(arguments.source, arguments.rules).view(), timeout=arguments.timeout)
    if arguments.json:
        answer = {
            "move": found.move and str(found.move),
            "reason": found.reason,
            "message": found.message,
            "lost": found.knot and str(found.knot),
        }
        print(json.dumps(answer))
    else:
        print_text(found.message)


def variants(arguments: argparse.Namespace) -> None:
    for name, rules in VARIANTS.items():
        print(f"{name:17} {', '.join(_features(rules))}")


def _features(rules: Rules) -> list[str]:
    kind_of_cell = "free cell" if rules.refill_cells else "reserve cell"
    features = {
        counted(rules.decks, "deck"): True,
        counted(rules.suits, "suit"): rules.suits < 4,
        counted(len(rules.sizes), "column"): True,
        f"{sum(rules.face_down)} face down": True,
        f"tail of {rules.tail_size}": rules.tail_size > 0,
        counted(rules.cells, kind_of_cell): rules.cells > 0,
        "any card to a space": rules.empty_column is EmptyColumn.ANY,
        "alternate colours": rules.build is Build.ALTERNATE_COLOR,
        "runs stay": rules.runs is Runs.STAY,
        "tail when stuck": rules.tail_timing is TailTiming.WHEN_STUCK,
    }
    return [feature for feature, applies in features.items() if applies]
