"""Check the solver on every recorded verdict, and on six times the usual number of positions."""

import os
import sys

import pytest

if __name__ == "__main__":
    os.environ.update(ALL_RECORDED_VERDICTS="1", SOUNDNESS_SCALE="6")
    sys.exit(pytest.main(["-m", "slow or not slow", "tests/solver", *sys.argv[1:]]))
