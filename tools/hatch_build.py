"""The compiled build, which is made only if HATCH_BUILD_HOOKS_ENABLE=1."""

import shutil
import subprocess
import sys
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Only the compiled modules' errors count, because the build lacks the extras that others need.
SETUP = """
from mypyc.build import mypycify
from setuptools import setup

arguments = ["--follow-imports=silent", *{!r}]
setup(packages=[], ext_modules=mypycify(arguments, group_name="_scorpion", debug_level="0"))
"""


class Compile(BuildHookInterface):
    """It compiles a copy, since an extension left beside the source would hide later edits."""

    def initialize(self, version, build_data):
        if version == "editable":
            raise RuntimeError("an editable install cannot be compiled; leave out -e")
        self._scratch = tempfile.TemporaryDirectory()
        folder = Path(self._scratch.name)
        shutil.copytree(Path(self.root, "src", "scorpion"), folder / "scorpion")
        modules = [f"scorpion/{name}" for name in self.config["modules"]]
        (folder / "setup.py").write_text(SETUP.format(modules), encoding="utf-8")
        subprocess.run([sys.executable, "setup.py", "build_ext", "-i"], cwd=folder, check=True)
        shutil.rmtree(folder / "build")
        for file in folder.rglob(f"*{EXTENSION_SUFFIXES[0]}"):
            build_data["force_include"][str(file)] = file.relative_to(folder).as_posix()
        build_data.update(infer_tag=True, pure_python=False)

    def finalize(self, version, build_data, artifact_path):
        self._scratch.cleanup()
