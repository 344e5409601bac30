import json
import subprocess
import sys
import zipfile

from scorpion._cli import main


def test_the_export_holds_a_library_that_runs_on_its_own(tmp_path):
    site = tmp_path / "site"
    assert main(["web", "--export", str(site)]) == main(["web", "--export", str(site)]) == 0
    assert json.loads((site / "config.json").read_text())["pyodide"].startswith("https://")
    with zipfile.ZipFile(site / "scorpion.zip") as archive:
        archive.extractall(tmp_path / "unpacked")
    script = (
        "from scorpion._web._in_browser import BrowserStore; store = BrowserStore()\n"
        """store.begin('{"do": "hint"}'); print(store.finish())"""
    )
    said = subprocess.check_output([sys.executable, "-SEc", script], cwd=tmp_path / "unpacked")
    assert json.loads(said)["hint"]["move"]


def test_the_export_writes_over_nothing_of_the_users(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main(["web", "--export", str(tmp_path)]) == 1
    assert main(["web", "--export", str(tmp_path / "site"), "--pyodide", str(tmp_path)]) == 1
    assert "not a Pyodide folder" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
