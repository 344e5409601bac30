"""The source of an earlier release, from the repository's history."""

import io
import subprocess
import zipfile
from pathlib import Path

import pytest

RELEASE_1_2 = "a36915c"


def source_of_1_2(folder):
    """Return a folder for PYTHONPATH."""
    command = ["git", "archive", "--format=zip", RELEASE_1_2, "src"]
    archived = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True)
    if archived.returncode:
        pytest.skip("needs a clone with the history of release 1.2")
    zipfile.ZipFile(io.BytesIO(archived.stdout)).extractall(folder / "1.2")
    return folder / "1.2" / "src"
