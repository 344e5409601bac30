"""Imports run one way, and a plain import stays light."""

import ast
import graphlib
import re
import subprocess
import sys
from collections import defaultdict
from importlib.util import resolve_name
from pathlib import Path

import pytest

import scorpion
from scorpion._modules import PUBLIC_NAMES

from ..kit.modules import MODULES

ROOT = Path(scorpion.__file__).parent
LAYERS = [
    *("_values", "_engine", "_text", "_play"),
    *("render", "data", "strategies", "solver", "_parallel", "bots", "survey", "gym"),
    *("coach", "session", "store", "_web"),
    *("_modules", "__init__", "_cli", "__main__"),
]
LATE_IMPORTS = {("_play", "render"), ("_values", "_play")}  # Inside __str__ and _repr_svg_.
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text(encoding="utf-8")
    for path in sorted(ROOT.rglob("*.py"))
}


def imports(module, source):
    """The library's modules that the source imports, by any spelling and at any depth."""
    package = ".".join(["scorpion", *module.split(".")[:-1]])
    for node in ast.walk(ast.parse(source)):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            names = [f"{base}.{alias.name}" for alias in node.names]
        for name in names:
            top, *parts = name.split(".")
            if top == "scorpion":
                candidates = [parts, [*parts, "__init__"], parts[:-1], [*parts[:-1], "__init__"]]
                yield next(found for found in map(".".join, candidates) if found in SOURCES)


def faults(module, source):
    layer = module.split(".")[0]
    for imported in imports(module, source):
        other = imported.split(".")[0]
        if LAYERS.index(other) > LAYERS.index(layer) and (layer, other) not in LATE_IMPORTS:
            yield f"{module} imports {imported}, from an outer layer"


def test_each_folder_imports_only_from_those_before_it():
    assert [fault for module in SOURCES for fault in faults(module, SOURCES[module])] == []


@pytest.mark.parametrize(
    "statement",
    [
        "from scorpion.bots import hint",
        "import scorpion.solver",
        "from .. import bots",
        "from scorpion import Game",
        "from .._play._view import View",
    ],
)
def test_a_stray_import_is_caught_even_inside_a_function(statement):
    assert list(faults("_engine._engine", f"def late():\n    {statement}"))


def test_no_modules_import_each_other_in_a_circle():
    late = {("_play._view", "render.__init__"), ("_values._deal", "_play._state")}
    late.add(("session._requests", "session._session"))  # Only a type checker follows this one.
    graph = {
        module: [m for m in imports(module, source) if (module, m) not in late]
        for module, source in SOURCES.items()
    }
    assert set(graphlib.TopologicalSorter(graph).static_order()) == set(SOURCES)


def test_no_folder_touches_the_private_fields_of_another():
    def private_attributes(source):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Attribute) and re.fullmatch("_[a-z].*", node.attr):
                yield node

    owned = defaultdict(set)
    for module, source in SOURCES.items():
        stored = [node.attr for node in private_attributes(source) if type(node.ctx) is ast.Store]
        declared = re.findall(r"^\s+(?:def )?(_\w+)[:(]", source, re.MULTILINE)
        owned[module.split(".")[0]].update(stored, declared)
    foreign = [
        f"{module}: {ast.unparse(node)}"
        for module, source in SOURCES.items()
        for node in private_attributes(source)
        if node.attr not in ("_asdict", "_fields", "_make", "_replace")  # Public, in named tuples.
        and node.attr not in owned[module.split(".")[0]]
        and any(node.attr in names for names in owned.values())
    ]
    assert foreign == []


def run(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)


def test_a_plain_import_loads_no_solver_renderer_or_extra():
    loaded = run("import sys, scorpion; print(*sys.modules)").stdout.split()
    assert "scorpion._engine" in loaded
    heavy = ("scorpion.solver", "scorpion.render", "scorpion.bots", "numpy", "hypothesis", "tqdm")
    assert not [name for name in loaded if name.startswith(heavy)]


@pytest.mark.parametrize(
    ("module", "dependency"), [("gym", "gymnasium"), ("strategies", "hypothesis")]
)
def test_without_an_extra_its_feature_says_what_to_install(module, dependency):
    failed = run(f"import sys; sys.modules[{dependency!r}] = None; import scorpion.{module}")
    assert f'pip install ".[{module}]"' in failed.stderr.splitlines()[-1]


def test_no_test_module_imports_another():
    tests = Path(__file__).parents[1]
    for path in [*tests.rglob("test_*.py"), *tests.glob("kit/*.py")]:
        source = path.read_text(encoding="utf-8")
        assert not re.search(r"(?m)^(from|import) .*\btest_\w", source), path


def test_a_public_module_is_listed_at_once_and_imported_when_it_is_used():
    script = """
import sys, scorpion
assert "solver" in dir(scorpion) and not hasattr(scorpion, "solve")
assert "scorpion.solver" not in sys.modules
assert scorpion.solver.solve(scorpion.Game(5))
sys.modules["gymnasium"] = None
help(scorpion)
scorpion.gym
"""
    assert 'pip install ".[gym]"' in run(script).stderr.splitlines()[-1]


@pytest.mark.parametrize("module", MODULES[1:])
def test_the_error_for_a_name_of_a_public_module_names_that_module(module):
    short = module.removeprefix("scorpion.")
    assert PUBLIC_NAMES[short].split() == getattr(scorpion, short).__all__
    for name in set(PUBLIC_NAMES[short].split()) - {short}:
        with pytest.raises(AttributeError, match=rf"write {module}\.{name}"):
            getattr(scorpion, name)
