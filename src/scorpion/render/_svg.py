"""A position as an SVG picture."""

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
from ._glyphs import LETTER_HEIGHT, lettering, lettering_width
from ._layout import Fit, Layout, Rect, arrange, width_in_cards
from ._picture import Picture
from ._scene import Scene
from ._theme import Theme, chosen_theme, label_color

_MARGIN, _HEADING_HEIGHT, _LEAST_WIDTH = 10, 56, 420
_USUAL_HEIGHT = 600  # A longer column closes up; when it can no more, the picture grows.
_FONT = "Helvetica,Arial,Liberation Sans,sans-serif"
_NUMBER_SCALE = 0.7


def svg(
    view: AnyPosition,
    *,
    highlight: Move | str | Picker | None = None,
    title: str | None = None,
    reveal: bool = False,
    four_color: bool = False,
    theme: Theme | None = None,
) -> str:
    """A self-contained picture, with a title on every place and card for screen readers.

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
    view, theme = scene.view, chosen_theme(theme, four_color)
    if isinstance(highlight, str):
        highlight = as_move(view, highlight)
    heading = str(view.rules) if title is None else title
    table, standing = _fitted(view, reveal), art.escaped(scene.standing)
    width, height = (
        round(table.width) + 2 * _MARGIN,
        round(table.height) + _HEADING_HEIGHT + _MARGIN,
    )
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="group" '
        f'class="scorpion" font-family="{_FONT}">',
        f"<title>{art.escaped(heading)}: {standing}</title>",
        f'<rect class="felt" width="{width}" height="{height}" rx="10" fill="{theme.felt}"/>',
        _heading(heading, width - 4 * _MARGIN - 230, theme),
        _label(width - 2 * _MARGIN, 28, standing, theme, "end"),
    ]
    picked, targets = _marks(view, highlight)
    for place in table.places:
        parts += _place(scene, table, place, theme)
        rects = table.cards[place] or (table.places[place],)
        if picked and picked.place == place:
            lowest = rects[picked.row]
            parts.append(
                _at(
                    lowest,
                    art.outline(theme.picked, round(rects[-1].y - lowest.y) + art.HEIGHT),
                    'class="picked"',
                )
            )
        elif place in targets:
            parts.append(_at(rects[-1], art.outline(theme.target), 'class="target"'))
        elif place == Tail() and highlight == TAIL_MOVE:
            parts.append(_at(rects[-1], art.outline(theme.picked), 'class="picked"'))
        parts.append("</g>")
    return Picture("\n".join([*parts, *_cleared_runs(view, table, theme), "</svg>\n"]))


def _fitted(view: View, reveal: bool) -> Layout:
    width = max(art.WIDTH * width_in_cards(view.rules), _LEAST_WIDTH)
    usual = arrange(view, Fit(art.WIDTH), width, _USUAL_HEIGHT, is_revealed=reveal)
    return arrange(
        view, Fit(art.WIDTH), width, max(usual.height, usual.readable_height), is_revealed=reveal
    )


def _marks(view: View, highlight: Move | Picker | None) -> tuple[Spot | None, tuple[Place, ...]]:
    if highlight is None:
        return None, ()
    require(highlight, (Move, Picker), 'a Move, text such as "9h", or a Picker to highlight')
    if isinstance(highlight, Picker):
        held = highlight.selection if highlight.view == view else None
        return (Spot(held.place, held.row), highlight.targets) if held else (None, ())
    if refused := view.why_illegal(highlight):
        raise as_error(refused, highlight)
    return position_of(view).spot_of(highlight), (highlight.target,) if highlight.target else ()


def _place(scene: Scene, table: Layout, place: Place, theme: Theme) -> Iterator[str]:
    """Its label, its space and its cards, in a group that is left open."""
    view, space = scene.view, table.places[place]
    cards: Sequence[Card | None]
    match place:
        case Column(index):
            name, short, cards, hidden = (
                f"column-{index}",
                str(index + 1),
                scene.columns[index],
                view.face_down[index],
            )
        case Cell(index):
            name, short, cards, hidden = f"cell-{index}", f"c{index + 1}", [view.cells[index]], 0
        case _:
            name, short, cards, hidden = (
                "tail",
                art.escaped(tr("tail")),
                scene.tail,
                len(scene.tail),
            )
    yield (_label_over if place == Tail() else _number_over)(space, short, theme)
    yield f'<g role="img" class="place" data-place="{name}">'
    yield art.title(view.describe_place(place))
    yield _at(space, art.space(theme), 'class="space"')
    for row, (card, rect) in enumerate(zip(cards, table.cards[place], strict=False)):
        marks = f'class="card{" face-down" * (row < hidden)}" data-row="{row}"'
        if card is None:
            yield _at(rect, art.card_title(None) + art.back(theme), marks)
        else:
            picture = art.face(card, theme, face_down=row < hidden)
            words = tr("{card}, face down", card=card.name) if row < hidden else card.name
            yield _at(rect, art.title(words) + picture, f'{marks} data-card="{card}"')


def _cleared_runs(view: View, table: Layout, theme: Theme) -> Iterator[str]:
    kings = [card for card in view.cleared if card.rank is Rank.KING]
    if kings:
        yield _label_over(table.cleared[0], art.escaped(tr("cleared")), theme)
    for king, rect in zip(kings, table.cleared, strict=False):
        title = art.title(tr("cleared run of the {king}", king=king.name))
        yield _at(rect, title + art.face(king, theme), f'class="run" data-card="{king}"')


def _at(rect: Rect, content: str, marks: str) -> str:
    x, y = round(rect.x) + _MARGIN, round(rect.y) + _HEADING_HEIGHT
    return f'<g {marks} transform="translate({x} {y})">{content}</g>'


def _over(rect: Rect) -> tuple[int, int]:
    """The middle of the line on which a place's label stands."""
    return round(rect.x + rect.width / 2) + _MARGIN, round(rect.y) + _HEADING_HEIGHT - 6


def _number_over(rect: Rect, number: str, theme: Theme) -> str:
    x, y = _over(rect)
    shapes = lettering(
        number, -lettering_width(number) / 2, -LETTER_HEIGHT, label_color(theme), 2.6
    )
    return f'<g transform="matrix({_NUMBER_SCALE} 0 0 {_NUMBER_SCALE} {x} {y})">{shapes}</g>'


def _label_over(rect: Rect, words: str, theme: Theme) -> str:
    return _label(*_over(rect), words, theme)


def _label(x: int, y: int, words: str, theme: Theme, anchor: str = "middle") -> str:
    return (
        f'<text x="{x}" y="{y}" font-size="14" fill="{label_color(theme)}" text-anchor="{anchor}" '
        f'aria-hidden="true">{words}</text>'
    )


def _heading(words: str, room: int, theme: Theme) -> str:
    most = room // 9
    shown = words if len(words) <= most else words[: most - 1] + "…"
    return (
        f'<text x="{2 * _MARGIN}" y="28" font-size="16" font-weight="bold" '
        f'fill="{label_color(theme)}" aria-hidden="true">{art.escaped(shown)}</text>'
    )
