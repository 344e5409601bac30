"""A change to the public surface is deliberate. To pin one: python -m tests.package.test_surface"""

import argparse
import enum
import functools
import importlib
import inspect
import re
import traceback
import typing
from pathlib import Path

import attrs
import pytest
from gymnasium.envs.registration import EnvSpec

import scorpion
from scorpion import Game
from scorpion._cli._arguments import build_parser
from scorpion.bots import BOTS
from scorpion.session import Session, protocol, schema

from ..kit.modules import MODULES
from ..kit.positions import deal, run, table
from ..kit.requests import REQUESTS, SIZE, five
from ..kit.store import store_requests, timed_store, win

PINNED = Path(__file__).parents[1] / "fixtures" / "public-surface.txt"
DOCS = Path(__file__).parents[2] / "docs"
REFERENCE = (DOCS / "api.rst").read_text(encoding="utf-8")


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
    elif issubclass(kind, tuple):  # Trained weights and unpacking depend on the order.
        yield from (f"{name}[{index}] is {field}" for index, field in enumerate(kind._fields))
    elif not getattr(kind, "_is_protocol", False):
        yield f"{name}({signature(kind.__init__).removeprefix('(self').lstrip(', ')}"
    for member in {member for base in ours for member in vars(base) if not member.startswith("_")}:
        value = getattr(kind, member)
        if type(value) is not kind:
            yield f"{name}.{member}{signature(value) if callable(value) else ''}"


def key_paths(data, path):
    if isinstance(data, list):
        for item in data:
            yield from key_paths(item, f"{path}[]")
    elif isinstance(data, dict):
        for key, value in data.items():
            yield f"{path}.{key}"
            yield from key_paths(value, f"{path}.{key}")


@functools.cache
def session_keys():
    """The keys of a session's requests and replies, which pages are written against."""
    session, ending = five(), Session(Game(table("KH QH", "2H AH", run("H", 11, 3))))
    refused = {"do": "move", "from": {"kind": "column", "index": 0}}
    asked = [
        *((session, request) for request in (*REQUESTS, refused)),
        (ending, {"do": "finish"}),
        (Session(Game(deal(13))), {"do": "state"}),
    ]
    keys = set()
    for answerer, request in asked:
        keys.update(key_paths(request, f"request {request['do']}"))
        keys.update(key_paths(answerer.handle(request | {"size": SIZE}), "reply"))
    return keys | store_keys()


def store_keys():
    store, _ = timed_store(allow=["export", "import", "delete"])
    store.handle("ada", {"do": "new", "deal": "daily"})
    win(store)
    keys = set()
    for request in store_requests(store):
        reply = store.handle("ada", request)
        assert reply["ok"]
        # An export is pinned by its format, and not key by key.
        keys.update(
            key_paths(request | dict.fromkeys({"data"} & {*request}), f"request {request['do']}")
        )
        keys.update(key_paths(reply | {"state": None, "data": None}, "reply"))
    return keys


def surface():
    yield from session_keys()
    yield from (f"protocol.{name}" for name in schema["$defs"])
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


def undocumented(reference):
    """The public names that no directive of the reference documents."""
    sections = dict(re.findall(r"(?s)automodule:: (\S+)\n(.*?)(?=automodule::|\Z)", reference))
    for module in MODULES:
        section = sections.get(module, ":no-members:")
        directives = re.findall(r"\.\. (?:auto\w+|py:\w+):: (.+(?:\n +\w+(?=\n))*)", section)
        named = " ".join(directives).split()
        excluded = " ".join(re.findall(r":exclude-members:(.*)", section)).replace(",", " ").split()
        for name in importlib.import_module(module).__all__:
            if name not in named and (":no-members:" in section or name in excluded):
                yield name


def test_every_public_name_is_in_the_api_reference():
    assert list(undocumented(REFERENCE)) == []


@pytest.mark.parametrize("name", ["Card", "Game", "WASP", "BOTS"])
def test_a_name_dropped_from_the_reference_is_missed(name):
    assert list(undocumented(re.sub(rf"(?m)(::| ) {name}$", r"\1 Gone", REFERENCE))) == [name]


def test_every_command_and_what_it_adds_is_in_the_manual():
    manual = "".join(
        (DOCS / page).read_text("utf-8") for page in ("protocol.rst", "store-rules.rst")
    )
    commands = re.findall(r"(?m)^request (\w+)", "\n".join(session_keys()))
    words = {*commands, *typing.get_type_hints(protocol.Reply)}
    assert {word for word in words if f"``{word}``" not in manual} == set()


def test_the_top_level_holds_nothing_else():
    submodules = {module.removeprefix("scorpion.") for module in MODULES}
    assert {name for name in dir(scorpion) if name[0] != "_"} - submodules == set(scorpion.__all__)


PUBLIC = [
    pytest.param(module, value, id=name)
    for module in map(importlib.import_module, MODULES)
    for name in module.__all__
    if inspect.isclass(value := getattr(module, name)) or inspect.isfunction(value)
]


@pytest.mark.parametrize(("module", "value"), PUBLIC)
def test_an_error_names_its_public_module_and_anything_else_shows_its_source(module, value):
    if inspect.isclass(value) and issubclass(value, Exception):
        assert value.__module__ == module.__name__
    else:
        assert re.search(rf"(?m)^(class|def) {value.__name__}\b", inspect.getsource(value))


@pytest.mark.parametrize(("module", "value"), PUBLIC)
def test_the_types_of_a_public_name_resolve(module, value):
    # Gymnasium's base class annotates with a name that it imports for type checkers alone.
    typing.get_type_hints(
        value, localns={"EnvSpec": EnvSpec} if module.__name__ == "scorpion.gym" else None
    )
    for _, member in inspect.getmembers(value) if inspect.isclass(value) else ():
        function = getattr(member, "fget", member)
        if str(getattr(function, "__module__", "")).startswith("scorpion") and inspect.isroutine(
            function
        ):
            typing.get_type_hints(function)


def test_a_traceback_names_the_public_error():
    with pytest.raises(scorpion.RulesError) as caught:
        scorpion.Rules.parse("spider")
    assert traceback.format_exception_only(caught.value)[0].startswith("scorpion.RulesError: ")


def test_help_explains_every_option():
    for option in attrs.fields_dict(scorpion.Rules):
        assert f":param {option}: " in scorpion.Rules.__doc__


if __name__ == "__main__":
    PINNED.write_text("\n".join(sorted(surface())) + "\n", encoding="utf-8")
