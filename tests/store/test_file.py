"""A store's file on a bad day."""

import contextlib
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from scorpion import Move
from scorpion.store import Store, StoreError

from ..kit.store import TAIL, deal


def sql(path, statement):
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def overwrite(path, start, end):
    content = path.read_bytes()
    path.write_bytes(content[:start] + b"\xff" * (end - start) + content[end:])


DAMAGE = {
    "text": lambda path: path.write_text("my notes"),
    "one byte": lambda path: path.write_text("\n"),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-5000]),
    "overwritten": lambda path: overwrite(path, 8192, 12288),
    "newer": lambda path: sql(path, "PRAGMA user_version = 2"),
    "another program's": lambda path: sql(path, "PRAGMA application_id = 0"),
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


def test_damage_within_a_row_is_refused_by_name(path):
    sql(path, "UPDATE rows SET text = '{' WHERE folder LIKE 'sittings%' OR folder LIKE 'entries%'")
    with pytest.raises(StoreError, match="my games is damaged"):
        Store(path).handle("ada", TAIL)
    with pytest.raises(StoreError, match="my games is damaged"):
        Store(path).statistics("ada")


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


def test_processes_that_are_killed_at_random_lose_no_answered_move_and_double_none():
    command = [sys.executable, "-m", "tools.stress.kills", "8"]
    subprocess.run(command, cwd=Path(__file__).parents[2], check=True)
