"""Each preset's name, and the options in which it differs from Scorpion.

Saved games and share codes refer to presets by name, so a released entry must never change.
"""

from typing import Any

_OPEN_FOURTH_COLUMN = (3, 3, 3, 0, 0, 0, 0)
_THREE_BLIND_MICE = {"sizes": (5,) * 10, "face_down": (0,) * 7 + (3,) * 3, "cells": 2}

PRESETS: dict[str, dict[str, Any]] = {
    "scorpion": {},
    "traditional": {"runs": "stay", "tail_timing": "when-stuck"},
    "wasp": {"empty_column": "any", "face_down": (0,) * 7},
    "double-scorpion": {"decks": 2, "sizes": (10,) * 10, "face_down": (4,) * 5 + (0,) * 5},
    "three-blind-mice": _THREE_BLIND_MICE,
    "scorpion-ii": {"face_down": _OPEN_FOURTH_COLUMN},
    "wasp-face-down": {"empty_column": "any"},
    "wasp-ii": {"empty_column": "any", "face_down": _OPEN_FOURTH_COLUMN},
    "scorpion-tail": {"build": "alternate-color"},
    "triple-scorpion": {"decks": 3, "sizes": (12,) * 13, "face_down": (5,) * 5 + (0,) * 8},
    "farmers-wife": {**_THREE_BLIND_MICE, "build": "alternate-color"},
    "how-they-run": {**_THREE_BLIND_MICE, "refill_cells": True},
    "scorpion-head": {
        "sizes": (8, 8, 8, 7, 7, 7, 7),
        "face_down": (0, 0, 0, 4, 4, 4, 4),
        "cells": 4,
        "refill_cells": True,
    },
    "one-suit": {"suits": 1},
    "two-suits": {"suits": 2},
}
