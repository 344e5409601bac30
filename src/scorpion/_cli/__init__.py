"""The ``scorpion`` command."""

from __future__ import annotations

import contextlib
import io
import multiprocessing
import os
import sys
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor

from .._values._errors import ScorpionError
from ._arguments import build_parser
from ._terminal import describe_error, is_closed_pipe, print_stderr


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return the exit status."""
    # In a frozen app, a worker is the app started again, and this call turns it into the worker.
    multiprocessing.freeze_support()
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # The stream was closed, as by `<&-`.
            setattr(sys, name, io.StringIO())
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    parser = build_parser()
    arguments = parser.parse_args(argv)
    if "run" not in arguments:
        parser.print_help()
        return 0
    try:
        arguments.run(arguments)
        sys.stdout.flush()
    except (ScorpionError, OSError, BrokenExecutor) as error:
        if not is_closed_pipe(error):
            print_stderr(f"scorpion: {describe_error(error)}")
            return 1
        # The reader has gone, as with `| head`; keep the final flush from complaining.
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        print_stderr("\nscorpion: interrupted")
        return 130
    return 0
