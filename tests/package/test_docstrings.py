"""What the API reference promises of every public name: an example, or each member's meaning."""

import doctest
import enum
import importlib
import inspect
import re
from pathlib import Path

import pytest

import scorpion

from ..kit.modules import MODULES

SOURCE = "\n".join(
    path.read_text(encoding="utf-8") for path in Path(scorpion.__file__).parent.rglob("*.py")
)
PUBLIC = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in map(importlib.import_module, MODULES)
    for name in module.__all__
}
ENUMS = [name for name, value in PUBLIC.items() if isinstance(value, enum.EnumMeta)]
# As in the manual, an example may use any public name but those that need an extra.
IN_SCOPE = {
    name.rpartition(".")[2]: value
    for name, value in PUBLIC.items()
    if not name.startswith(("scorpion.gym.", "scorpion.strategies."))
}


def methods_of(value):
    members = inspect.getmembers(value, inspect.isroutine) if inspect.isclass(value) else ()
    return [
        member
        for name, member in members
        if name[0] != "_" and str(getattr(member, "__module__", "")).startswith("scorpion")
    ]


CALLED = [name for name, value in PUBLIC.items() if inspect.isfunction(value) or methods_of(value)]


@pytest.mark.parametrize("name", CALLED)
def test_every_function_and_every_class_with_methods_has_an_example_that_runs(name):
    runner, value = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS), PUBLIC[name]
    for each in (value, *methods_of(value)):
        runner.run(doctest.DocTestParser().get_doctest(each.__doc__ or "", IN_SCOPE, name, None, 0))
    assert runner.tries > 0
    assert runner.failures == 0


@pytest.mark.parametrize("name", ENUMS)
def test_every_member_of_an_enum_has_a_comment_that_says_what_it_means(name):
    kind = PUBLIC[name]
    (body,) = re.findall(rf"(?m)^class {kind.__name__}\(.*\n((?: .*\n|\n)+)", SOURCE)
    assert re.findall(r"#: .*\w.*\n +([A-Z_]+) = ", body) == list(kind.__members__)
