"""Windows is stood in for here, as its documents describe it. None of this has run on it."""

import ctypes
import errno
import io
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from scorpion._cli import _terminal, main

from ..kit.positions import deal


@pytest.fixture
def on_windows(monkeypatch):
    def with_output(stdout):
        monkeypatch.setattr(sys, "stdout", stdout)
        monkeypatch.setattr(_terminal, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))

    return with_output


class Console(io.StringIO):
    def __init__(self, takes_escapes):
        super().__init__()
        self.mode, self.takes_escapes = 0x2, takes_escapes

    def isatty(self):
        return True

    def fileno(self):
        return 1

    def GetConsoleMode(self, handle, mode):
        mode._obj.value = self.mode
        return handle.value == 7

    def SetConsoleMode(self, handle, mode):
        self.mode = mode if self.takes_escapes else self.mode
        return self.takes_escapes


@pytest.mark.parametrize(("takes_escapes", "mode"), [(True, 0x7), (False, 0x2)])
def test_a_windows_console_gets_colour_only_if_it_accepts_escape_codes(
    on_windows, monkeypatch, takes_escapes, mode
):
    on_windows(console := Console(takes_escapes))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=console), raising=False)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle={1: 7}.get))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("TERM", raising=False)
    drawn = _terminal.table_text(deal(5), ascii_only=True)
    assert ("\x1b[" in drawn, console.mode) == (takes_escapes, mode)


@pytest.mark.parametrize(("filename", "code"), [(None, 0), ("a?b.txt", 1)])
def test_on_windows_einval_is_a_closed_pipe_unless_it_names_a_file(on_windows, filename, code):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument", filename)

    on_windows(Closed())
    assert main(["variants"]) == code


SERVE_BRIEFLY = """
import socketserver, threading
from scorpion._cli import main
def wait_for_the_browser(server):
    for thread in set(threading.enumerate()) - {threading.current_thread()}:
        thread.join()
socketserver.BaseServer.serve_forever = wait_for_the_browser
main(["web"])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
@pytest.mark.parametrize("display", ["", ":99"])
def test_with_no_display_the_address_is_printed_and_no_text_browser_starts(tmp_path, display):
    (tmp_path / "lynx").write_text("#!/bin/sh\necho opened")
    (tmp_path / "lynx").chmod(0o755)
    env = os.environ | {"PATH": str(tmp_path), "TERM": "xterm", "XDG_STATE_HOME": str(tmp_path)}
    env |= {"DISPLAY": display, "WAYLAND_DISPLAY": "", "BROWSER": ""}
    said = subprocess.check_output([sys.executable, "-c", SERVE_BRIEFLY], env=env, text=True)
    assert ("http://127.0.0.1:" in said, "opened" in said) == (True, bool(display))
