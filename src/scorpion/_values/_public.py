"""Giving public names their public home."""

from __future__ import annotations

import inspect
import sys


def publish(module_name: str) -> None:
    """Make tracebacks and ``help()`` name this module, not the private ones behind it."""
    module = sys.modules[module_name]
    for name in module.__all__:
        value = getattr(module, name)
        if inspect.isfunction(value):
            value.__module__ = module_name
        elif isinstance(value, type):
            for kind in filter(_is_private, value.__mro__):
                _rehome(kind, module_name)


def _rehome(kind: type, module_name: str) -> None:
    # Annotations are looked up in the class's module, and only the top level has all the public
    # names. Leaving its own as text saves 2 ms of `import scorpion`.
    annotations = inspect.get_annotations(kind, eval_str=module_name != "scorpion")
    if annotations:
        kind.__annotations__ = {name: hint for name, hint in annotations.items() if name[0] != "_"}
    for member in vars(kind).values():
        function = getattr(member, "__func__", member)  # Of a class method.
        if inspect.isfunction(function) and function.__module__ == kind.__module__:
            function.__module__ = module_name
    kind.__module__ = module_name


def _is_private(kind: type) -> bool:
    return kind.__module__.startswith("scorpion.") and "._" in kind.__module__
