"""``scorpion play``: setting a game up, and reading lines until the player leaves."""

from __future__ import annotations

import argparse
import contextlib
import importlib
import sys

from .._values._errors import InvalidValueError, ScorpionError
from .._values._rules import SCORPION
from ..session.protocol import DealChoice
from ._keeper import Keeper
from ._prompt import Prompt
from ._save_file import SaveFile
from ._sources import Source
from ._terminal import explain, fitted, is_closed_pipe, say


def run(arguments: argparse.Namespace) -> None:
    prompt = _set_up(arguments)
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
                if is_closed_pipe(error):
                    raise
                say(fitted(f"No: {explain(error)}."), ascii_only=arguments.ascii)
    except (EOFError, KeyboardInterrupt):
        print()
    prompt.leave()


def _set_up(arguments: argparse.Namespace) -> Prompt:
    if arguments.source == "-":
        raise InvalidValueError("moves come from standard input, so the game must be in a file")
    if arguments.resume and arguments.rules:
        raise InvalidValueError("--resume goes on under the game's own rules, so takes no --rules")
    source = Source(arguments.source, arguments.rules)
    game = None if arguments.source is None else source.game()
    save = SaveFile(arguments.source, source.text) if source.is_saved_game else None
    keeper = Keeper()
    if game is not None:
        keeper.take_up(game, may_resume=source.is_saved_game)
    elif not arguments.resume:
        kind: DealChoice = (
            "winnable" if arguments.winnable else "daily" if arguments.daily else "any"
        )
        with keeper.session() as session:
            session.new_game(arguments.level or kind, arguments.rules or SCORPION)
    prompt = Prompt(keeper, save, ascii_only=arguments.ascii)
    if arguments.save:
        prompt.save(arguments.save)
    return prompt
