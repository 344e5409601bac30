"""Reviews a game: finds the move that lost it, and judges each move by what the player saw."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import attrs

from .._engine._symmetry import reverse_move
from .._play._game import Game, as_game
from .._play._position_base import Status, position_of
from .._play._state import WholePosition
from .._play._view import View, unseen_of
from .._values._deadline import Deadline
from .._values._language import tr, tr_count
from .._values._moves import Move
from .._values._text_enum import TextEnum
from ..bots._features._heuristic import is_harmless
from ..solver import Verdict
from ..solver._budget import Budget
from ..solver._guesses import only_guess
from ..solver._search._searcher import Searcher, SearchRounds
from ..solver._turning_point import LossBounds, locate_loss
from ..solver._visible_losses import is_visibly_lost
from ._comparison import Comparison, SampleSizes, compare
from ._trials import CachingSearcher

_POSITIONS_IF_FINAL, _POSITIONS_OTHERWISE = 65_000, 175_000
# Each step gets a share of the budget that remains when the step begins.
_SHARE_FOR_LOCATING_LOSS, _SHARE_FOR_JUDGING = 0.6, 0.85
_SHARE_FOR_LOSING_MOVE, _SHARE_FOR_BETTER_MOVE = 0.55, 0.7
_GUESSES, _GUESSES_FOR_LOSING_MOVE = SampleSizes(12, 48), SampleSizes(32, 64)
# The moves are judged in rounds, so that a few hard moves cannot use up the budget of the rest.
# In each round, a move may use this share of the budget that remains.
_SHARES_FOR_MOVE = (0.05, 0.25, 1.0)


class Judgement(TextEnum):
    """How good a move was, judged by what the player could see at the time."""

    #: The move did not throw the win away, and no other move was clearly better.
    GOOD = "good"
    #: Another move was clearly better, but this one did not throw the win away.
    RISKY = "risky"
    #: The move threw the win away, but no other move looked better.
    UNLUCKY = "unlucky"
    #: The move threw the win away, and another move was clearly better.
    MISTAKE = "mistake"
    #: A search ran out of positions or time before the move was judged.
    UNKNOWN = "unknown"


@attrs.frozen
class MoveReview:
    """The judgement of one move. ``str()`` gives the message."""

    move: Move
    judgement: Judgement
    #: For a mistake or a risky move, the move that was clearly better.
    better: Move | None
    #: The judgement as a sentence, which names no card that was hidden before the move.
    message: str

    def __str__(self) -> str:
        return self.message


@attrs.frozen
class Review:
    """The result of :func:`review`. ``str()`` gives the summary."""

    #: A review of each move of the game, so ``moves[ply]`` judges ``game.moves[ply]``.
    moves: tuple[MoveReview, ...] = attrs.field(repr=False)
    #: Whether the game could be won before the first move.
    start: Verdict
    #: The ply of the move that threw the win away, or ``None`` if no move is proved to have.
    losing_ply: int | None
    #: A sentence about the game as a whole.
    summary: str

    def __str__(self) -> str:
        return self.summary


def review(
    game: WholePosition, *, max_positions: int | None = None, timeout: float | None = None
) -> Review:
    """Judge each move made so far, and find the move that lost the game.

    **It sees the hidden cards**, but only to tell what was lost. Whether another move was better
    is judged from what the player could see.

    >>> game = Game(5)
    >>> game.play("tail")
    >>> review(game).moves[0].judgement
    Judgement.MISTAKE

    :param game: a game or a session. A deal or a state counts as a game with no moves yet.
    :param max_positions: how many positions the whole call may search. The default depends on the
        rules.
    :param timeout: seconds for the whole call. The moves not judged by then are unknown.
    :return: a judgement of each move, and a summary.
    :raises InvalidValueError: if a number is out of range.
    """
    game = as_game(game)
    if max_positions is None:
        is_final = position_of(game.start).engine.builds_are_final
        max_positions = _POSITIONS_IF_FINAL if is_final else _POSITIONS_OTHERWISE
    budget = Budget(max_positions, Deadline(timeout))
    with budget.share(_SHARE_FOR_LOCATING_LOSS):
        bounds = locate_loss(game.states, SearchRounds(budget))
    losing_ply = bounds.losing_ply(game.ply)
    with budget.share(_SHARE_FOR_JUDGING):
        assessments = _judge_all(game, bounds, budget)
    moves = tuple(_move_reviews(game, assessments, bounds, budget))
    summary = _summary(game, bounds, None if losing_ply is None else moves[losing_ply])
    return Review(moves, bounds.verdict_at(0), losing_ply, summary)


class _Assessment(NamedTuple):
    judgement: Judgement
    message: str
    #: The comparison with the alternatives, if another move was clearly better.
    comparison: Comparison | None = None


def _judge_all(game: Game, bounds: LossBounds, budget: Budget) -> list[_Assessment]:
    """Judge every move. The losing move is judged first, because it matters most."""
    states, moves = game.states, game.moves
    assessments: dict[int, _Assessment] = {}
    losing_ply = bounds.losing_ply(game.ply)
    if losing_ply is not None:
        with budget.share(_SHARE_FOR_LOSING_MOVE):
            view = states[losing_ply].view()
            assessments[losing_ply] = judge_losing_move(view, moves[losing_ply], budget)
    searcher = CachingSearcher(budget)
    unjudged = [ply for ply in range(len(moves)) if ply != losing_ply]
    for share in _SHARES_FOR_MOVE:
        for ply in unjudged:
            verdicts = bounds.verdict_at(ply), bounds.verdict_at(ply + 1)
            with budget.share(share):
                assessments[ply] = _judge(states[ply].view(), moves[ply:], verdicts, searcher)
        unjudged = [ply for ply in unjudged if assessments[ply].judgement is Judgement.UNKNOWN]
        # Later moves are cheaper to judge, because fewer cards are hidden.
        unjudged.sort(reverse=True)
    return [assessments[ply] for ply in range(len(moves))]


def judge_losing_move(view: View, move: Move, budget: Budget) -> _Assessment:
    """Decide whether a move that threw the win away was a mistake or bad luck."""
    comparison = compare(view, [move], _GUESSES_FOR_LOSING_MOVE, CachingSearcher(budget))
    name = _name_of(view, move)
    if comparison.better:
        message = tr("{move} lost the game.", move=name)
        return _Assessment(Judgement.MISTAKE, message, comparison)
    if comparison.is_finished:
        message = tr(
            "{move} lost the game, but that was bad luck: no move looked clearly better.", move=name
        )
        return _Assessment(Judgement.UNLUCKY, message)
    message = tr(
        "{move} lost the game. The search could not tell whether that was bad luck.", move=name
    )
    return _Assessment(Judgement.UNKNOWN, message)


def _judge(
    view: View,
    moves: tuple[Move, ...],
    verdicts: tuple[Verdict, Verdict],
    searcher: CachingSearcher,
) -> _Assessment:
    """Judge the first of the moves, which is not known to have lost the game.

    ``verdicts`` are those of the real game before and after that move.
    """
    if searcher.budget.deadline.has_passed:
        return _Assessment(Judgement.UNKNOWN, tr("There was no time to judge this move."))
    move = moves[0]
    before, after = verdicts
    may_have_lost = before is not Verdict.UNWINNABLE and after is not Verdict.WINNABLE
    masked, name = position_of(view), _name_of(view, move)
    if len(view.legal_moves()) == 1:
        return _Assessment(Judgement.GOOD, tr("{move} was the only move.", move=name))
    if reverse_move(masked, move):
        message = tr("{move} was safe, because the cards could be moved back.", move=name)
        return _Assessment(Judgement.GOOD, message)
    if is_visibly_lost(masked, unseen_of(view)):
        message = tr("{move} did no harm, because the game was already lost.", move=name)
        return _Assessment(Judgement.GOOD, message)
    if not may_have_lost and masked.engine.builds_are_final and is_harmless(masked, move):
        return _Assessment(Judgement.GOOD, tr("{move} did not block any card.", move=name))
    if not may_have_lost:
        # With only one guess, the real game has already shown that no move could keep more.
        comparison = Comparison(None, is_finished=only_guess(view) is not None)
        if not (comparison.is_finished or searcher.budget.is_spent):
            comparison = compare(view, moves, _GUESSES, searcher)
        if comparison.better:
            return _Assessment(Judgement.RISKY, tr("{move} was risky.", move=name), comparison)
        if comparison.is_finished:
            message = tr("{move} did no harm, and no move looked clearly better.", move=name)
            return _Assessment(Judgement.GOOD, message)
    message = tr("{move} was too hard for the search to judge.", move=name)
    return _Assessment(Judgement.UNKNOWN, message)


def _name_of(view: View, move: Move) -> str:
    """Return the move in words that can start a sentence."""
    return tr("Dealing the tail") if move.target is None else view.describe(move)


def _move_reviews(
    game: Game, assessments: list[_Assessment], bounds: LossBounds, budget: Budget
) -> Iterator[MoveReview]:
    """Yield each move's review, with advice where another move was better.

    The better move was chosen without peeking, so it is also tried on the real cards.
    """
    searcher = Searcher()
    steps = zip(game.states, game.moves, assessments, strict=False)
    for ply, (state, move, (judgement, message, comparison)) in enumerate(steps):
        if comparison is None or comparison.better is None:
            yield MoveReview(move, judgement, None, message)
            continue
        real_verdict = None
        if bounds.verdict_at(ply) is Verdict.WINNABLE:
            with budget.share(_SHARE_FOR_BETTER_MOVE):
                after = position_of(state.apply(comparison.better))
                real_verdict = searcher.decide(after, budget).verdict
        advice = _describe_better_move(state.view(), comparison, real_verdict)
        yield MoveReview(move, judgement, comparison.better, f"{message} {advice}")


def _describe_better_move(view: View, comparison: Comparison, real_verdict: Verdict | None) -> str:
    assert comparison.better is not None
    name = _name_of(view, comparison.better)
    if real_verdict is Verdict.UNWINNABLE:
        return tr(
            "{move} had a better chance, although with these hidden cards it would have lost.",
            move=name,
        )
    if comparison.guesses == 1:
        return tr("{move} would have kept the game winnable.", move=name)
    if real_verdict is Verdict.UNKNOWN:
        return tr(
            "{move} had a better chance, although with these hidden cards the search found no win "
            "after it.",
            move=name,
        )
    if not comparison.kept:
        return tr(
            "{move} was safer. It kept {kept} of the {count} winnable arrangements of the hidden "
            "cards that were tried, and the move that was played kept none.",
            move=name,
            kept=comparison.kept_by_better,
            count=comparison.guesses,
        )
    return tr_count(
        "{move} was safer. Of {count} winnable arrangement of the hidden cards that was tried, "
        "it kept {kept} winnable, and the move that was played kept only {kept_by_played}.",
        "{move} was safer. Of {count} winnable arrangements of the hidden cards that were tried, "
        "it kept {kept} winnable, and the move that was played kept only {kept_by_played}.",
        comparison.guesses,
        move=name,
        kept=comparison.kept_by_better,
        kept_by_played=comparison.kept,
    )


def _summary(game: Game, bounds: LossBounds, losing: MoveReview | None) -> str:
    if losing is not None:
        return tr("The game was lost at move {number}. {why}", number=bounds.won + 1, why=losing)
    if bounds.lost == 0:
        return tr("The deal was lost from the start: no moves could have won it.")
    if game.state.status is Status.WON:
        return tr("The game was won.")
    if bounds.won == game.ply:
        return tr("The game can still be won.")
    if bounds.won < 0:
        return tr("The search could not tell whether the deal could be won.")
    return tr_count(
        "The game could still be won after {count} move. "
        "The search could not judge the later moves.",
        "The game could still be won after {count} moves. "
        "The search could not judge the later moves.",
        bounds.won,
    )
