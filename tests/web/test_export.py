import gzip
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import attr
import attrs
import pytest

import scorpion
from scorpion._cli import main
from scorpion._web import _site_folder
from scorpion._web._front_page import PICTURED_DEAL

from ..kit.releases import source_of
from ..kit.sites import downloads, export, files_in, told
from ..kit.store import line_of


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return export(tmp_path_factory.mktemp("site"))


@pytest.fixture
def pyodide(tmp_path):
    """A stand-in. The browser tests have the real one."""
    folder = tmp_path / "pyodide"
    folder.mkdir()
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "console.html"):
        (folder / name).write_text(name)
    (folder / "pyodide-lock.json").write_text('{"info": {"a": 1}, "packages": {"numpy": {}}}')
    with zipfile.ZipFile(folder / "python_stdlib.zip", "w") as library:
        for name in ("json/tool.py", "email/utils.py", "encodings/utf_8.py", "encodings/big5.py"):
            library.writestr(name, "")
        library.writestr("sqlite3/__init__.py", "")
    return folder


def unpacked(site, name):
    (file,) = site.glob(f"*/{name}.bin")
    return gzip.open(file)


def names_in(site, archive):
    with unpacked(site, archive) as file:
        return set(zipfile.ZipFile(file).namelist())


def install(folder):
    built = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")
    for package in (scorpion, attr, attrs):
        source = Path(package.__file__).parent
        shutil.copytree(source, folder / source.name, ignore=built)
    return folder


def export_from(installed, folder):
    command = [sys.executable, "-S", "-m", "scorpion", "web", "--export", folder]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": str(installed)}, check=True)
    return folder


def code_in(site):
    return {name for name in names_in(site, "scorpion.zip") if not name.endswith("LICENSE")}


def test_the_export_holds_a_library_that_runs_on_its_own(site, tmp_path):
    with unpacked(site, "scorpion.zip") as file:
        zipfile.ZipFile(file).extractall(tmp_path)
    script = (
        "from scorpion._web._in_browser import BrowserStore; store = BrowserStore('games')\n"
        "store.open('[]')\n"
        f"store.deal_to_a_newcomer({PICTURED_DEAL}); store.deal_to_a_newcomer(5)\n"
        """store.begin('{"do": "hint"}'); print(store.finish())"""
    )
    reply = json.loads(subprocess.check_output([sys.executable, "-SEc", script], cwd=tmp_path))
    assert reply["hint"]["move"]
    assert reply["state"]["number"] == str(PICTURED_DEAL)
    assert (tmp_path / "scorpion/locale/de/LC_MESSAGES/scorpion.mo").exists()
    assert (tmp_path / "scorpion/session/protocol.schema.json").exists()
    assert "MIT" in (tmp_path / "attrs-LICENSE").read_text(encoding="utf-8")


def test_a_newcomers_deal_can_be_won():
    assert line_of(PICTURED_DEAL)


def test_a_zipped_install_exports_the_same_library(site, tmp_path):
    zipped = shutil.make_archive(tmp_path / "zipped", "zip", install(tmp_path / "installed"))
    assert code_in(export_from(zipped, tmp_path / "site")) == code_in(site)


def test_a_compiled_install_exports_its_source_alone(site, tmp_path):
    installed = install(tmp_path / "installed")
    for name in ("_engine.cpython-39-x86_64-linux-gnu.so", "_engine.cp39-win_amd64.pyd"):
        (installed / "scorpion" / "_engine" / name).write_bytes(b"machine code")
    assert code_in(export_from(installed, tmp_path / "site")) == code_in(site)


def test_without_a_copy_pyodide_comes_from_its_cdn(site):
    elsewhere = [url for url in downloads(site) if not (site / url).exists()]
    assert elsewhere
    assert all(re.fullmatch("https://.*/pyodide/v[0-9.]+/full/[^/]+", url) for url in elsewhere)


def test_a_copy_of_pyodide_is_cut_down_and_comes_with_its_licences(tmp_path, pyodide):
    site = export(tmp_path / "site", "--pyodide", pyodide)
    (copy,) = site.glob("pyodide-*")
    assert all((site / url).exists() for url in downloads(site))
    assert "Mozilla Public License Version 2.0" in (copy / "LICENSE-Pyodide.txt").read_text()
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in (copy / "LICENSE-Python.txt").read_text()
    assert names_in(site, "python_stdlib.zip") == {
        "json/tool.py",
        "encodings/utf_8.py",
        "sqlite3/__init__.py",
    }
    with unpacked(site, "pyodide-lock.json") as lock:
        assert json.load(lock) == {"info": {"a": 1}, "packages": {}}


@pytest.mark.parametrize("flags", [[], ["--endpoint", "/api"]])
def test_the_front_page_names_no_file_that_is_not_there(tmp_path, flags):
    page = (export(tmp_path, *flags) / "index.html").read_text(encoding="utf-8")
    named = re.findall(r'<(?:link|script|img)\b[^>]*(?:href|src)="([^"]*)"', page)
    assert named
    assert [
        url for url in named if not url.startswith("data:") and url not in os.listdir(tmp_path)
    ] == []


def test_an_export_for_a_server_has_the_element_and_no_python(tmp_path):
    endpoint = "/api?</script>"
    site = export(tmp_path, "--endpoint", endpoint)
    assert told(site)["endpoint"] == endpoint
    wanted = {"scorpion-table.js", "protocol.d.ts", "table/table.css", "table/words.json"}
    assert wanted <= set(files_in(site))
    assert not [name for name in files_in(site) if re.search("pyodide|worker|zip", name)]


def test_an_export_replaces_the_last_and_leaves_what_was_added(site, tmp_path, pyodide):
    folder = export(tmp_path / "site", "--pyodide", pyodide)
    (folder / "CNAME").write_bytes(b"mine")
    export(export(folder, "--endpoint", "/api"))
    assert files_in(folder) == files_in(site) | {"CNAME": b"mine"}
    assert not list(folder.glob("pyodide*"))


def test_an_export_may_go_where_release_1_1_put_one(tmp_path):
    for name in ("scorpion.zip", "index.html"):
        (tmp_path / name).write_text("old")
    assert downloads(export(tmp_path))


def old_site(folder, fixture):
    """Write a fixture's listing, and the word "old" into each of its files."""
    listing = (Path(__file__).parents[1] / "fixtures" / fixture).read_text()
    for name in (*json.loads(listing)["files"], "CNAME"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("old")
    (folder / "scorpion-export.json").write_text(listing)
    return folder


def names_holding(folder, content):
    return {name for name, found in files_in(folder).items() if found == content}


def test_a_site_of_release_1_2_is_replaced_and_what_may_be_edited_is_copied(tmp_path, capsys):
    old_site(tmp_path, "site-1.json")
    os.utime(tmp_path / "icon-192.png", (2**32, 2**32))
    copies = {
        f"scorpion-backup/{name}"
        for name in ("index.html", "app-ccc9199b6d02/words.json", "icon-192.png")
    }
    assert names_holding(export(tmp_path), b"old") == {"CNAME", *copies}
    said = capsys.readouterr().err
    assert all(str(tmp_path / name) in said for name in copies)
    assert names_holding(export(tmp_path), b"old") == {"CNAME", *copies}
    assert capsys.readouterr().err == ""


def test_a_listing_of_format_2_tells_which_files_have_changed(tmp_path, capsys):
    old_site(tmp_path, "site-2.json")
    edited = {"index.html", "app-0123456789ab/table/table.css"}
    for name in edited:
        (tmp_path / name).write_text("mine")
    (tmp_path / "manifest.webmanifest").write_text("mine")
    for _ in range(2):
        assert names_holding(export(tmp_path), b"mine") == {*edited, "manifest.webmanifest"}
    assert names_holding(tmp_path, b"old") == {"CNAME"}
    said = capsys.readouterr().err
    assert all(f"Kept {tmp_path / name}, because it has changed" in said for name in edited)
    assert "manifest.webmanifest, because no export wrote it" in said
    (tmp_path / "index.html").unlink()
    assert downloads(export(tmp_path))


def test_exporting_the_same_version_again_writes_nothing_and_warns_of_nothing(tmp_path, capsys):
    def write_times():
        return {file: file.stat().st_mtime_ns for file in tmp_path.rglob("*")}

    export(tmp_path, "--endpoint", "/api")
    (tmp_path / "custom-words.json").write_text('{"fr": {}}')
    before = write_times()
    export(tmp_path, "--endpoint", "/api")
    assert write_times() == before
    assert capsys.readouterr().err == ""


def test_an_export_that_broke_off_leaves_nothing_behind_after_the_next(site, tmp_path, monkeypatch):
    def fail_at_the_front_page(file, content):
        if file.name == "index.html":
            raise OSError("the disk is full")
        write_file(file, content)

    write_file = _site_folder._write_file
    export(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(_site_folder, "_write_file", fail_at_the_front_page)
        assert main(["web", "--export", str(tmp_path), "--endpoint", "/api"]) == 1
    assert files_in(export(tmp_path)) == files_in(site)


def test_every_import_names_a_file_beside_its_source():
    scripts = list((Path(scorpion.__file__).parent / "_web").rglob("*.js"))
    assert scripts
    for script in scripts:
        source = script.read_text(encoding="utf-8")
        for name in re.findall(r'(?m)^(?:import|export|}) .*from "(.*)";', source):
            assert (script.parent / name).is_file(), (script, name)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("index.html", "mine"),
        ("scorpion-export.json", "{"),
        ("scorpion-export.json", '{"format": 3, "files": {}}'),
        ("scorpion-export.json", '{"format": 2, "files": {"table/../../mine": ""}}'),
        ("scorpion-export.json", '{"format": 1, "files": ["../mine"]}'),
    ],
)
def test_the_export_writes_over_nothing_of_the_users(tmp_path, capsys, name, text):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / name).write_text(text)
    (tmp_path / "mine").write_text("mine")
    before = files_in(tmp_path)
    assert main(["web", "--export", str(tmp_path / "site")]) == 1
    assert "choose a new or an empty folder" in capsys.readouterr().err
    assert files_in(tmp_path) == before


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--export site --pyodide nowhere", "not a Pyodide folder"),
        ("--export site --pyodide pyodide", "is damaged"),
        ("--export site --pyodide pyodide --endpoint /api", "no use for --pyodide"),
        ("--export site --endpoint=", "needs an address"),
        ("--endpoint /api", "goes with --export"),
    ],
)
def test_bad_flags_are_refused_and_nothing_is_written(pyodide, monkeypatch, capsys, flags, reason):
    monkeypatch.chdir(pyodide.parent)
    (pyodide / "python_stdlib.zip").write_text("cut sho")
    assert main(["web", *flags.split()]) == 1
    assert reason in capsys.readouterr().err
    assert not Path("site").exists()


def edit_the_title(site):
    page = site / "index.html"
    page.write_bytes(page.read_bytes().replace(b"<title>Scorpion", b"<title>Our club"))
    return page.read_bytes()


def test_an_edited_front_page_runs_the_version_that_is_exported_next(site, tmp_path):
    installed = install(tmp_path / "installed")
    with (installed / "scorpion/_web/page/main.js").open("a") as script:
        script.write("// An earlier version.")
    folder = export_from(installed, tmp_path / "site")
    edited, old_home = edit_the_title(folder), told(folder)["home"]
    assert files_in(export(folder)) == files_in(site) | {
        "index.html": edited,
        "scorpion-export.json": (folder / "scorpion-export.json").read_bytes(),
    }
    assert old_home != told(folder)["home"]
    assert old_home.strip("./").encode() not in edited


def test_an_edited_front_page_of_release_2_0_keeps_its_files_until_it_goes(site, tmp_path, capsys):
    folder = tmp_path / "site"
    subprocess.run(
        [sys.executable, "-m", "scorpion", "web", "--export", folder],
        env=os.environ | {"PYTHONPATH": str(source_of("2.0", tmp_path))},
        check=True,
    )
    needed = {url for url in downloads(folder) if (folder / url).exists()}
    edit_the_title(folder)
    for _ in range(2):
        assert needed <= set(files_in(export(folder)))
        assert "still runs the old version" in capsys.readouterr().err
    (folder / "index.html").unlink()
    assert files_in(export(folder)) == files_in(site)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows quotes in another way")
def test_a_folder_of_hidden_files_is_accepted_and_the_printed_command_is_quoted(tmp_path, capsys):
    folder = tmp_path / "my $site"
    (folder / ".git").mkdir(parents=True)
    export(folder)
    command = shlex.split(capsys.readouterr().out.splitlines()[-1])
    assert command == ["scorpion", "web", "--serve", str(folder)]
