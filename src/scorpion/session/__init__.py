"""One game at a table, with no toolkit in it: what every front end would otherwise write."""

from .._values import publish as _publish
from ._house import SwitchedOffError
from ._notices import Notice, NoticeKind
from ._session import Session

__all__ = ["Notice", "NoticeKind", "Session", "SwitchedOffError"]

_publish(__name__)
