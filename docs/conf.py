import pyclbr
import re

import scorpion
from scorpion._values import _errors, _move_errors

project = "scorpion"
author = "The scorpion developers"
copyright = f"2026, {author}"
release = scorpion.__version__

extensions = ["sphinx.ext.autodoc", "sphinx.ext.doctest"]
exclude_patterns = ["_build"]
html_theme = "furo"
html_title = f"scorpion {release}"

autodoc_member_order = "bysource"
autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_type_aliases = {name: name for name in ("AnyPosition", "WholePosition")}
python_maximum_signature_line_length = 90

nitpicky = True
# Other projects' names are not linked, so that the manual builds without a network.
nitpick_ignore_regex = [
    (
        "py:.*",
        r"(collections|concurrent|contextlib|datetime|enum|gymnasium|hypothesis|np|numpy|os|random|st)\..*",
    ),
    (
        "py:.*",
        r".*Catalogue|.*AsyncBot|.*HasGame|Executor|Iterable|NDArray|PathLike|SearchStrategy",
    ),
]

# For the examples in docstrings. The pages show their own imports.
doctest_global_setup = "".join(
    f"from scorpion{module} import *\n"
    for module in ("", *".bots .coach .data .render .session .solver .store .survey".split())
)

# Errors name their public module, but autodoc needs the real one to find their "#:" comments.
for module in (_errors, _move_errors):
    for name, source in pyclbr.readmodule(module.__name__).items():
        getattr(module, name).__module__ = source.module


def tidy_signature(app, what, name, obj, options, signature, returns):
    """Drop private arguments, and name a default whose repr Sphinx cannot parse."""
    if signature:
        signature = re.sub(r"(, \*)?, _\w+: [^=]+ = None", "", signature)
        signature = re.sub(r"<built-in function (\w+)>", r"time.\1", signature)
    return signature, returns


def setup(app):
    app.connect("autodoc-process-signature", tidy_signature)
