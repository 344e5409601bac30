"""Reading a text file with a size limit, and writing one atomically."""

from __future__ import annotations

import contextlib
import errno
import os
import stat

from .._values._errors import NotationError


def read_text(path: str | os.PathLike[str] | int, limit: int) -> str:
    """Return a file's text, cut off just past the limit so that a parser can reject it cheaply."""
    try:
        with open(path, encoding="utf-8-sig") as file:
            return file.read(limit + 1)
    except UnicodeDecodeError:
        raise NotationError(f"{path or 'the input'} is not UTF-8 text; save it as UTF-8") from None


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    """Replace a file's text. Whatever goes wrong, the path holds the old file or the new one."""
    destination = os.path.realpath(path)
    temporary = os.path.join(os.path.dirname(destination), f".scorpion-{os.urandom(6).hex()}.tmp")
    try:
        _check_replaceable(destination)
        with open(temporary, "x", encoding="utf-8", newline="\n") as file:
            with contextlib.suppress(FileNotFoundError):
                os.chmod(temporary, os.stat(destination).st_mode & 0o777)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, destination)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with contextlib.suppress(OSError):
            os.remove(temporary)


def _check_replaceable(path: str) -> None:
    """Raise ``OSError`` if the path exists and is not an ordinary, writable file.

    A rename checks only the folder's permissions, so it would replace even a read-only file.
    """
    if not os.path.exists(path):
        return
    mode = os.stat(path).st_mode
    if stat.S_ISDIR(mode):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    if not stat.S_ISREG(mode):
        raise OSError(errno.EINVAL, "Not an ordinary file")
    if not (mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH) and os.access(path, os.W_OK)):
        raise OSError(errno.EACCES, "The file is read-only")
