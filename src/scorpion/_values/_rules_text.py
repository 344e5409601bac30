"""Rules as text: a preset's name, then ``option=value`` for whatever differs."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from ._checks import quoted, require
from ._errors import RulesError
from ._presets import PRESETS

_LONGEST = 1000
_SWITCHES = {"yes": True, "true": True, "no": False, "false": False}


def read_options(text: str) -> dict[str, Any]:
    """The options that the text sets, its preset's included. ``Rules`` checks their values."""
    require(text, str, "rules as text")
    if len(text) > _LONGEST:
        raise RulesError(f"too long for rules: the limit is {_LONGEST:,} characters")
    words = re.sub(r"\s*([=,])\s*(?![a-z_-]+\s*=)", r"\1", text.lower()).split()
    words = [word.strip(",") for word in words]
    name = "-".join(word for word in words if "=" not in word)
    name = re.sub("['\u2019]", "", name).replace("_", "-")
    settings = [word.partition("=") for word in words if "=" in word]
    if name not in PRESETS and (name or not settings):
        raise RulesError(f"{quoted(name)} is not a preset; choose from {', '.join(PRESETS)}")
    options: dict[str, Any] = {}
    for key, _, value in settings:
        option = key.replace("-", "_")
        if option in options:
            raise RulesError(f"{quoted(option)} is set twice")
        options[option] = _read_value(option, value)
    return {**PRESETS[name or "scorpion"], **options}


def _read_value(option: str, text: str) -> object:
    if option in ("sizes", "face_down"):
        return [_read_value("", part) for part in text.split(",")]
    if text.isascii() and text.isdigit():
        return int(text)
    return _SWITCHES.get(text, text)


def write_options(options: Mapping[str, object], defaults: Mapping[str, object]) -> str:
    """The options, as changes to the nearest preset."""
    candidates = [
        [name]
        + [
            f"{option}={_write_value(value)}"
            for option, value in options.items()
            if value != preset.get(option, defaults[option])
        ]
        for name, preset in PRESETS.items()
    ]
    nearest = min(candidates, key=len)
    return " ".join(nearest)


def _write_value(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(str, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)
