"""The library inside a PyInstaller app."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

# Workers are spawned, as they are on Windows and macOS.
APP = """
import datetime, multiprocessing, os, scorpion
from scorpion._cli import main
from scorpion.bots import hint
from scorpion.coach import daily_deal
from scorpion.store import Store
from scorpion.survey import survey

multiprocessing.set_start_method("spawn", force=True)
if os.environ["TASK"] == "hint":
    assert Store().handle("ada", {"do": "state"})["ok"]
    with scorpion.language("de"):
        print(ascii(hint(daily_deal(datetime.date(2027, 1, 31))).message))
elif os.environ["TASK"] == "command":
    main()
elif not os.environ.get("HAS_STARTED"):
    # This forgets freeze_support(). The variable keeps each copy from starting another.
    os.environ["HAS_STARTED"] = "yes"
    survey(range(1, 9), workers=1)
"""


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("frozen")
    (folder / "app.py").write_text(APP)
    freeze = [sys.executable, "-m", "PyInstaller", "--log-level=ERROR", "app.py"]
    subprocess.run(freeze, cwd=folder, check=True)
    return folder / "dist" / "app" / "app"


def test_a_frozen_app_has_its_data_files_and_can_start_workers(app, monkeypatch):
    monkeypatch.setenv("TASK", "hint")
    said = subprocess.check_output([app], text=True)
    assert said == subprocess.check_output([sys.executable, "-c", APP], text=True)
    assert " auf " in said

    monkeypatch.setenv("TASK", "command")
    command = [app, "survey", "--count=8", "--workers=2"]
    assert "1 winnable, 7 unwinnable" in subprocess.check_output(command, text=True, timeout=120)

    monkeypatch.setenv("TASK", "survey")
    failed = subprocess.run([app], capture_output=True, text=True, timeout=120)
    assert "multiprocessing.freeze_support()" in failed.stderr
