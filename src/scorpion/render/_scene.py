"""What every picture draws from."""

from __future__ import annotations

from .._play import GameState, Status, View
from .._values import Card, InvalidValueError, require, tr_count


class Scene:
    """A view, with the faces of the hidden cards filled in only if they were asked for."""

    def __init__(self, position: View | GameState, reveal: bool) -> None:
        require(position, (View, GameState), "a View or a GameState, such as game.state")
        if reveal and isinstance(position, View):
            raise InvalidValueError("a View has no hidden cards to reveal; pass the GameState")
        self.view = position.view() if isinstance(position, GameState) else position
        shown = position if reveal else self.view
        self.columns: tuple[tuple[Card | None, ...], ...] = shown.columns
        self.tail: tuple[Card | None, ...] = shown.tail

    @property
    def standing(self) -> str:
        view = self.view
        runs, figures = view.rules.total_runs, {"done": view.finished_runs, "score": view.score}
        if view.status is Status.WON:
            return tr_count(
                "{done} of {count} run, score {score}, won",
                "{done} of {count} runs, score {score}, won",
                runs,
                **figures,
            )
        if view.status is Status.STUCK:
            return tr_count(
                "{done} of {count} run, score {score}, stuck",
                "{done} of {count} runs, score {score}, stuck",
                runs,
                **figures,
            )
        return tr_count(
            "{done} of {count} run, score {score}",
            "{done} of {count} runs, score {score}",
            runs,
            **figures,
        )
