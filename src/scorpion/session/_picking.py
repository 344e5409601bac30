"""Interpreting a click, for a front end that remembers only which card is picked up."""

from __future__ import annotations

from .._engine._packing import CODE_OF
from .._play._picker import Picker
from .._play._position_base import position_of
from .._play._view import View
from .._values._cards import Card
from .._values._language import either, tr
from .._values._moves import Column, Place
from ._fields import Data
from ._replies import place_data, words


def after_click(holding: Picker, place: Place | None, row: int | None, one_tap: bool) -> Picker:
    """Click like ``Picker.click``, but read a click on a covered card by what the player aimed at.

    If the held card cannot go there and does not build on that card, that card is picked up.
    """
    view, held = holding.view, holding.selection
    empty_handed = Picker(view, one_tap=one_tap)
    if held is None:
        return empty_handed.click(place, row)
    clicked, aimed_at = holding.click(place, row), _covered_card(view, place, row)
    if aimed_at is None:
        return clicked
    is_parent = position_of(view).engine.builds_on(CODE_OF[held.cards[0]], CODE_OF[aimed_at])
    if clicked.refusal and not is_parent:
        return empty_handed.click(place, row)
    if is_parent and place == held.place and row != held.row - 1 and not holding.targets:
        return Picker(view, one_tap=True).click(held.place, held.row)  # This gives the refusal.
    return clicked


def _covered_card(view: View, place: Place | None, row: int | None) -> Card | None:
    if isinstance(place, Column) and place.index < len(view.columns) and row is not None:
        column = view.columns[place.index]
        return column[row] if row < len(column) - 1 else None
    return None


def held_data(picker: Picker) -> Data | None:
    held = picker.selection
    if held is None:
        return None
    card, places = held.cards[0].symbol, either(map(str, picker.targets))
    if picker.targets:
        message = tr("{card} picked up; it can go to {places}", card=card, places=places)
    else:
        message = tr("{card} picked up; it has nowhere to go", card=card)
    return {"from": place_data(held.place), "row": held.row, **words(message)}
