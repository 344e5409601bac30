"""Draws a position as an SVG picture."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .._play._picker import Picker
from .._play._position_base import as_move, position_of
from .._play._state import AnyPosition
from .._play._view import View
from .._text._refusals import as_error
from .._values._cards import Card, Rank
from .._values._checks import require
from .._values._language import tr
from .._values._moves import TAIL_MOVE, Cell, Column, Move, Place, Spot, Tail
from . import _card_art as art
from ._card_art import SvgText
from ._felt import label_over, open_picture, place_label, positioned, status_label, table_layouts
from ._layout import Layout
from ._scene import Scene
from ._theme import Theme, resolve_theme


def svg(
    view: AnyPosition,
    *,
    highlight: Move | str | Picker | None = None,
    title: str | None = None,
    reveal: bool = False,
    four_color: bool = False,
    theme: Theme | None = None,
) -> str:
    """Draw a position as self-contained SVG, with titles on places and cards for screen readers.

    For scripts and style sheets, each place has the class ``place`` and a ``data-place`` such as
    ``column-0``, ``cell-1`` or ``tail``. Each card has the class ``card``, a ``data-row`` and,
    if its face shows, a ``data-card`` such as ``TH``.
    A cleared run has the class ``run``.

    The position is drawn without fonts or CSS. A notebook shows the result as a picture.

    >>> 'data-card="9H"' in svg(Game(5), highlight="9h")
    True

    :param view: a view, or anything that has one: a state, a game, a deal or a session.
    :param highlight: a legal move, as a ``Move`` or as text such as ``"9h"``, or a picker, whose
        selection and targets are outlined.
    :param title: a heading instead of the rules' name. It is written as text, never as markup.
    :param reveal: show the hidden cards, shaded. Without it, the picture holds none of them.
    :param four_color: draw clubs green and diamonds blue, whatever the theme.
    :param theme: the colours of the felt, the backs, the highlights and the suits.
    :return: the SVG markup.
    :raises NotationError: if ``highlight`` is text that does not name one move.
    :raises IllegalMoveError: if ``highlight`` is an illegal move.
    :raises InvalidValueError: if ``reveal`` is asked of a ``View``, which has no hidden cards.
    """
    scene = Scene(view, reveal)
    view, theme = scene.view, resolve_theme(theme, four_color)
    if isinstance(highlight, str):
        highlight = as_move(view, highlight)
    heading = str(view.rules) if title is None else title
    (table,) = table_layouts([view], reveal=reveal)
    parts = open_picture(table, heading, scene.status_line, theme)
    parts.append(status_label(table, scene.status_line, theme))
    picked, targets = _highlighted_spots(view, highlight)
    for place in table.places:
        parts += _open_place_group(scene, table, place, theme)
        rects = table.cards[place] or (table.places[place],)
        if picked and picked.place == place:
            lowest = rects[picked.row]
            run_height = round(rects[-1].y - lowest.y) + art.HEIGHT
            outline = art.outline(theme.picked, run_height)
            parts.append(positioned(lowest, outline, 'class="picked"'))
        elif place in targets:
            parts.append(positioned(rects[-1], art.outline(theme.target), 'class="target"'))
        elif place == Tail() and highlight == TAIL_MOVE:
            parts.append(positioned(rects[-1], art.outline(theme.picked), 'class="picked"'))
        parts.append("</g>")
    return SvgText("\n".join([*parts, *_cleared_runs(view, table, theme), "</svg>\n"]))


def _highlighted_spots(
    view: View, highlight: Move | Picker | None
) -> tuple[Spot | None, tuple[Place, ...]]:
    """Return the card to outline as picked up, and the places to outline as targets."""
    if highlight is None:
        return None, ()
    require(highlight, (Move, Picker), 'a Move, text such as "9h", or a Picker to highlight')
    if isinstance(highlight, Picker):
        held = highlight.selection if highlight.view == view else None
        return (Spot(held.place, held.row), highlight.targets) if held else (None, ())
    if refused := view.why_illegal(highlight):
        raise as_error(refused, highlight)
    return position_of(view).spot_of(highlight), (highlight.target,) if highlight.target else ()


def _open_place_group(scene: Scene, table: Layout, place: Place, theme: Theme) -> Iterator[str]:
    """Yield a place's label, outline and cards, in a group that the caller must close."""
    view, space = scene.view, table.places[place]
    cards: Sequence[Card | None]
    match place:
        case Column(index):
            name = f"column-{index}"
            cards, hidden = scene.columns[index], view.face_down[index]
        case Cell(index):
            name = f"cell-{index}"
            cards, hidden = [view.cells[index]], 0
        case _:
            name = "tail"
            cards, hidden = scene.tail, len(scene.tail)
    yield place_label(place, space, theme)
    yield f'<g role="img" class="place" data-place="{name}">'
    yield art.title(view.describe_place(place))
    yield positioned(space, art.empty_place(theme), 'class="space"')
    for row, (card, rect) in enumerate(zip(cards, table.cards[place], strict=False)):
        attributes = f'class="card{" face-down" * (row < hidden)}" data-row="{row}"'
        if card is None:
            yield positioned(rect, art.card_title(None) + art.back(theme), attributes)
        else:
            picture = art.face(card, theme, face_down=row < hidden)
            words = tr("{card}, face down", card=card.name) if row < hidden else card.name
            yield positioned(rect, art.title(words) + picture, f'{attributes} data-card="{card}"')


def _cleared_runs(view: View, table: Layout, theme: Theme) -> Iterator[str]:
    kings = [card for card in view.cleared if card.rank is Rank.KING]
    if kings:
        yield label_over(table.cleared[0], tr("cleared"), theme)
    for king, rect in zip(kings, table.cleared, strict=False):
        title = art.title(tr("cleared run of the {king}", king=king.name))
        yield positioned(rect, title + art.face(king, theme), f'class="run" data-card="{king}"')
