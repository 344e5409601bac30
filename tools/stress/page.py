"""Press 3,600 random things on the page, served and exported. Needs Chromium and npm."""

import os
import sys

import pytest

if __name__ == "__main__":
    os.environ.setdefault("PAGE_SEEDS", "1 10")
    os.environ.setdefault("PAGE_STEPS", "200")
    sys.exit(pytest.main(["-n=2", "tests/browser/test_random_player.py", *sys.argv[1:]]))
