"""The cards and the status line that the text and SVG renderers draw."""

from __future__ import annotations

from .._play._position_base import Status
from .._play._state import AnyPosition, GameState, as_state, as_view
from .._play._view import View
from .._values._cards import Card
from .._values._checks import flag
from .._values._errors import InvalidValueError
from .._values._language import tr_count


class Scene:
    """A view and the cards to draw. A hidden card is ``None`` unless ``reveal`` is true."""

    def __init__(self, position: AnyPosition, reveal: bool) -> None:
        self.view = as_view(position)
        shown: View | GameState = self.view
        if flag(reveal, "reveal"):
            if isinstance(position, View):
                raise InvalidValueError(
                    "a View has no hidden cards to reveal; pass the GameState or the Game"
                )
            shown = as_state(position)
        self.columns: tuple[tuple[Card | None, ...], ...] = shown.columns
        self.tail: tuple[Card | None, ...] = shown.tail

    @property
    def status_line(self) -> str:
        view = self.view
        runs = view.rules.total_runs
        figures = {"done": view.finished_runs, "score": view.score}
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
