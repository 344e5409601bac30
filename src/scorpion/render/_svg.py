"""A position as an SVG picture."""

from __future__ import annotations

import html
import itertools
import re
from collections.abc import Iterator

from .._play import GameState, Picker, View, position_of
from .._text import as_error
from .._values import TAIL_MOVE, Card, Cell, Column, Move, Place, Rank, Spot, Tail, require
from . import _card_art as art
from ._scene import Scene

_MARGIN = 18
_PITCH = art.WIDTH + 12
_SPARE_TOP = 62
_COLUMNS_TOP = _SPARE_TOP + art.HEIGHT + 34
_FAN = 22  # Between cards that overlap sideways.
_BACK_STEP, _FACE_STEP, _TIGHTEST_STEP = 11, 26, 20
_ROOM = 14 * _FACE_STEP  # A longer column closes up; past that, the picture grows.
_PICKED, _TARGET = "#ffb000", "#2fd4ff"
_NOT_XML = "[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"


def svg(
    view: View | GameState,
    *,
    highlight: Move | Picker | None = None,
    title: str | None = None,
    reveal: bool = False,
) -> str:
    """A self-contained picture, with a title on every place and card for screen readers.

    :param highlight: a legal move, such as a hint, or a picker's selection and its targets.
    :param title: a heading instead of the rules' name. It is written as text, never as markup.
    :param reveal: show a ``GameState``'s hidden cards, shaded.
    """
    scene = Scene(view, reveal)
    view = scene.view
    picked, targets = _marks(view, highlight)
    heading = str(view.rules) if title is None else title
    offsets = [
        _offsets(len(column), 0 if reveal else hidden)
        for column, hidden in zip(scene.columns, view.face_down, strict=True)
    ]
    spare_width = max(len(view.cells) * _PITCH, len(scene.tail) * _tail_step(scene) + _PITCH)
    runs_width = view.rules.total_runs * _FAN + art.WIDTH
    width = 2 * _MARGIN + max(len(offsets) * _PITCH - 12, spare_width + runs_width, 400)
    height = (
        _COLUMNS_TOP + max(7 * _FACE_STEP, *(rows[-1] for rows in offsets)) + art.HEIGHT + _MARGIN
    )

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" style="max-width:100%;height:auto" role="group" '
        'font-family="Helvetica,Arial,sans-serif">',
        f"<title>{_escaped(heading)}: {scene.standing}</title>",
        f'<rect width="{width}" height="{height}" rx="10" fill="#17603a"/>',
        _heading(heading, width - 2 * _MARGIN - 230),
        _label(width - _MARGIN, 28, scene.standing, "end"),
        *_spare(scene, picked, targets, highlight == TAIL_MOVE),
        *_cleared_runs(view, width),
    ]
    for index, rows in enumerate(offsets):
        parts += _column(scene, index, rows, picked, targets)
    return "\n".join([*parts, "</svg>\n"])


def _marks(view: View, highlight: Move | Picker | None) -> tuple[Spot | None, tuple[Place, ...]]:
    if highlight is None:
        return None, ()
    require(highlight, (Move, Picker), "a Move or a Picker to highlight")
    if isinstance(highlight, Picker):
        held = highlight.selection if highlight.view == view else None
        return (Spot(held.place, held.row), highlight.targets) if held else (None, ())
    if refused := view.why_illegal(highlight):
        raise as_error(refused, highlight)
    return position_of(view).spot_of(highlight), (highlight.target,) if highlight.target else ()


def _tail_step(scene: Scene) -> int:
    # Revealed cards lie side by side, to show their suits.
    return _PITCH if any(scene.tail) else _FAN


def _offsets(cards: int, backs: int) -> list[int]:
    """How far down each row lies; an empty column has one row, for its space."""
    faces = max(cards - backs - 1, 0)
    step = (_ROOM - backs * _BACK_STEP) // max(faces, 1)
    step = max(_TIGHTEST_STEP, min(_FACE_STEP, step))
    return list(itertools.accumulate([_BACK_STEP] * backs + [step] * faces, initial=0))


def _column(
    scene: Scene, index: int, rows: list[int], picked: Spot | None, targets: tuple[Place, ...]
) -> Iterator[str]:
    place, hidden = Column(index), scene.view.face_down[index]
    x = _MARGIN + index * _PITCH
    yield _label(x + art.WIDTH // 2, _COLUMNS_TOP - 9, str(index + 1))
    yield _open_place(scene.view, place)
    yield _at(x, _COLUMNS_TOP, art.SPACE)
    for row, card in enumerate(scene.columns[index]):
        yield _card(x, _COLUMNS_TOP + rows[row], card, row < hidden)
    if picked and picked.place == place:
        top = rows[picked.row]
        yield _at(x, _COLUMNS_TOP + top, art.outline(_PICKED, rows[-1] - top + art.HEIGHT))
    if place in targets:
        yield _at(x, _COLUMNS_TOP + rows[-1], art.outline(_TARGET))
    yield "</g>"


def _spare(
    scene: Scene, picked: Spot | None, targets: tuple[Place, ...], deals: bool
) -> Iterator[str]:
    view = scene.view
    if view.rules.tail_size:
        yield _label(_MARGIN + art.WIDTH // 2, _SPARE_TOP - 9, "tail")
        yield _open_place(view, Tail()) + _at(_MARGIN, _SPARE_TOP, art.SPACE)
        for index, card in enumerate(scene.tail):
            x = _MARGIN + index * _tail_step(scene)
            yield _card(x, _SPARE_TOP, card, True)
            if deals and index == len(scene.tail) - 1:
                yield _at(x, _SPARE_TOP, art.outline(_PICKED))
        yield "</g>"
    for index, card in enumerate(view.cells):
        place, x = Cell(index), _MARGIN + index * _PITCH
        yield _label(x + art.WIDTH // 2, _SPARE_TOP - 9, f"c{index + 1}")
        yield _open_place(view, place)
        yield _card(x, _SPARE_TOP, card, False) if card else _at(x, _SPARE_TOP, art.SPACE)
        if place in targets or (picked and picked.place == place):
            yield _at(x, _SPARE_TOP, art.outline(_TARGET if place in targets else _PICKED))
        yield "</g>"


def _cleared_runs(view: View, width: int) -> Iterator[str]:
    kings = [card for card in view.cleared if card.rank is Rank.KING]
    right = width - _MARGIN - art.WIDTH
    if kings:
        yield _label(right + art.WIDTH // 2, _SPARE_TOP - 9, "cleared")
    for index, king in enumerate(kings):
        x = right - (len(kings) - 1 - index) * _FAN
        yield _at(x, _SPARE_TOP, f"<title>cleared run of the {king.name}</title>{art.face(king)}")


def _open_place(view: View, place: Place) -> str:
    return f'<g role="img"><title>{view.describe_place(place)}</title>'


def _card(x: int, y: int, card: Card | None, face_down: bool) -> str:
    if card is None:
        return _at(x, y, f"<title>face-down card</title>{art.BACK}")
    name = f"{card.name}, face down" if face_down else card.name
    return _at(x, y, f"<title>{name}</title>{art.face(card, face_down=face_down)}")


def _at(x: int, y: int, content: str) -> str:
    return f'<g transform="translate({x} {y})">{content}</g>'


def _label(x: int, y: int, words: str, anchor: str = "middle") -> str:
    return (
        f'<text x="{x}" y="{y}" font-size="14" fill="#d7ecdf" text-anchor="{anchor}" '
        f'aria-hidden="true">{words}</text>'
    )


def _heading(words: str, room: int) -> str:
    most = room // 9
    shown = words if len(words) <= most else words[: most - 1] + "…"
    return (
        f'<text x="{_MARGIN}" y="28" font-size="16" font-weight="bold" fill="#fff" '
        f'aria-hidden="true">{_escaped(shown)}</text>'
    )


def _escaped(words: str) -> str:
    return html.escape(re.sub(_NOT_XML, "\ufffd", words))
