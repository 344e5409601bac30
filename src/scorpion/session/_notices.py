"""The sentences that tell a player how the game stands, and where it could be won."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from .._play._game import Game
from .._play._position_base import Status
from .._play._view import View
from .._values._language import tr, tr_count, translatable
from .._values._moves import Move
from .._values._text_enum import TextEnum
from ..solver import Knot, TurningPoint, Verdict, is_dead_end, solve, why_lost
from ._record import GameRecord

_POSITIONS_FOR_START = 10_000

# These do not say why a game is lost, because the reason may name hidden cards.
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
    #: The visible cards block one another for good, though there may still be runs to score.
    LOST = "lost"


@attrs.frozen
class Notice:
    """Says that a game is over or cannot be won. It depends on no hidden card."""

    kind: NoticeKind
    #: The sentence to show, which ``str()`` also gives.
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
        at_start = solve(game.start, max_positions=_POSITIONS_FOR_START, timeout=timeout)
        if at_start.verdict is Verdict.UNWINNABLE:
            return tr("This game was lost before the first move.")
        return tr("The search found no point at which this game could be won.")
    if point.move is None:
        return tr("There is no need to go back: this game can still be won.")
    number, move = point.ply + 1, point.state.describe(point.move)
    if point.proved:
        return tr("The game was lost at move {number} ({move}).", number=number, move=move)
    return tr("The search found no win after move {number} ({move}).", number=number, move=move)


def steps_to_redo(game: Game) -> Iterator[tuple[View, Move]]:
    """Yield each undone move with the view before it, and leave the game unchanged."""
    game = game.copy()
    while game.can_redo:
        yield game.state.view(), game.redo()


def solution_words(won: Game | None, game: Game, timeout: float | None = None) -> str:
    if won is None:
        return taken_back_words(None, game, timeout)
    if won.ply == game.ply:
        return tr("Here is a way to win from where you are.")
    if won.ply == 0:
        return tr("Here is a way to win from the start.")
    return tr("Here is a way to win from where you were after move {number}.", number=won.ply)


def marks_of(record: GameRecord) -> dict[str, str]:
    """Return why the game is "aided" and why it is "practice", for each of those that it is."""
    marks = {}
    if not record.unaided:
        if record.hints:
            marks["aided"] = tr("This game counts as aided, because you took a hint.")
        elif record.undos:
            marks["aided"] = tr("This game counts as aided, because you took a move back.")
        else:
            marks["aided"] = tr(
                "This game counts as aided, because you went back, saw the odds or had help "
                "from the solver."
            )
    if record.listing.practice and record.game.number is None:
        marks["practice"] = tr("This game is practice, because it did not start from a deal.")
    elif record.listing.practice:
        marks["practice"] = tr(
            "This game is practice, because you have played this deal before or it came with "
            "moves already made."
        )
    return marks
