"""An SQLite file on a bad day."""

import contextlib
import sqlite3
import sys
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from scorpion import Move
from scorpion.store import Store, StoreError
from scorpion.store._sqlite import file_uri

from ..kit.positions import FIXTURES
from ..kit.store import TAIL, deal, sql


def overwrite(path, start, end):
    content = path.read_bytes()
    path.write_bytes(content[:start] + b"\xff" * (end - start) + content[end:])


DAMAGE = {
    "text": lambda path: path.write_text("my notes"),
    "one byte": lambda path: path.write_text("\n"),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-5000]),
    "overwritten": lambda path: overwrite(path, 8192, 12288),
    "newer": lambda path: sql(path, "UPDATE scorpion_meta SET value = '3' WHERE name = 'format'"),
    "another program's": lambda path: sql(path, "ALTER TABLE scorpion_meta RENAME TO recipes"),
}


@pytest.fixture
def path(tmp_path):
    store = Store(tmp_path / "my games")
    for number in range(1, 20):
        deal(store, number)
    return tmp_path / "my games"


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_or_newer_file_is_refused_by_name_and_left_as_it_is(path, damage):
    DAMAGE[damage](path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match="my games"):
        Store(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on the size of files")
def test_a_full_disk_gives_an_error_and_loses_nothing(path, caplog):
    import resource

    store, limits = Store(path, secret="hush"), resource.getrlimit(resource.RLIMIT_FSIZE)
    before = store.export_player("ada")

    def play():
        with store.session("ada") as session:
            session.play(Move.parse("tail"))

    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        replies = [store.handle("ada", each) for each in (TAIL, {"do": "new", "deal": "daily"})]
        with pytest.raises(StoreError, match="my games"):
            play()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [(each["error"]["type"], each["state"]["ply"]) for each in replies] == [
        ("storage", 0)
    ] * 2
    assert ("my games" in caplog.text, "my games" in str(replies)) == (True, False)
    assert Store(path).export_player("ada") == before
    assert store.handle("ada", TAIL)["ok"]


@pytest.mark.parametrize("source", ["new", "format 1"])
def test_a_store_that_is_restored_from_an_sql_dump_opens(path, tmp_path, source):
    if source == "format 1":
        path.write_bytes((FIXTURES / "store-1.sqlite").read_bytes())
    with contextlib.closing(sqlite3.connect(path)) as original:
        dump = "\n".join(original.iterdump())
    with contextlib.closing(sqlite3.connect(tmp_path / "restored")) as restored:
        restored.executescript(dump)
    exported = Store(tmp_path / "restored").export_player("ada")
    assert exported["games"]
    assert exported == Store(path).export_player("ada")


def test_release_1_2_would_refuse_the_file_as_newer(path):
    assert sql(path, "PRAGMA user_version") == [(2,)]


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PurePosixPath("/my games?#%"), "file:///my%20games%3F%23%25"),
        (PureWindowsPath(r"C:\games"), "file:///C:/games"),
        (PureWindowsPath(r"\\server\share\games"), "file:////server/share/games"),
    ],
)
def test_a_path_becomes_a_uri_that_has_no_host(path, uri):
    assert file_uri(path) == uri
