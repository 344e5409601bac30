"""Defines the commands and their flags."""

from __future__ import annotations

import argparse
import inspect
from collections.abc import Callable

from .. import __version__
from .._engine._engine import Engine
from .._values._deal import deal_number
from .._values._errors import DealError
from ..bots import BOTS
from ..coach import Level
from ..solver._budget import DEFAULT_MAX_POSITIONS
from . import _coaching, _many_deals, _one_position, _play, _stats, _web


def _positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 30 and int(text) > 0):
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def _deal_number(text: str) -> int:
    try:
        number = deal_number(text)
    except DealError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    if isinstance(number, str):
        raise argparse.ArgumentTypeError(f"expected a deal number without ms, not {text!r}")
    return number


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="scorpion", description="Play, solve and study Scorpion solitaire.", allow_abbrev=False
    )
    build = "pure Python" if inspect.isfunction(Engine.legal_moves) else "compiled"
    parser.add_argument("--version", action="version", version=f"scorpion {__version__} ({build})")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(
        name: str, run: Callable[[argparse.Namespace], None], summary: str
    ) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.set_defaults(run=run)
        if name != "variants":
            sub.add_argument(
                "--rules",
                help="a preset and any changes to it, such as 'wasp runs=stay' (default: scorpion)",
            )
        return sub

    play = command("play", _play.run, "play in the terminal")
    start = play.add_mutually_exclusive_group()
    _add_source(start, optional=True)
    start.add_argument("--winnable", action="store_true", help="deal a game that can be won")
    start.add_argument(
        "--level",
        choices=[level.value for level in Level],
        help="deal a winnable game of that level",
    )
    start.add_argument("--daily", action="store_true", help="deal today's game")
    start.add_argument("--resume", action="store_true", help="continue your current game")
    play.add_argument("--save", metavar="FILE", help="save the game to this new file")
    _add_ascii(play)

    web = command("web", _web.run, "play in the browser, or export the game as a static site")
    _add_source(web, optional=True)
    web.add_argument(
        "--port", type=int, default=0, help="the port to listen on (default: any free port)"
    )
    web.add_argument("--no-browser", action="store_true", help="only print the address")
    site = web.add_mutually_exclusive_group()
    site.add_argument("--export", metavar="DIR", help="write the game to DIR as a static site")
    site.add_argument("--serve", metavar="DIR", help="serve the static site in DIR, to try it")
    web.add_argument(
        "--pyodide", metavar="DIR", help="copy Pyodide from DIR instead of using a CDN"
    )
    web.add_argument(
        "--endpoint", metavar="URL", help="export a page that calls your own server at URL"
    )

    stats = command("stats", _stats.run, "show your statistics, from the terminal and the browser")
    _add_json(stats)
    change = stats.add_mutually_exclusive_group()
    change.add_argument("--export", metavar="FILE", help="write your games and settings to FILE")
    change.add_argument(
        "--import", metavar="FILE", dest="imported", help="add the games and settings from FILE"
    )
    change.add_argument("--reset", action="store_true", help="delete your games and settings")

    show = command("show", _one_position.show, "print a deal or a position")
    _add_source(show, optional=True)
    show.add_argument(
        "--format",
        choices=["text", "svg", "position"],
        default="text",
        help="the output format (default: text)",
    )
    show.add_argument("--reveal", action="store_true", help="show the hidden cards")
    _add_ascii(show)

    solve = command(
        "solve", _one_position.solve, "say whether a game can be won, seeing every card"
    )
    _add_source(solve, optional=False)
    _add_budget(solve)
    _add_timeout(solve)
    _add_json(solve)

    hint = command("hint", _one_position.hint, "suggest a move, seeing only what a player sees")
    _add_source(hint, optional=False)
    _add_timeout(hint)
    _add_json(hint)

    odds = command("odds", _coaching.run_odds, "give the chances, seeing only what a player sees")
    odds.add_argument(
        "--samples",
        type=_positive,
        metavar="N",
        help="how many arrangements of the hidden cards to try (default: as many as needed)",
    )
    review = command("review", _coaching.run_review, "judge each move of a saved game")
    for coach in (odds, review):
        _add_source(coach, optional=False)
        coach.add_argument(
            "--max-positions",
            type=_positive,
            metavar="N",
            help="how many positions to search at most",
        )
        _add_timeout(coach)
        _add_json(coach)

    survey = command("survey", _many_deals.survey, "solve many deals and give the winnable share")
    _add_deals(survey)
    survey.add_argument(
        "--save", metavar="FILE", help="write each verdict to FILE, or resume from FILE"
    )

    arena = command("arena", _many_deals.arena, "measure bots on the same deals")
    arena.add_argument(
        "bots",
        nargs="+",
        metavar="BOT",
        help=f"{', '.join(BOTS)} or module:Name, with any arguments: sampling,samples=8",
    )
    _add_deals(arena)
    arena.add_argument("--winnable", action="store_true", help="play only the winnable deals")
    arena.add_argument(
        "--seed",
        type=int,
        help="the seed for each bot that takes one (default for built-in bots: 0)",
    )
    arena.add_argument(
        "--move-timeout",
        type=float,
        metavar="SECONDS",
        help="a bot loses the game if a move takes longer",
    )
    arena.add_argument(
        "--save", metavar="FILE", help="write each game to FILE, or resume from FILE"
    )
    arena.add_argument(
        "--retry",
        action="store_true",
        help="when resuming, replay the games in which a bot raised an error",
    )

    command("variants", _one_position.variants, "list the presets")
    return parser


def _add_source(parser: argparse._ActionsContainer, *, optional: bool) -> None:
    parser.add_argument(
        "source",
        metavar="NUMBER|FILE",
        nargs="?" if optional else None,
        help="a deal number, share code or link, position file or saved game"
        + " (default: a random deal)" * optional,
    )


def _add_deals(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--count", type=_positive, default=1000, help="how many deals (default: 1000)"
    )
    parser.add_argument(
        "--first", type=_deal_number, default=1, help="the first deal's number (default: 1)"
    )
    parser.add_argument(
        "--workers", type=_positive, help="how many processes (default: one for each core)"
    )
    _add_budget(parser)
    _add_json(parser)


def _add_budget(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--max-positions",
        type=_positive,
        default=DEFAULT_MAX_POSITIONS,
        metavar="N",
        help="how many positions to search in a deal (default: %(default)s)",
    )


def _add_timeout(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--timeout", type=float, metavar="SECONDS", help="stop searching after this long"
    )


def _add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="write the answer as JSON")


def _add_ascii(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--ascii", action="store_true", help="write cards as TH, without suit symbols"
    )
