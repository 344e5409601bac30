"""``scorpion odds`` and ``scorpion review``, whose text ``scorpion play`` also uses."""

from __future__ import annotations

import argparse
import json
from collections import Counter
from collections.abc import Iterator

import attrs

from .._play._view import View
from ..coach import Judgement, Odds, Review, odds, review
from ..coach._odds import format_percent
from ..solver import why_lost
from ._sources import Source
from ._terminal import print_text

_UPPER_BOUND_NOTE = "These odds are a ceiling: they assume that you could see every card."


def odds_lines(view: View, found: Odds) -> Iterator[str]:
    if knot := why_lost(view):
        yield f"The game is lost: {knot}."
        return
    if not found.known:
        yield f"The odds are not known: {found}."
        return
    condition = "Given that the deal was winnable" if found.given_winnable else "From here"
    yield f"{condition}, {found}."
    known = [move for move in found.by_move if found.known_by_move[move]]
    for move in sorted(known, key=lambda move: -found.by_move[move]):
        low, high = map(format_percent, found.interval_by_move[move])
        spread = "" if low == high else f" ({low} to {high})"
        yield f"{format_percent(found.by_move[move]):>5}  {view.describe(move)}{spread}"
    for move in found.by_move:
        if move not in known:
            yield f"{'?':>5}  {view.describe(move)}"
    if view.unseen:
        yield _UPPER_BOUND_NOTE


def review_lines(found: Review) -> Iterator[str]:
    yield found.summary
    for number, move in enumerate(found.moves, 1):
        if move.judgement not in (Judgement.GOOD, Judgement.UNKNOWN):
            yield f"{number:3}. {move.judgement}: {move.message}"
    counts = Counter(move.judgement for move in found.moves)
    if counts:
        yield "Moves: " + ", ".join(f"{counts[each]} {each}" for each in Judgement if counts[each])


def run_odds(arguments: argparse.Namespace) -> None:
    view = Source(arguments.source, arguments.rules).view()
    found = odds(
        view,
        samples=arguments.samples,
        max_positions=arguments.max_positions,
        timeout=arguments.timeout,
    )
    if arguments.json:
        answer = attrs.asdict(found, recurse=False)
        for key in ("by_move", "interval_by_move", "known_by_move"):
            answer[key] = {str(move): value for move, value in answer[key].items()}
        print(json.dumps(answer))
    else:
        print_text("\n".join(odds_lines(view, found)))


def run_review(arguments: argparse.Namespace) -> None:
    game = Source(arguments.source, arguments.rules).game()
    found = review(game, max_positions=arguments.max_positions, timeout=arguments.timeout)
    if arguments.json:
        moves = [
            attrs.asdict(each, recurse=False)
            | {"move": str(each.move), "better": each.better and str(each.better)}
            for each in found.moves
        ]
        print(json.dumps(attrs.asdict(found, recurse=False) | {"moves": moves}))
    else:
        print_text("\n".join(review_lines(found)))
