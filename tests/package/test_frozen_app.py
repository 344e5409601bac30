"""The library inside a PyInstaller app. Freezing is slow, so this runs only when it is named."""

import subprocess
import sys

APP = """
import datetime, scorpion
from scorpion.bots import hint
from scorpion.coach import daily_deal
view = scorpion.GameState.from_deal(daily_deal(datetime.date(2027, 1, 31))).view()
with scorpion.language("de"):
    print(ascii(hint(view).message))
"""


def test_a_frozen_app_hints_on_a_daily_deal_in_german(tmp_path):
    (tmp_path / "app.py").write_text(APP)
    freeze = [sys.executable, "-m", "PyInstaller", "--log-level=ERROR", "app.py"]
    subprocess.run(freeze, cwd=tmp_path, check=True)
    said = subprocess.check_output([tmp_path / "dist" / "app" / "app"], text=True)
    assert said == subprocess.check_output([sys.executable, "-c", APP], text=True)
    assert " auf " in said
