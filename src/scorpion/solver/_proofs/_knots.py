"""The reason for a loss, in a form that a player can check against the table."""

from __future__ import annotations

import functools

import attrs

from ..._values._cards import Card
from ..._values._language import clauses, either, listed, tr, tr_count, translatable
from ..._values._text_enum import TextEnum


class Obstacle(TextEnum):
    """The kind of thing that keeps a card from making a move."""

    #: The card is face down, directly under the blocker.
    FACE_DOWN = "face-down"
    #: The card it needs lies directly under the blocker.
    COVERED = "covered"
    #: The card it needs is in a cell, and is itself the blocker.
    IN_CELL = "in-cell"
    #: The card it needs lies above it in its own column until one of the blockers moves.
    ABOVE = "above"
    #: No column is empty until one of the blockers, the columns' bottom cards, goes.
    NO_EMPTY_COLUMN = "no-empty-column"
    #: No cell is free until one of the blockers moves out.
    NO_FREE_CELL = "no-free-cell"
    #: The card is a king, whose run cannot be finished until one of the blockers moves.
    RUN_UNFINISHED = "run-unfinished"


_SENTENCES = {
    Obstacle.FACE_DOWN: translatable("{card} is face down under {blockers}"),
    Obstacle.COVERED: translatable("{card} needs {needs}, which is under {blockers}"),
    Obstacle.IN_CELL: translatable("{card} needs {needs}, which is in a cell"),
    Obstacle.ABOVE: translatable(
        "{card} needs {needs}, which lies above it in its own column until {blockers} moves"
    ),
    Obstacle.NO_EMPTY_COLUMN: translatable(
        "{card} needs an empty column, and there will be none until {blockers} moves"
    ),
    Obstacle.NO_FREE_CELL: translatable(
        "{card} needs a free cell, and there will be none until {blockers} moves"
    ),
    Obstacle.RUN_UNFINISHED: translatable(
        "{card} cannot leave with its run until {blockers} moves"
    ),
}
_MAX_CARDS_NAMED = 5
_SIMPLE_OBSTACLES = (Obstacle.FACE_DOWN, Obstacle.COVERED, Obstacle.IN_CELL)


@attrs.frozen
class Link:
    """One way that a card could move, and what blocks it."""

    card: Card
    obstacle: Obstacle
    #: The parent that the card would be put on, if this move is a build.
    needs: Card | None
    #: One of these cards must move first. Each has links of its own in the knot.
    blockers: tuple[Card, ...]

    def __str__(self) -> str:
        return tr(
            self._sentence(),
            card=self.card.symbol,
            needs=self.needs and self.needs.symbol,
            blockers=either(blocker.symbol for blocker in self.blockers),
        )

    def _sentence(self) -> str:
        if self.obstacle is Obstacle.COVERED and self.blockers == (self.card,):
            return translatable("{card} needs {needs}, which it covers itself")
        if self.obstacle is Obstacle.ABOVE and not self.blockers:
            return translatable(
                "{card} needs {needs}, which lies above it in the same column and can never leave"
            )
        return _SENTENCES[self.obstacle]


@attrs.frozen
class Knot:
    """Cards that all wait for one another, so that none can ever move.

    The first card must move for a win, so a knot proves a loss. ``str()`` describes the knot in one
    short sentence. A knot from :func:`solve` may name face-down cards. A knot from :func:`why_lost`
    never does.

    >>> knot = solve(Game(1)).reason
    >>> print(knot)
    K♠, 4♣, 3♠ and 8♠ are locked together, and none can move first
    >>> print(knot.links[1])
    4♣ needs 5♣, which is under 3♠
    """

    #: The whole proof: every way that each card could move, and what blocks it.
    links: tuple[Link, ...]

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards to highlight: one that must move, then the cards that it waits for, and so on.

        Each card is listed once, even if its twin is in the knot too.
        """
        return tuple(dict.fromkeys(link.card for link in self.links))

    def __str__(self) -> str:
        links, symbols = self.links, [card.symbol for card in self.cards]
        is_brief = len(links) <= 2 and all(link.obstacle in _SIMPLE_OBSTACLES for link in links)
        if is_brief and len(links) == len(symbols):
            return functools.reduce(clauses, map(str, links))
        *others, last = symbols
        if not others:
            return tr("{card} is locked in, and can never move", card=last)
        if len(symbols) == 2:
            sentence = translatable(
                "{card} and {last} are locked together, and neither can move first"
            )
            return tr(sentence, card=others[0], last=last)
        if len(symbols) <= _MAX_CARDS_NAMED:
            sentence = translatable(
                "{cards} and {last} are locked together, and none can move first"
            )
            return tr(sentence, cards=listed(others), last=last)
        named = symbols[: _MAX_CARDS_NAMED - 1]
        return tr_count(
            "{cards} and {count} more card are locked together, and none can move first",
            "{cards} and {count} more cards are locked together, and none can move first",
            len(symbols) - len(named),
            cards=listed(named),
        )
