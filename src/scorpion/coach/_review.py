"""A judgement of each move of a game."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import attrs

from .._engine._symmetry import reverse_move
from .._play._game import Game, as_game
from .._play._position_base import Status, position_of
from .._play._state import GameState, WholePosition
from .._play._view import View, unseen_of
from .._values._deadline import Deadline
from .._values._language import clauses, tr, tr_count
from .._values._moves import Move
from .._values._text_enum import TextEnum
from ..bots._features._heuristic import is_harmless
from ..solver import Verdict
from ..solver._budget import Budget
from ..solver._guesses import BudgetedSearcher
from ..solver._search._searcher import Searcher, SearchRounds
from ..solver._turning_point import LossBounds, locate_loss
from ..solver._visible_losses import is_visibly_lost
from ._comparison import MoveWeigher, Weighed

_POSITIONS_IF_FINAL, _POSITIONS_OTHERWISE = 65_000, 175_000
# Each is a share of what then remains of the budget.
_SHARE_FOR_TRUTH, _SHARE_FOR_JUDGING = 0.6, 0.85
_SHARE_FOR_LOSING_MOVE, _SHARE_FOR_BETTER_MOVE = 0.55, 0.7
# How many winnable guesses a move is tried on at first, and then if it looks bad.
_GUESSES, _GUESSES_FOR_LOSING_MOVE = (12, 48), (64, 64)
_FEWEST_TO_CALL_IT_LUCK = 12
_EVEN_SHARES = 3  # Many moves need no search, so one that does may have so many even shares.


class Judgement(TextEnum):
    """What a move deserves, by what the player could see then."""

    #: It did not throw the win away, and no move was found to be clearly better.
    GOOD = "good"
    #: Another move was clearly better, but this one did not throw the win away.
    RISKY = "risky"
    #: It threw the win away, but was as good as any.
    UNLUCKY = "unlucky"
    #: It threw the win away, and another move was clearly better.
    MISTAKE = "mistake"
    #: The budget or the time ran out first.
    UNKNOWN = "unknown"


@attrs.frozen
class MoveReview:
    """The judgement of one move. ``str()`` gives the message."""

    move: Move
    judgement: Judgement
    #: For a mistake or a risky move, the move that was clearly better.
    better: Move | None
    #: A sentence that says so. It names no card that was hidden then.
    message: str

    def __str__(self) -> str:
        return self.message


@attrs.frozen
class Review:
    """What :func:`review` found. ``str()`` gives the summary."""

    #: One for each move of the game, so ``moves[ply]`` judges ``game.moves[ply]``.
    moves: tuple[MoveReview, ...] = attrs.field(repr=False)
    #: Whether the game could be won before the first move.
    start: Verdict
    #: The ply of the move that threw the win away, if one is proved to have.
    losing_ply: int | None
    summary: str

    def __str__(self) -> str:
        return self.summary


def review(
    game: WholePosition, *, max_positions: int | None = None, timeout: float | None = None
) -> Review:
    """Judge each move made so far. **It sees the hidden cards**, but only to tell what was lost.

    Whether another move was better is judged from what the player could see.

    >>> game = Game(Deal.numbered(5))
    >>> game.play(Move.parse("tail"))
    >>> review(game).moves[0].judgement
    Judgement.MISTAKE

    :param max_positions: the budget for the whole call. The default suits the rules.
    :param timeout: seconds for the whole call. The moves not judged by then are unknown.
    """
    game = as_game(game)
    if max_positions is None:
        is_final = position_of(game.start).engine.builds_are_final
        max_positions = _POSITIONS_IF_FINAL if is_final else _POSITIONS_OTHERWISE
    budget = Budget(max_positions, Deadline(timeout))
    with budget.share(_SHARE_FOR_TRUTH):
        bracket = locate_loss(game.states, SearchRounds(budget))
    losing_ply = bracket.losing_ply(game.ply)
    with budget.share(_SHARE_FOR_JUDGING):
        judged = _judge_all(game, bracket, budget)
    moves = tuple(_reviews(game, judged, bracket, budget))
    summary = _summary(game, bracket, None if losing_ply is None else moves[losing_ply])
    return Review(moves, bracket.verdict_at(0), losing_ply, summary)


class _Judged(NamedTuple):
    judgement: Judgement
    message: str
    #: How it compares, if another move was clearly better.
    weighed: Weighed | None = None


def _judge_all(game: Game, bracket: LossBounds, budget: Budget) -> list[_Judged]:
    """The losing move comes first, as it matters most."""
    states, moves = game.states, game.moves
    judged: dict[int, _Judged] = {}
    if (ply := bracket.losing_ply(game.ply)) is not None:
        with budget.share(_SHARE_FOR_LOSING_MOVE):
            judged[ply] = judge_losing_move(states[ply].view(), moves[ply], budget)
    weigher = MoveWeigher(BudgetedSearcher(budget))
    for ply, move in enumerate(moves):
        if ply not in judged:
            moves_after = len(moves) - ply - 1
            with budget.share(_EVEN_SHARES / (_EVEN_SHARES + moves_after)):
                may_have_lost = bracket.won <= ply < bracket.lost
                judged[ply] = _judge(
                    states[ply], move, weigher, budget, may_have_lost=may_have_lost
                )
    return [judged[ply] for ply in range(len(moves))]


def judge_losing_move(view: View, move: Move, budget: Budget) -> _Judged:
    at_first, at_most = _GUESSES_FOR_LOSING_MOVE
    weighed = MoveWeigher(BudgetedSearcher(budget)).weigh(
        view, move, at_first=at_first, at_most=at_most
    )
    named = view.describe(move)
    if weighed.better:
        return _Judged(Judgement.MISTAKE, tr("{move} threw the win away", move=named), weighed)
    if weighed.is_thorough or (weighed.guesses >= _FEWEST_TO_CALL_IT_LUCK and not budget.is_spent):
        message = tr(
            "{move} threw the win away, but nothing in sight was clearly better", move=named
        )
        return _Judged(Judgement.UNLUCKY, message)
    message = tr(
        "{move} threw the win away; the search could not tell whether that was luck", move=named
    )
    return _Judged(Judgement.UNKNOWN, message)


def _judge(
    state: GameState, move: Move, weigher: MoveWeigher, budget: Budget, *, may_have_lost: bool
) -> _Judged:
    """For any move but one that is known to have thrown the win away."""
    if budget.deadline.has_passed:
        return _Judged(Judgement.UNKNOWN, tr("this move was not judged in time"))
    view = state.view()
    masked, named = position_of(view), view.describe(move)
    if len(view.legal_moves()) == 1:
        return _Judged(Judgement.GOOD, tr("{move} was the only move", move=named))
    if reverse_move(masked, move):
        return _Judged(Judgement.GOOD, tr("{move} could be taken back", move=named))
    if is_visibly_lost(masked, unseen_of(view)):
        return _Judged(
            Judgement.GOOD, tr("{move} did no harm, as the game was plainly lost", move=named)
        )
    if not may_have_lost and masked.engine.builds_are_final and is_harmless(masked, move):
        return _Judged(Judgement.GOOD, tr("{move} blocked nothing", move=named))
    if not (may_have_lost or budget.is_spent):
        weighed = weigher.weigh(view, move, at_first=_GUESSES[0], at_most=_GUESSES[1])
        if weighed.better:
            return _Judged(Judgement.RISKY, tr("{move} was risky", move=named), weighed)
        if not budget.deadline.has_passed:
            message = tr(
                "{move} cost nothing, and no move was found to be clearly better", move=named
            )
            return _Judged(Judgement.GOOD, message)
    return _Judged(
        Judgement.UNKNOWN, tr("{move} could not be judged within the budget", move=named)
    )


def _reviews(
    game: Game, judged: list[_Judged], bracket: LossBounds, budget: Budget
) -> Iterator[MoveReview]:
    """A move is better by what the player could see, so it is also tried on the real cards."""
    searcher = Searcher()
    steps = zip(game.states, game.moves, judged, strict=False)
    for ply, (state, move, (judgement, message, weighed)) in enumerate(steps):
        if weighed is None or weighed.better is None:
            yield MoveReview(move, judgement, None, message)
            continue
        as_cards_lay = None
        if bracket.verdict_at(ply) is Verdict.WINNABLE:
            with budget.share(_SHARE_FOR_BETTER_MOVE):
                after = position_of(state.apply(weighed.better))
                as_cards_lay = searcher.decide(after, budget).verdict
        comparison = _comparison(state.describe(weighed.better), weighed, as_cards_lay)
        yield MoveReview(move, judgement, weighed.better, clauses(message, comparison))


def _comparison(better: str, weighed: Weighed, as_cards_lay: Verdict | None) -> str:
    if as_cards_lay is Verdict.UNWINNABLE:
        return tr(
            "{move} was the better bet, though as the cards lay it would have lost", move=better
        )
    if weighed.guesses == 1:
        return tr("{move} would have kept the win", move=better)
    if as_cards_lay is Verdict.UNKNOWN:
        return tr(
            "{move} was the better bet, though as the cards lay no win after it was found",
            move=better,
        )
    return tr_count(
        "{move} was the better bet: of {count} guess at the hidden cards that could be won, "
        "it keeps {kept} and this move {kept_by_played}",
        "{move} was the better bet: of {count} guesses at the hidden cards that could be won, "
        "it keeps {kept} and this move {kept_by_played}",
        weighed.guesses,
        move=better,
        kept=weighed.kept_by_better,
        kept_by_played=weighed.kept,
    )


def _summary(game: Game, bracket: LossBounds, losing: MoveReview | None) -> str:
    if losing is not None:
        return tr("The game was lost at move {number}: {why}.", number=bracket.won + 1, why=losing)
    if bracket.lost == 0:
        return tr("The deal was lost from the start: no moves could have won it.")
    if game.state.status is Status.WON:
        return tr("The game was won.")
    if bracket.won == game.ply:
        return tr("The game can still be won.")
    if bracket.won < 0:
        return tr("The search could not tell whether the deal could be won.")
    return tr_count(
        "The game could still be won after {count} move; the search could not tell what came next.",
        "The game could still be won after {count} moves; "
        "the search could not tell what came next.",
        bracket.won,
    )
