"""What has been measured of each preset, and is shipped with the library."""

from __future__ import annotations

import functools
import importlib.resources
import json
from typing import Any


@functools.cache
def preset_facts() -> dict[str, dict[str, Any]]:
    """By name: the ``daily`` deals' numbers, which never change, and the ``ease_thirds``."""
    text = (importlib.resources.files(__package__) / "_presets.json").read_text(encoding="utf-8")
    facts: dict[str, dict[str, Any]] = json.loads(text)
    return facts
