"""The state that ends every reply."""

from __future__ import annotations

import math

from .._play import View
from .._values import Column
from ..render import Layout, layout
from ..render._door import arrange
from ._endings import may_finish
from ._fields import Data
from ._house import House
from ._notices import notice_for
from ._replies import move_data, notice_data, rules_data, table_data
from ._sitting import Sitting

_QUICK_DEAD_END_POSITIONS = 200  # Few enough that every reply can afford them.
_SHRINK, _SMALLEST_CARD = 0.88, 46  # In big steps, so that the cards seldom change their size.


def state_data(sitting: Sitting, house: House, size: Data | None) -> Data:
    game, view, is_shared = sitting.game, sitting.game.state.view(), house.shares(sitting)
    return {
        "game": sitting.id,
        "version": sitting.version,
        "rules": rules_data(view.rules),
        "kind": sitting.kind,
        "date": sitting.date and sitting.date.isoformat(),
        "number": str(game.number) if is_shared and game.number else None,
        "peeking": bool(house.options.peeking),
        "sharing": is_shared,
        "status": view.status.value,
        "score": view.score,
        "finished_runs": view.finished_runs,
        "ply": game.ply,
        "can_undo": game.can_undo,
        "can_redo": game.can_redo,
        "can_finish": may_finish(view),
        "seconds": int(sitting.watch.seconds),
        "clock_running": sitting.watch.is_running,
        "undos": sitting.undos,
        "hints": sitting.hints,
        "unaided": sitting.unaided,
        "notice": notice_data(notice_for(game, _QUICK_DEAD_END_POSITIONS, None)),
        "moves": [move_data(view, move) for move in view.legal_moves()],
        **table_data(game, _readable_layout(view, **size) if size else None),
    }


def _readable_layout(view: View, width: float, height: float) -> Layout:
    """If a column would be squeezed past reading, the cards shrink; then the page must scroll."""
    table = layout(view, width=width, height=height)
    card_width = table.places[Column(0)].width
    while table.readable_height > height and card_width * _SHRINK >= _SMALLEST_CARD:
        card_width *= _SHRINK
        table = arrange(view, card_width, width, height)
    return arrange(view, card_width, width, max(height, math.ceil(table.readable_height)))
