"""The names of the library's public modules."""

import pkgutil

import scorpion

MODULES = ["scorpion"] + [
    f"scorpion.{module.name}"
    for module in pkgutil.iter_modules(scorpion.__path__)
    if not module.name.startswith("_")
]
