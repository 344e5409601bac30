"""The state that ends every reply."""

from __future__ import annotations

from ..render._layout import scrolling_layout
from ._dealer import House
from ._endings import may_finish
from ._fields import Data
from ._notices import notice_for
from ._record import Sitting
from ._replies import move_data, notice_data, rules_data
from ._reply_state import table_data

_QUICK_DEAD_END_POSITIONS = 200  # Few enough that every reply can afford them.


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
        **table_data(game, scrolling_layout(view, **size) if size else None),
    }
