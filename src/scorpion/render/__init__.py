"""Pictures of a position, as text or SVG. Hidden cards appear only with ``reveal=True``."""

from .._values import publish as _publish
from ._svg import svg
from ._text import text

__all__ = ["svg", "text"]

_publish(__name__)
