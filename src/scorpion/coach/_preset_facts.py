"""Loads the measurements of each preset that are shipped with the library."""

from __future__ import annotations

import functools
import importlib.resources
import json
from typing import Any


@functools.cache
def preset_facts() -> dict[str, dict[str, Any]]:
    """Return each preset's measurements, by the preset's name.

    ``daily`` lists the numbers of the daily deals, which never change. ``ease_thirds`` holds the
    two scores that divide the winnable deals into hard, medium and easy thirds.
    """
    text = (importlib.resources.files(__package__) / "_presets.json").read_text(encoding="utf-8")
    facts: dict[str, dict[str, Any]] = json.loads(text)
    return facts
