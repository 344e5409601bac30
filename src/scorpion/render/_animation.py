"""Draws a whole game as one moving SVG picture.

SVG cannot change which shape lies on top. So a card gets a new shape, later in the text, each time
that it moves or turns up. A shape waits outside the picture before and after its *stay*.
"""

from __future__ import annotations

import hashlib
import itertools
import numbers
from collections.abc import Sequence
from typing import NamedTuple

import attrs

from .._play._game import Game, as_game
from .._play._state import WholePosition
from .._values._cards import Card
from .._values._checks import quoted
from .._values._errors import InvalidValueError
from . import _card_art as art
from ._card_art import SvgText
from ._felt import corner_of, open_picture, place_label, positioned, status_label, table_layouts
from ._layout import Layout
from ._scene import Scene
from ._sprites import Sprite, sprites
from ._theme import Theme, resolve_theme

_MAX_MOVES = 1000
# These times are counted in moves.
_GLIDE, _REST_AT_THE_END = 0.6, 3
_OUTSIDE = "0 -200"
# Without this rule, as in a program that converts SVG, the last position shows.
_STYLE = (
    "<style>@media (prefers-reduced-motion:no-preference){"
    ".scorpion-moving{display:inline}.scorpion-still{display:none}}</style>"
)


def animation(
    game: WholePosition,
    *,
    title: str | None = None,
    four_color: bool = False,
    theme: Theme | None = None,
    seconds_per_move: float = 0.8,
) -> str:
    """Draw a game's moves so far as one SVG picture that plays them over and over.

    The picture has no script, and holds only the cards that the game has turned up. It shows the
    last position if the viewer prefers reduced motion. A notebook shows the result as a picture.

    >>> game = Game(5)
    >>> game.play("5h")
    >>> animation(game, seconds_per_move=2).startswith("<svg")
    True

    :param game: a game or a session.
    :param title: a heading instead of the rules' name. It is written as text, never as markup.
    :param four_color: draw clubs green and diamonds blue, whatever the theme.
    :param theme: the colours of the felt, the backs and the suits.
    :param seconds_per_move: the time from one move to the next, from 0.01 to 60.
    :return: the SVG markup.
    :raises InvalidValueError: if the game has more than 1,000 moves.
    """
    replay, theme = as_game(game).copy(), resolve_theme(theme, four_color)
    _check_limits(replay, seconds_per_move)
    status_line = Scene(replay, reveal=False).status_line
    tables = table_layouts([state.view() for state in replay.states])
    frames = []
    for ply, table in enumerate(tables):
        replay.go_to(ply)
        frames.append(sprites(replay, table))

    stays, table = _stays(frames), tables[-1]
    art_ids, definitions = _card_definitions(stays, theme)
    length = len(frames) + _REST_AT_THE_END
    seconds = length * float(seconds_per_move)
    parts = [
        *open_picture(table, str(replay.rules) if title is None else title, status_line, theme),
        _STYLE,
        definitions,
        *_empty_places(table, theme),
        '<g class="scorpion-still">',
        status_label(table, status_line, theme),
        *(_still_shape(sprite, art_ids[sprite.card]) for sprite in frames[-1]),
        '</g><g class="scorpion-moving" display="none">',
        *(_moving_shape(stay, art_ids[stay.card], length, seconds) for stay in stays),
        "</g></svg>\n",
    ]
    return SvgText("\n".join(parts))


def _check_limits(game: Game, seconds_per_move: float) -> None:
    if game.ply > _MAX_MOVES:
        raise InvalidValueError(
            f"an animation holds at most {_MAX_MOVES:,} moves, and this game has {game.ply:,}; "
            f"to show its beginning, call game.go_to({_MAX_MOVES}) on a copy"
        )
    is_number = isinstance(seconds_per_move, numbers.Real) and seconds_per_move is not True
    if not (is_number and 0.01 <= seconds_per_move <= 60):
        raise InvalidValueError(
            f"seconds_per_move must be from 0.01 to 60, not {quoted(seconds_per_move)}"
        )


class _Stop(NamedTuple):
    """Where a shape is at one time. From each stop, it travels to the next at an even speed."""

    time: float
    corner: str


@attrs.define
class _Stay:
    """One face of one card, from when it sets off for a place until it leaves or turns up."""

    card: Card | None
    stops: list[_Stop]

    @classmethod
    def starting(cls, card: Card | None, time: float, corner: str) -> _Stay:
        waiting = [_Stop(0, _OUTSIDE), _Stop(time, _OUTSIDE)] if time else []
        return cls(card, [*waiting, _Stop(time, corner)])

    def go_to(self, corner: str, start: float, end: float) -> None:
        last = self.stops[-1]
        if corner != last.corner:
            if last.time != start:
                self.stops.append(_Stop(start, last.corner))
            self.stops.append(_Stop(end, corner))

    def end(self, time: float) -> None:
        self.go_to(_OUTSIDE, time, time)


def _stays(frames: Sequence[tuple[Sprite, ...]]) -> list[_Stay]:
    """Return the stays in drawing order. Move number n begins at time n."""
    current = {each.id: _Stay.starting(each.card, 0, corner_of(each.rect)) for each in frames[0]}
    stays = list(current.values())
    for start, (earlier, frame) in enumerate(itertools.pairwise(frames), 1):
        before, end = {sprite.id: sprite for sprite in earlier}, start + _GLIDE
        turned, moved = [], []
        for sprite in frame:
            old, stay, corner = before[sprite.id], current[sprite.id], corner_of(sprite.rect)
            if sprite.place != old.place:
                stay.end(start)
                stay = _Stay.starting(sprite.card, start, corner_of(old.rect))
                moved.append(stay)
            stay.go_to(corner, start, end)
            if sprite.card != stay.card:
                stay.end(end)
                stay = _Stay.starting(sprite.card, end, corner)
                turned.append(stay)
            current[sprite.id] = stay
        stays += turned + moved
    return stays


def _card_definitions(stays: list[_Stay], theme: Theme) -> tuple[dict[Card | None, str], str]:
    """Return an id for each face that is shown, and the markup that defines those ids."""
    # Pictures that share a page share its ids, so an id depends on the colours.
    prefix = "c" + hashlib.sha256(repr(theme).encode()).hexdigest()[:6]
    ids = {stay.card: f"{prefix}{stay.card or ''}" for stay in stays}
    shapes = (
        f'<g id="{name}">{art.face(card, theme) if card else art.back(theme)}</g>'
        for card, name in ids.items()
    )
    return ids, f"<defs>{''.join(shapes)}</defs>"


def _empty_places(table: Layout, theme: Theme) -> list[str]:
    return [
        place_label(place, rect, theme) + positioned(rect, art.empty_place(theme), 'class="space"')
        for place, rect in table.places.items()
    ]


def _still_shape(sprite: Sprite, art_id: str) -> str:
    return f'<use href="#{art_id}" transform="translate({corner_of(sprite.rect)})"/>'


def _moving_shape(stay: _Stay, art_id: str, length: int, seconds: float) -> str:
    stops = [*stay.stops, _Stop(length, stay.stops[-1].corner)]
    corners = ";".join(stop.corner for stop in stops)
    shares = ";".join(f"{round(stop.time / length, 4):g}" for stop in stops)
    return (
        f'<use href="#{art_id}"><animateTransform attributeName="transform" values="{corners}" '
        f'keyTimes="{shares}" dur="{seconds:g}" repeatCount="indefinite"/></use>'
    )
