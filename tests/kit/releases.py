"""The source of an earlier release, from the repository's history."""

import io
import subprocess
import zipfile
from pathlib import Path

import pytest

COMMITS = {"1.2": "a36915c", "2.0": "69e100a"}


def source_of(release, folder):
    """Return a folder for PYTHONPATH."""
    command = ["git", "archive", "--format=zip", COMMITS[release], "src"]
    archived = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True)
    if archived.returncode:
        pytest.skip(f"needs a clone with the history of release {release}")
    zipfile.ZipFile(io.BytesIO(archived.stdout)).extractall(folder / release)
    return folder / release / "src"
