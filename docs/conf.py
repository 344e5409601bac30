from importlib import metadata

project = "scorpion"
author = "The scorpion developers"
copyright = f"2026, {author}"
release = metadata.version("scorpion-solitaire")

extensions = ["sphinx.ext.autodoc", "sphinx.ext.doctest"]
exclude_patterns = ["_build"]
html_theme = "furo"
html_title = f"scorpion {release}"

autodoc_member_order = "bysource"
autodoc_default_options = {"members": True, "undoc-members": True}
python_maximum_signature_line_length = 90

nitpicky = True
# Other projects' names are not linked, so that the manual builds without a network.
nitpick_ignore_regex = [
    ("py:.*", r"(collections|concurrent|enum|gymnasium|hypothesis|np|numpy|os|random|st)\..*"),
    ("py:.*", r"Executor|Iterable|NDArray|PathLike|SearchStrategy"),
]

# For the examples in docstrings. The pages show their own imports.
doctest_global_setup = "".join(
    f"from scorpion{module} import *\n" for module in ("", ".bots", ".data", ".solver", ".survey")
)
