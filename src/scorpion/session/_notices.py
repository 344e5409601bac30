"""What a player is told about how the game stands."""

from __future__ import annotations

import attrs

from .._play._game import Game
from .._play._position_base import Status
from .._values._language import tr, tr_count, translatable
from .._values._text_enum import TextEnum
from ..solver import Knot, TurningPoint, Verdict, is_dead_end, solve, why_lost

_POSITIONS_FOR_START = 10_000

# The knot behind a loss is left unsaid, since it may name hidden cards.
_VERDICTS = {
    Verdict.WINNABLE: translatable("Yes: this game can still be won."),
    Verdict.UNWINNABLE: translatable("No: it cannot be won from here."),
    Verdict.UNKNOWN: translatable("The search could not tell whether this game can still be won."),
}


class NoticeKind(TextEnum):
    """Why there is no point in playing on."""

    #: Every run is finished.
    WON = "won"
    #: No move is left.
    STUCK = "stuck"
    #: Moves are left, but none can ever turn up a card, deal the tail or finish a run.
    DEAD_END = "dead-end"
    #: The cards in sight tie a knot, though there may still be runs to score.
    LOST = "lost"


@attrs.frozen
class Notice:
    """News of the game's end. It is fair, and ``str()`` gives the message."""

    kind: NoticeKind
    message: str
    #: For a lost game, the proof.
    knot: Knot | None = None

    def __str__(self) -> str:
        return self.message


def notice_for(game: Game, dead_end_positions: int, timeout: float | None) -> Notice | None:
    view = game.state.view()
    if view.status is Status.WON:
        message = tr_count("You won, in {count} move!", "You won, in {count} moves!", game.ply)
        return Notice(NoticeKind.WON, message)
    if view.status is Status.STUCK:
        return Notice(NoticeKind.STUCK, tr("Stuck: no move is left."))
    if is_dead_end(view, max_positions=dead_end_positions, timeout=timeout):
        return Notice(NoticeKind.DEAD_END, tr("Dead end: the moves that are left lead nowhere."))
    if knot := why_lost(view):
        return Notice(NoticeKind.LOST, tr("This game cannot be won: {why}.", why=knot), knot)
    return None


def verdict_words(verdict: Verdict) -> str:
    return tr(_VERDICTS[verdict])


def taken_back_words(point: TurningPoint | None, game: Game, timeout: float | None = None) -> str:
    if point is None:
        if (
            solve(game.start, max_positions=_POSITIONS_FOR_START, timeout=timeout).verdict
            is Verdict.UNWINNABLE
        ):
            return tr("This game was lost before the first move.")
        return tr("The search found no point at which this game could be won.")
    if point.move is None:
        return tr("There is no need to go back: this game can still be won.")
    number, move = point.ply + 1, point.state.describe(point.move)
    if point.proved:
        return tr("The game was lost at move {number} ({move}).", number=number, move=move)
    return tr("The search found no win after move {number} ({move}).", number=number, move=move)
