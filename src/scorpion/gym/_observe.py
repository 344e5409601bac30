"""This module gives the environment's observation of a position without an environment."""

from __future__ import annotations

from typing import Any

from .._play._position_base import cleared_of, position_of
from .._play._state import AnyPosition, as_view
from .._values._checks import flag
from ._encoding import encoding_for


def observe(view: AnyPosition, *, features: bool = False, idle_moves: bool = False) -> Any:
    """Return the observation that ``Scorpion-v1`` gives in a position. It uses no hidden card.

    >>> from scorpion.gym import observe
    >>> observe(Deal.numbered(5)).shape
    (52, 4)

    :param view: a ``View``, or anything else that has a position: a ``GameState``, a ``Deal``, a
        ``Game`` or a ``Session``.
    :param features: whether to add the features of each action.
    :param idle_moves: whether :term:`idle` moves get features too.
    :returns: the table of cards or, with ``features``, a dict of ``cards`` and ``features``.
    :raises TypeError: if ``view`` has no position.
    """
    features, idle_moves = flag(features, "features"), flag(idle_moves, "idle_moves")
    view = as_view(view)
    position = position_of(view)
    encoding = encoding_for(view.rules)
    slots = encoding.slots(position)
    cards = encoding.card_table(slots, len(position.tail), cleared_of(view))
    if not features:
        return cards
    offered = encoding.offered_moves(position, slots, idle_moves)
    return {"cards": cards, "features": encoding.feature_table(view, offered)}
