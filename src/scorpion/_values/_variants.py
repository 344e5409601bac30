"""The presets, as ``Rules``."""

from collections.abc import Mapping
from types import MappingProxyType

from ._presets import PRESETS
from ._rules import Rules

VARIANTS: Mapping[str, Rules] = MappingProxyType(
    {name: Rules(**options) for name, options in PRESETS.items()}
)

SCORPION = VARIANTS["scorpion"]
TRADITIONAL = VARIANTS["traditional"]
WASP = VARIANTS["wasp"]
DOUBLE_SCORPION = VARIANTS["double-scorpion"]
THREE_BLIND_MICE = VARIANTS["three-blind-mice"]
SCORPION_II = VARIANTS["scorpion-ii"]
WASP_FACE_DOWN = VARIANTS["wasp-face-down"]
WASP_II = VARIANTS["wasp-ii"]
SCORPION_TAIL = VARIANTS["scorpion-tail"]
TRIPLE_SCORPION = VARIANTS["triple-scorpion"]
FARMERS_WIFE = VARIANTS["farmers-wife"]
HOW_THEY_RUN = VARIANTS["how-they-run"]
SCORPION_HEAD = VARIANTS["scorpion-head"]
ONE_SUIT = VARIANTS["one-suit"]
TWO_SUITS = VARIANTS["two-suits"]
