"""Test an installed compiled wheel. cibuildwheel runs this for each wheel that it builds."""

import os
import subprocess
import sys
from pathlib import Path

# These cover the compiled modules, the data files and the export, and need no large package.
TESTS = [
    "tests/test_properties.py",
    "tests/engine",
    "tests/solver/test_solve.py",
    "tests/solver/proofs/test_witnesses.py",
    "tests/bots/features",
    "tests/store/test_daily.py",
    "tests/web/test_export.py",
]

if __name__ == "__main__":
    os.chdir(Path(__file__).parents[1])
    version = subprocess.check_output([sys.executable, "-m", "scorpion", "--version"], text=True)
    if "(compiled)" not in version:
        sys.exit(f"the installed wheel is not compiled: {version}")
    sys.exit(subprocess.call([sys.executable, "-m", "pytest", "-q", *TESTS]))
