"""This module gives the environment's observation of a position without an environment."""

from __future__ import annotations

from typing import Any

from .._play import View, cleared_of, position_of, require_view
from ._encoding import encoding_for


def observe(view: View, *, features: bool = False, idle_moves: bool = False) -> Any:
    """Return the observation that ``Scorpion-v1`` gives in a position. It uses no hidden card.

    >>> from scorpion.gym import observe
    >>> observe(GameState.from_deal(Deal.numbered(5)).view()).shape
    (52, 4)

    :param view: what the player sees.
    :param features: whether to add the features of each action.
    :param idle_moves: whether :term:`idle` moves get features too.
    :returns: the table of cards or, with ``features``, a dict of ``cards`` and ``features``.
    :raises TypeError: if ``view`` is not a ``View``.
    """
    require_view(view)
    position = position_of(view)
    encoding = encoding_for(view.rules)
    slots = encoding.slots(position)
    cards = encoding.card_table(slots, len(position.tail), cleared_of(view))
    if not features:
        return cards
    offered = encoding.offered_moves(position, slots, idle_moves)
    return {"cards": cards, "features": encoding.feature_table(view, offered)}
