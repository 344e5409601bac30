import io
import sys

import pytest

from scorpion._cli import main


@pytest.fixture
def scorpion(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])

    def call(*arguments, typed=(), status=0):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        assert main([str(argument) for argument in arguments]) == status
        out, err = capsys.readouterr()
        return err + out

    return call
