"""One game with its clock, hints and JSON protocol, for a front end in any toolkit."""

import importlib.resources as _resources
import json as _json
from typing import Any as _Any

from .._values._errors import publish_errors as _publish_errors
from ._limits import SwitchedOffError
from ._notices import Notice, NoticeKind
from ._session import Session

__all__ = ["Notice", "NoticeKind", "Session", "SwitchedOffError", "protocol", "schema"]

#: The protocol as a JSON Schema, with ``Request`` and ``Reply`` among its ``$defs``.
schema: dict[str, _Any] = _json.loads(
    (_resources.files(__name__) / "protocol.schema.json").read_bytes()
)

_publish_errors(__name__)
