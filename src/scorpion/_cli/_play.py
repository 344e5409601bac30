"""``scorpion play``: setting a game up, and reading lines until the player leaves."""

from __future__ import annotations

import argparse
import contextlib
import datetime
import importlib
import sys

from .._play import Game
from .._values import SCORPION, InvalidValueError, ScorpionError
from ..coach import daily_deal, graded_deal
from ..solver import winnable_deal
from ._prompt import Prompt
from ._sources import Source
from ._terminal import explain, say


def run(arguments: argparse.Namespace) -> None:
    if arguments.source == "-":
        raise InvalidValueError("moves come from standard input, so the game must be in a file")
    path = None
    if arguments.winnable:
        game = Game(winnable_deal(arguments.rules or SCORPION))
    elif arguments.level:
        game = Game(graded_deal(arguments.level, arguments.rules or SCORPION))
    elif arguments.daily:
        game = Game(daily_deal(datetime.date.today(), arguments.rules or SCORPION))
    else:
        source = Source(arguments.source, arguments.rules)
        game = source.game()
        path = arguments.source if source.is_saved_game else None
    prompt = Prompt(game, path, ascii_only=arguments.ascii)
    if arguments.save:
        prompt.save(arguments.save)
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            importlib.import_module("readline")  # Gives input() editing and history.
    try:
        prompt.greet()
        while not prompt.is_over:
            line = input("> " if sys.stdin.isatty() else "")
            try:
                prompt.obey(line)
            except (ScorpionError, OSError) as error:
                if isinstance(error, BrokenPipeError):
                    raise
                say(f"No: {explain(error)}.", ascii_only=arguments.ascii)
    except (EOFError, KeyboardInterrupt):
        print()
    prompt.leave()
