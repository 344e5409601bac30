"""Imports each public module when it is first used, as in ``scorpion.solver``."""

from __future__ import annotations

import importlib
from types import ModuleType

from ._values._errors import MissingExtraError

#: The names in each public module. They are listed so that an error need not import every module.
PUBLIC_NAMES = {
    "bots": "BOTS Bot Comparison Ending Features Hint Measures Purpose Result Standing arena "
    "compare features hint measure play read_standings sample",
    "coach": "Judgement Level MoveReview Odds Review daily_deal difficulty graded_deal odds "
    "odds_given_winnable review safe_hint",
    "data": "event_from_data move_from_data to_data view_from_data",
    "gym": "PolicyBot ScorpionEnvV1 ScorpionVectorEnv observe",
    "render": "Layout Rect Sprite Theme animation card_svg layout sprites svg text text_layout",
    "session": "Notice NoticeKind Session SwitchedOffError protocol schema",
    "solver": "Knot Link Obstacle Solution TurningPoint Verdict finishing_moves is_dead_end "
    "last_winnable move_verdicts solve why_lost winnable_deal winning_moves",
    "store": "KeptGame Placing StaleError Statistics Store StoreError",
    "strategies": "cards deals games rules states",
    "survey": "Outcome Tally outcomes read_outcomes survey",
}


def import_on_use(name: str) -> ModuleType:
    """Return the public module with this name, or raise an error that says where the name is."""
    if name in PUBLIC_NAMES:
        try:
            return importlib.import_module(f"scorpion.{name}")
        except MissingExtraError as error:
            # help() reads every name in dir(), and allows only this kind of error.
            raise AttributeError(str(error)) from error
    message = f"module 'scorpion' has no attribute {name!r}"
    for module, names in PUBLIC_NAMES.items():
        if name in names.split():
            message += f"; it is in scorpion.{module}, so write scorpion.{module}.{name}"
    raise AttributeError(message)
