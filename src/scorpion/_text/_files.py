"""Reading a text file, and writing one so that nothing is lost."""

from __future__ import annotations

import contextlib
import errno
import os
import stat

from .._values._errors import NotationError


def read_text(path: str | os.PathLike[str] | int, limit: int) -> str:
    """A file's text, cut just past the limit so that its parser can refuse it cheaply."""
    try:
        with open(path, encoding="utf-8-sig") as file:
            return file.read(limit + 1)
    except UnicodeDecodeError:
        raise NotationError(f"{path or 'the input'} is not UTF-8 text; save it as UTF-8") from None


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    """Leave the old file or the new one at the path, whatever goes wrong."""
    final = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(final), f".scorpion-{os.urandom(6).hex()}.tmp")
    try:
        _check_replaceable(final)
        with open(draft, "x", encoding="utf-8", newline="\n") as file:
            with contextlib.suppress(FileNotFoundError):
                os.chmod(draft, os.stat(final).st_mode & 0o777)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, final)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with contextlib.suppress(OSError):
            os.remove(draft)


def _check_replaceable(path: str) -> None:
    """A rename asks only the folder, so it would replace what may not be written to."""
    if not os.path.exists(path):
        return
    mode = os.stat(path).st_mode
    if stat.S_ISDIR(mode):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    if not stat.S_ISREG(mode):
        raise OSError(errno.EINVAL, "Not an ordinary file")
    if not (mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH) and os.access(path, os.W_OK)):
        raise OSError(errno.EACCES, "The file is read-only")
