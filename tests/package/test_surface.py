"""The public surface is kept for ever. To add to it: python -m tests.package.test_surface"""

import argparse
import enum
import importlib
import inspect
import pkgutil
from pathlib import Path

import scorpion
from scorpion._cli._arguments import build_parser
from scorpion.bots import BOTS

PINNED = Path(__file__).parents[1] / "fixtures" / "public-surface.txt"
MODULES = ["scorpion"] + [
    f"scorpion.{module.name}"
    for module in pkgutil.iter_modules(scorpion.__path__)
    if not module.name.startswith("_")
]


def signature(function):
    """Names, kinds and defaults. How annotations print depends on Python and attrs."""
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name[0] != "_"]
    return str(inspect.Signature([p.replace(annotation=p.empty) for p in parameters]))


def describe_class(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("scorpion")]
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in kind)
    elif issubclass(kind, Exception):
        yield f"{name} is {', '.join(base.__name__ for base in kind.__mro__[1:-2])}"
        yield from (f"{name}.{fact}" for fact in inspect.get_annotations(kind))
    elif not getattr(kind, "_is_protocol", False):
        yield f"{name}({signature(kind.__init__).removeprefix('(self').lstrip(', ')}"
    for member in {member for base in ours for member in vars(base) if not member.startswith("_")}:
        value = getattr(kind, member)
        if type(value) is not kind:
            yield f"{name}.{member}{signature(value) if callable(value) else ''}"


def surface():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value, full = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isclass(value):
                yield from describe_class(full, value)
            else:
                yield full + (signature(value) if inspect.isfunction(value) else "")
    yield from (f"BOTS[{name!r}]{signature(bot)}" for name, bot in BOTS.items())
    commands = next(a for a in build_parser()._actions if isinstance(a, argparse._SubParsersAction))
    for command, parser in {"": build_parser(), **commands.choices}.items():
        for action in parser._actions:
            flag = "|".join(action.option_strings) or action.metavar
            details = f"nargs={action.nargs} default={action.default} {list(action.choices or ())}"
            yield f"$ scorpion {command} {flag} {details}"


def test_the_public_surface_is_as_pinned():
    assert sorted(surface()) == PINNED.read_text(encoding="utf-8").splitlines()


def test_every_public_name_is_in_the_api_reference():
    reference = (Path(__file__).parents[2] / "docs" / "api.rst").read_text(encoding="utf-8")
    for module in MODULES:
        assert f"automodule:: {module}\n" in reference
    for name in scorpion.__all__:
        assert name in reference


def test_the_top_level_holds_nothing_else():
    submodules = {module.removeprefix("scorpion.") for module in MODULES}
    assert {name for name in dir(scorpion) if name[0] != "_"} - submodules == set(scorpion.__all__)


if __name__ == "__main__":
    PINNED.write_text("\n".join(sorted(surface())) + "\n", encoding="utf-8")
