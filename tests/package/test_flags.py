"""Every public option that is on or off refuses text. The options are found by their types."""

import importlib
import inspect

import numpy as np
import pytest

from scorpion import SCORPION, Game, InvalidValueError
from scorpion.bots import BOTS
from scorpion.session import Session
from scorpion.store import Store

from ..kit.modules import MODULES

#: The library makes these, and their fields are facts and not options.
RESULTS = ("KeptGame", "Odds", "Placing", "RunFinished", "Standing", "TurningPoint")
INSTANCES = [Game(5), Game(5).state, Game(5).view(), SCORPION, Session(5), Store()]
REQUIRED = {
    "view": Game(5),
    "game": Game(5),
    "move": "9h",
    "card": None,
    "policy": max,
    "player": 1,
    "num_envs": 1,
    "make_bot": BOTS["random"],
    "numbers": [],
    "data": Session(5).to_data(),
}


def public_callables():
    for module in map(importlib.import_module, MODULES):
        yield from (getattr(module, name) for name in module.__all__ if name not in RESULTS)
    for instance in INSTANCES:
        yield from (getattr(instance, name) for name in dir(instance) if name[0] != "_")


def flags():
    for call in public_callables():
        try:
            parameters = inspect.signature(call).parameters
        except (TypeError, ValueError):
            continue
        for name, parameter in parameters.items():
            if parameter.annotation in ("bool", "bool | None") and name != "refill_cells":
                needed = [key for key, each in parameters.items() if each.default is each.empty]
                yield pytest.param(call, name, needed, id=f"{call.__qualname__}-{name}")


@pytest.mark.parametrize(("call", "name", "needed"), [*flags()])
def test_a_flag_refuses_text_and_takes_numbers_and_numpys_booleans(call, name, needed):
    arguments = {key: REQUIRED[key] for key in needed}
    for text in ("false", "no", "", "1", b"0"):
        with pytest.raises(InvalidValueError, match=f"{name} must be True or False"):
            call(**arguments, **{name: text})
    for value in (0, 1, np.False_, np.True_):
        call(**arguments, **{name: value})
