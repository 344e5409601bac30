"""The pure and the compiled build are one library, and it runs where people put it.

Each test holds for whichever is installed. The other side is always this checkout's source.
"""

import copy
import importlib
import io
import os
import pickle
import re
import signal
import subprocess
import sys
import time
import zipfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import numpy as np
import pytest

import scorpion
from scorpion import Deal, Game, InvalidValueError, Picker
from scorpion._engine import _engine
from scorpion._web._packing import library_archive
from scorpion.bots import BOTS, hint
from scorpion.coach import odds
from scorpion.session import Session
from scorpion.solver import solve

from ..kit.positions import deal

ROOT = Path(__file__).parents[2]
PURE = os.environ | {"PYTHONPATH": str(ROOT / "src")}
IS_COMPILED = _engine.__file__.endswith(tuple(EXTENSION_SUFFIXES))
MODULES = ["", *".bots .coach .data .gym .render .session .solver .store .survey".split()]


def test_the_version_says_which_build_it_is():
    command = [sys.executable, "-m", "scorpion", "--version"]
    for env, build in ((None, "compiled" if IS_COMPILED else "pure Python"), (PURE, "pure Python")):
        said = subprocess.check_output(command, env=env, text=True)
        assert said == f"scorpion {scorpion.__version__} ({build})\n"


def test_no_public_name_is_compiled_so_each_keeps_its_signature_and_docstring():
    public = [
        getattr(module, name)
        for module in (importlib.import_module(f"scorpion{name}") for name in MODULES)
        for name in module.__all__
    ]
    listed = re.findall(r'"([\w/]+)\.py",', (ROOT / "pyproject.toml").read_text("utf-8"))
    compiled = [
        importlib.import_module(f"scorpion.{path.replace('/', '.')}")
        for path in listed
        if "/_" in path
    ]
    assert _engine in compiled
    for module in compiled:
        assert module.__file__.endswith(tuple(EXTENSION_SUFFIXES)) == IS_COMPILED
        source = Path(module.__file__).with_name(module.__name__.rpartition(".")[2] + ".py")
        for name in re.findall(r"(?m)^(?:class|def) (\w+)", source.read_text("utf-8")):
            assert not any(value is getattr(module, name) for value in public), name


@pytest.mark.parametrize("ask", [solve, hint, odds])
def test_arguments_are_checked_before_they_reach_compiled_code(ask):
    table = deal(5) if ask is solve else deal(5).view()
    assert ask(table, max_positions=np.int64(500)) == ask(table, max_positions=500)
    for bad in ("500", 0.5, True):
        with pytest.raises(InvalidValueError, match="max_positions must be a whole number"):
            ask(table, max_positions=bad)


def in_use(rules):
    game = Game(Deal.numbered(5, rules))
    bots = [BOTS["learned"](), BOTS["sampling"](samples=2, max_positions=1500)]
    for bot in bots:
        bot.choose(game.state.view())
    session = Session(game, timeout=0.2)
    session.odds()
    values = [game.state, game.state.view(), Picker(game.state.view()), solve(game.state)]
    return values, bots, session


@pytest.mark.parametrize("rules", ["scorpion", "wasp", "two-suits"])
def test_what_is_in_use_can_be_copied_and_its_pickle_passes_between_the_builds(rules):
    relay = "import pickle, sys; pickle.dump(pickle.load(sys.stdin.buffer), sys.stdout.buffer)"
    values, bots, session = things = in_use(rules)
    command = [sys.executable, "-c", relay]
    passed = pickle.loads(subprocess.check_output(command, input=pickle.dumps(things), env=PURE))
    copies = [passed, copy.deepcopy(things)]
    view = values[0].apply(values[0].legal_moves()[0]).view()
    choices = [bot.choose(view) for bot in bots]
    for other_values, other_bots, other_session in copies:
        assert (other_values, other_session.view) == (values, session.view)
        assert [bot.choose(view) for bot in other_bots] == choices


# In a process of its own, since Hypothesis has a garbage collector's hook that can swallow Ctrl-C.
ENDLESS = """
from scorpion import Deal, GameState
from scorpion.solver import solve
state = GameState.from_deal(Deal.numbered(1159, "double-scorpion"))
print(solve(state, max_positions=10**9, timeout=0.1).verdict, flush=True)
solve(state, max_positions=10**9)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends no SIGINT to one process")
def test_a_timeout_and_ctrl_c_stop_a_search():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    heeds_ctrl_c = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    with subprocess.Popen([sys.executable, "-c", heeds_ctrl_c + ENDLESS], **pipes) as search:
        try:
            assert search.stdout.readline() == "unknown\n"
            time.sleep(0.2)
            search.send_signal(signal.SIGINT)
            said = search.communicate(timeout=60)[1]
        finally:
            search.kill()
    assert (said.splitlines()[-1], "in search_reversible" in said) == ("KeyboardInterrupt", True)


def test_an_export_holds_the_source_and_no_extension():
    names = zipfile.ZipFile(io.BytesIO(library_archive())).namelist()
    assert "scorpion/_engine/_engine.py" in names
    assert not [name for name in names if name.endswith(tuple(EXTENSION_SUFFIXES))]
