"""What lies under the cards of an SVG picture: the felt, the heading and the labels."""

from __future__ import annotations

from collections.abc import Sequence

from .._play._view import View
from .._values._checks import require
from .._values._language import tr
from .._values._moves import Cell, Column, Place
from . import _card_art as art
from ._glyphs import LETTER_HEIGHT, text_path, text_path_width
from ._layout import CardSize, Layout, Rect, build_layout, width_in_cards
from ._theme import Theme, label_color

_MARGIN, _HEADING_HEIGHT, _MIN_WIDTH = 10, 56, 420
_DEFAULT_HEIGHT = 600  # A longer column is squeezed, and past its limit the picture grows.
_FONT = "Helvetica,Arial,Liberation Sans,sans-serif"
_NUMBER_SCALE = 0.7


def table_layouts(views: Sequence[View], *, reveal: bool = False) -> list[Layout]:
    """Lay out the views of one game, all on a table that is high enough for each of them."""
    width = max(art.WIDTH * width_in_cards(views[0].rules), _MIN_WIDTH)

    def layouts(height: float) -> list[Layout]:
        size = CardSize(art.WIDTH)
        return [build_layout(view, size, width, height, is_revealed=reveal) for view in views]

    needed = max(table.readable_height for table in layouts(_DEFAULT_HEIGHT))
    return layouts(max(_DEFAULT_HEIGHT, needed))


def open_picture(table: Layout, heading: str, status_line: str, theme: Theme) -> list[str]:
    """Return the start of a picture, which the caller must close."""
    require(heading, str, "text for the title")
    width = round(table.width) + 2 * _MARGIN
    height = round(table.height) + _HEADING_HEIGHT + _MARGIN
    return [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="group" '
        f'class="scorpion" font-family="{_FONT}">',
        art.title(f"{heading}: {status_line}"),
        f'<rect class="felt" width="{width}" height="{height}" rx="10" fill="{theme.felt}"/>',
        _heading(heading, width - 4 * _MARGIN - 230, theme),
    ]


def status_label(table: Layout, status_line: str, theme: Theme) -> str:
    return _label(round(table.width), 28, status_line, theme, "end")


def place_label(place: Place, rect: Rect, theme: Theme) -> str:
    match place:
        case Column(index):
            return _number_over(rect, str(index + 1), theme)
        case Cell(index):
            return _number_over(rect, f"c{index + 1}", theme)
    return label_over(rect, tr("tail"), theme)


def corner_of(rect: Rect) -> str:
    """Return where a rectangle of the layout starts in the picture, as a translation takes it."""
    return f"{round(rect.x) + _MARGIN} {round(rect.y) + _HEADING_HEIGHT}"


def positioned(rect: Rect, content: str, attributes: str) -> str:
    return f'<g {attributes} transform="translate({corner_of(rect)})">{content}</g>'


def _label_anchor(rect: Rect) -> tuple[int, int]:
    """Return the middle of the baseline of a place's label."""
    return round(rect.x + rect.width / 2) + _MARGIN, round(rect.y) + _HEADING_HEIGHT - 6


def _number_over(rect: Rect, number: str, theme: Theme) -> str:
    x, y = _label_anchor(rect)
    shapes = text_path(
        number, -text_path_width(number) / 2, -LETTER_HEIGHT, label_color(theme), 2.6
    )
    return f'<g transform="matrix({_NUMBER_SCALE} 0 0 {_NUMBER_SCALE} {x} {y})">{shapes}</g>'


def label_over(rect: Rect, words: str, theme: Theme) -> str:
    return _label(*_label_anchor(rect), words, theme)


def _label(x: int, y: int, words: str, theme: Theme, anchor: str = "middle") -> str:
    return (
        f'<text x="{x}" y="{y}" font-size="14" fill="{label_color(theme)}" text-anchor="{anchor}" '
        f'aria-hidden="true">{art.escape_xml(words)}</text>'
    )


def _heading(words: str, max_width: int, theme: Theme) -> str:
    max_length = max_width // 9
    shown = words if len(words) <= max_length else words[: max_length - 1] + "…"
    return (
        f'<text x="{2 * _MARGIN}" y="28" font-size="16" font-weight="bold" '
        f'fill="{label_color(theme)}" aria-hidden="true">{art.escape_xml(shown)}</text>'
    )
