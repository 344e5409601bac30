"""Scorpion-v1's observation of any view."""

from __future__ import annotations

from typing import Any

from .._play import View, require_view
from ._encoding import compact_for


def observe(view: View, *, features: bool = False, idle_moves: bool = False) -> Any:
    """What ``Scorpion-v1`` would observe in this position, with those arguments.

    >>> from scorpion.gym import observe
    >>> observe(GameState.from_deal(Deal.numbered(5)).view()).shape
    (52, 4)
    """
    require_view(view)
    compact = compact_for(view.rules)
    cards, offer = compact.read(view, idle_moves)
    if not features:
        return cards
    return {"cards": cards, "features": compact.feature_table(view, offer)}
