"""The parts of a reply, as JSON data. Each part is made from what the player can see."""

from __future__ import annotations

import functools
import gettext

import attrs

from .._engine._packing import CARD_OF, CODE_OF
from .._play._events import Event
from .._play._game import Game
from .._play._position_base import position_of
from .._play._view import View
from .._values._cards import Card, spell_out_cards
from .._values._language import is_english, language
from .._values._move_errors import IllegalMoveError
from .._values._moves import Cell, Column, Move, Place, Tail
from .._values._rules import Build, Rules
from ..bots import Hint
from ..bots._hints import hint_with_move
from ..coach import Odds, Review
from ..coach._odds import format_percent
from ..data import EVENT_NAMES
from ..solver import Knot
from ._fields import Data
from ._notices import Notice, steps_to_redo


def words(message: str) -> Data:
    return {"message": message, "spoken": spell_out_cards(message)}


def card_data(card: Card | None) -> Data | None:
    return None if card is None else coded_card_data(CODE_OF[card])


def coded_card_data(code: int) -> Data | None:
    """Return a packed card's data, or None if the card is hidden."""
    if code not in CARD_OF:
        return None
    # A reply has about forty cards, and building their data took a fifth of its time.
    data = _english_card_data(code).copy()
    if not is_english():
        data["name"] = CARD_OF[code].name
    return data


@functools.cache
def _english_card_data(code: int) -> Data:
    card = CARD_OF[code]
    with language(gettext.NullTranslations()):
        name = card.name
    return {
        "rank": int(card.rank),
        "suit": card.suit.name.lower(),
        "name": name,
        "symbol": card.symbol,
        "key": str(card),
    }


def place_data(place: Place) -> Data:
    if isinstance(place, Tail):
        return {"kind": "tail", "index": 0}
    return {"kind": "column" if isinstance(place, Column) else "cell", "index": place.index}


def move_data(view: View, move: Move | None) -> Data | None:
    """Return the fields that make this move when they are sent back with ``"do": "move"``."""
    if move is None:
        return None
    spot = position_of(view).spot_of(move)
    return {
        "from": place_data(move.source),
        "row": spot.row if spot else 0,
        "to": move.target and place_data(move.target),
    }


def event_data(event: Event) -> Data:
    fields = {name: _plain(value) for name, value in attrs.asdict(event, recurse=False).items()}
    return {"type": EVENT_NAMES[type(event)], **fields, **words(event.message)}


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Column | Cell):
        return place_data(value)
    return card_data(value) if isinstance(value, Card) else value


def rules_data(rules: Rules) -> Data:
    return {
        "name": str(rules),
        "title": rules.title,
        "runs": rules.total_runs,
        "alternates": rules.build is Build.ALTERNATE_COLOR,
    }


def notice_data(notice: Notice | None) -> Data | None:
    if notice is None:
        return None
    return {"kind": notice.kind.value, **words(notice.message), "cards": _knot_cards(notice.knot)}


def _knot_cards(knot: Knot | None) -> list[Data | None]:
    return [card_data(card) for card in knot.cards] if knot else []


def hint_data(view: View, hint: Hint) -> Data:
    return {
        "move": move_data(view, hint.move),
        "reason": hint.reason.name.lower().replace("_", "-"),
        "cards": _plain(hint.cards),
        "lost": hint.knot is not None,
        # The state's notice gives the warning, so the hint leaves it out.
        **words(
            hint_with_move(view, hint.move, hint.reason).message if hint.move else hint.message
        ),
    }


def odds_data(view: View, odds: Odds) -> Data:
    return {
        "winnable": odds.winnable,
        "interval": list(odds.interval),
        "samples": odds.samples,
        "undecided": odds.undecided,
        "exact": odds.exact,
        "known": odds.known,
        "figure": format_percent(odds.winnable) if odds.known else None,
        "given_winnable": odds.given_winnable,
        "moves": [
            {
                "move": move_data(view, move),
                "winnable": share,
                "interval": list(odds.interval_by_move[move]),
                "known": odds.known_by_move[move],
            }
            for move, share in odds.by_move.items()
        ],
        **words(str(odds)),
    }


def review_data(game: Game, review: Review) -> Data:
    views = (state.view() for state in game.states)
    moves = [
        {
            "move": move_data(view, each.move),
            "judgement": each.judgement.value,
            "better": move_data(view, each.better),
            **words(each.message),
        }
        for view, each in zip(views, review.moves, strict=False)
    ]
    return {
        "start": review.start.value,
        "losing_ply": review.losing_ply,
        "moves": moves,
        **words(review.summary),
    }


def solution_data(won: Game) -> Data:
    return {"ply": won.ply, "moves": [step_data(view, move) for view, move in steps_to_redo(won)]}


def step_data(view: View, move: Move) -> Data:
    return {"move": move_data(view, move), **words(view.describe(move))}


def illegal_move_data(error: IllegalMoveError) -> Data:
    return {
        "reason": error.reason.value,
        "hindrance": error.hindrance and error.hindrance.value,
        "cards": _plain(error.cards),
    }
