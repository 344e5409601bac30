"""Imports run one way, and a plain import stays light."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import scorpion

ROOT = Path(scorpion.__file__).parent
LAYERS = [
    "_values _engine _text _play",
    "render solver data strategies",
    "_batch survey bots gym",
    "__init__ _cli __main__",
]
ORDER = " ".join(LAYERS).split()
LATE_IMPORTS = {("_play", "render")}  # Inside __str__ and _repr_svg_.


def imports(path):
    """The top-level parts of the package that a file imports at run time."""
    parts = path.relative_to(ROOT).parts
    tree = ast.parse(path.read_text(encoding="utf-8"))
    for_types = {
        inner
        for node in ast.walk(tree)
        if isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test)
        for inner in node.body
    }
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.level == len(parts) and node not in for_types:
            for name in [node.module] if node.module else [alias.name for alias in node.names]:
                top = name.split(".")[0]
                yield top if top in ORDER else "__init__"


def test_each_module_imports_only_from_those_before_it():
    for path in ROOT.rglob("*.py"):
        owner = path.relative_to(ROOT).parts[0].removesuffix(".py")
        for imported in imports(path):
            assert ORDER.index(imported) <= ORDER.index(owner) or (owner, imported) in LATE_IMPORTS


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
