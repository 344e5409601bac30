"""What only PostgreSQL does. The tests that need a server run under `nox -s postgres`."""

import subprocess
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from scorpion import InvalidValueError
from scorpion.store import Store, StoreError

from ..kit import postgres
from ..kit.store import TAIL, deal, step

needs_server = pytest.mark.skipif(not postgres.IS_WANTED, reason="run nox -s postgres")


def test_without_the_extra_the_error_names_it():
    script = "import sys; sys.modules['psycopg'] = None; import scorpion.store as s; "
    failed = subprocess.run(
        [sys.executable, "-c", script + "s.Store('postgresql:///games')"],
        capture_output=True,
        text=True,
    )
    assert 'pip install ".[postgres]"' in failed.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://ada:hunter2%zz@127.0.0.1/games",
        "postgresql://ada:hunter2@[::1/games",
        "postgresql://127.0.0.1:hunter2/hunter3@/games",
        "postgresql://127.0.0.1/games?password=hunter2=3",
        "postgresql+psycopg://ada:hunter2@127.0.0.1/games",
    ],
)
def test_a_malformed_url_is_refused_without_showing_its_password(url, caplog):
    with pytest.raises((StoreError, InvalidValueError)) as caught:
        Store(url)
    assert "hunter" not in "".join(traceback.format_exception(caught.value)) + caplog.text


@needs_server
def test_a_wrong_password_is_named_as_the_cause_but_not_shown(address):
    with pytest.raises(StoreError, match="authentication failed") as caught:
        Store(address.replace(postgres.PASSWORD, "hunter2"))
    assert "hunter2" not in str(caught.value)


@needs_server
def test_one_players_transaction_holds_up_no_other_player(address):
    store = Store(address)
    deal(store, 5)
    with psycopg.connect(address) as stuck, ThreadPoolExecutor(1) as pool:
        stuck.execute("UPDATE scorpion_players SET name = 'locked'")
        stuck.execute("UPDATE scorpion_games SET hints = 1")
        pool.submit(deal, store, "daily", "bob").result(20)
        assert pool.submit(store.handle, "bob", TAIL).result(20)["ok"]
        assert pool.submit(store.handle, "ada", {"do": "state"}).result(20)["ok"]


@needs_server
def test_requests_fail_while_the_server_is_down_and_work_again_once_it_is_back(caplog):
    server = postgres.Server(syncs=True)
    with Store(server.url) as store:
        deal(store, 5)
        step(store)
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(store.games, ["ada"] * 40))
        server.stop()
        assert store.handle("ada", TAIL)["error"]["type"] == "storage"
        with pytest.raises(StoreError, match="PostgreSQL"):
            store.games("ada")
        server.start()
        deadline = time.monotonic() + 60
        while not store.handle("ada", {"do": "state"})["ok"]:
            assert time.monotonic() < deadline
        assert store.handle("ada", TAIL)["state"]["ply"] == 2
        assert postgres.PASSWORD not in caplog.text + repr(store) + repr(vars(store))
