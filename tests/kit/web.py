"""Running `scorpion web` for a test."""

import contextlib
import os
import subprocess
import sys


@contextlib.contextmanager
def serving(state_folder, *arguments):
    """Yields its URL."""
    command = [sys.executable, "-m", "scorpion", "web", "--no-browser", *map(str, arguments)]
    env = os.environ | {"XDG_STATE_HOME": str(state_folder)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.kill()
