"""The ``state`` of every reply: the game's figures, its cards, and where the cards lie."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Iterator, Sequence

from .._engine._engine import Engine
from .._engine._packing import PACKED_DECK
from .._play._game import Game
from .._play._position_base import position_of
from .._play._view import View
from .._text._moves import describe_pile
from .._values._language import tr, tr_count
from .._values._moves import Cell, Place, Tail
from ..render import Layout, Rect
from ..render._layout import scrolling_layout
from ..render._sprites import Pile, cleared_runs, piles_of
from ._endings import may_finish
from ._fields import Data
from ._limits import Limits
from ._notices import marks_of, notice_for
from ._record import GameRecord
from ._replies import (
    card_data,
    coded_card_data,
    move_data,
    notice_data,
    place_data,
    rules_data,
    words,
)

_QUICK_DEAD_END_POSITIONS = 200  # Every reply makes this search, so it must be small.


def state_data(record: GameRecord, limits: Limits, size: Data | None) -> Data:
    """Return the state. It has rectangles only if the request gave a size."""
    game, view, is_shared = record.game, record.game.view(), limits.may_share(record)
    return {
        "game": record.listing.id,
        "version": record.version,
        "rules": rules_data(view.rules),
        "kind": record.kind,
        "date": record.date and record.date.isoformat(),
        "number": str(game.number) if is_shared and game.number else None,
        "peeking": limits.may_peek(record),
        "sharing": is_shared,
        "status": view.status.value,
        "score": view.score,
        "finished_runs": view.finished_runs,
        "ply": game.ply,
        "can_undo": game.can_undo,
        "can_redo": game.can_redo,
        "can_finish": may_finish(view),
        "can_review": limits.may_review(record),
        "seconds": int(record.timer.seconds),
        "clock_running": record.timer.is_running,
        "undos": record.undos,
        "hints": record.hints,
        "unaided": record.unaided,
        "practice": record.listing.practice,
        "marks": [{"kind": kind, **words(why)} for kind, why in marks_of(record).items()],
        "notice": notice_data(notice_for(game, _QUICK_DEAD_END_POSITIONS, None)),
        "moves": [move_data(view, move) for move in view.legal_moves()],
        **_table_data(game, view, scrolling_layout(view, **size) if size else None),
    }


def _table_data(game: Game, view: View, table: Layout | None) -> Data:
    piles = piles_of(view, game.card_ids)
    relatives = _relatives_in_sight(view, piles)
    places = [_pile_data(place, pile, relatives, table) for place, pile in piles.items()]
    size = table and {
        "width": table.width,
        "height": table.height,
        "runs": [_rect(rect) for rect in table.cleared],
        "labels": list(_labels(view, table)),
    }
    return {"places": places, "cleared": _cleared(game, table), "layout": size}


def _relatives_in_sight(view: View, piles: dict[Place, Pile]) -> dict[int, list[int]]:
    """Return, for each visible card's code, the ids of its visible parents and children."""
    related_codes = _related_codes(position_of(view).engine)
    relatives: dict[int, list[int]] = defaultdict(list)
    for pile in piles.values():
        for card_id, code in pile:
            for other in related_codes.get(code, ()):
                relatives[other].append(card_id)
    return relatives


@functools.lru_cache(maxsize=32)
def _related_codes(engine: Engine) -> dict[int, list[int]]:
    """Return each card's parents and children. Finding them took a third of a reply's time."""
    return {
        code: [
            other
            for other in PACKED_DECK
            if engine.builds_on(code, other) or engine.builds_on(other, code)
        ]
        for code in PACKED_DECK
    }


def _pile_data(
    place: Place, pile: Pile, relatives: dict[int, list[int]], table: Layout | None
) -> Data:
    place_name = str(place)
    cards: list[Data] = []
    for row, (card_id, code) in enumerate(pile):
        card = coded_card_data(code)
        cards.append(
            {
                "id": card_id,
                "card": card,
                "spoken": card and _spoken(card["name"], place_name, len(pile) - 1 - row),
                "kin": list(relatives[code]),
                "rect": table and _rect(table.cards[place][row]),
            }
        )
    names = [each["card"]["name"] for each in cards if each["card"]]
    return {
        "place": place_data(place),
        "name": place_name,
        "spoken": describe_pile(place_name, len(pile) - len(names), names),
        "rect": table and _rect(table.places[place]),
        "zone": _rect(table.zones[place]) if table and not isinstance(place, Tail) else None,
        "cards": cards,
    }


def _spoken(card: str, place: str, cards_on_top: int) -> str:
    if not cards_on_top:
        return tr("{card}, {place}, on top", card=card, place=place)
    return tr_count(
        "{card}, {place}, under {count} card",
        "{card}, {place}, under {count} cards",
        cards_on_top,
        card=card,
        place=place,
    )


def _cleared(game: Game, table: Layout | None) -> list[Data]:
    return [
        {
            "ids": [] if run.left_before_the_start else list(run.ids),
            "king": card_data(run.cards[0]),
            "rect": table and _rect(table.cleared[index]),
        }
        for index, run in enumerate(cleared_runs(game))
    ]


def _labels(view: View, table: Layout) -> Iterator[Data]:
    def label(words: str, rects: Sequence[Rect]) -> Data:
        left, right = min(rect.x for rect in rects), max(rect.x + rect.width for rect in rects)
        bottom = max(rect.y + rect.height for rect in rects)
        return {"text": words, "x": round((left + right) / 2, 2), "y": round(bottom, 2)}

    for place, rect in table.places.items():
        if isinstance(place, Tail):
            yield label(tr("Tail"), [rect, *table.cards[place]])
        elif isinstance(place, Cell):
            yield label(tr("Cell") if view.rules.refill_cells else tr("Reserve"), [rect])
    if table.cleared:
        yield label(tr("Runs"), table.cleared)


def _rect(rect: Rect) -> Data:
    return {name: round(length, 2) for name, length in rect._asdict().items()}
