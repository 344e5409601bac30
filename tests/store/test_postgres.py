"""What only PostgreSQL does. The tests that need a server run under `nox -s postgres`."""

import subprocess
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg
import pytest

from scorpion import InvalidValueError
from scorpion.store import Store, StoreError

from ..kit import postgres
from ..kit.store import TAIL, deal, new_address, sql, step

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
        "host=127.0.0.1 user=ada password=hunter2",
        " postgresql://ada:hunter2@127.0.0.1/games",
        '"postgresql://ada:hunter2@127.0.0.1/games"',
        "jdbc:postgresql://127.0.0.1/games?password=hunter2",
        "ada:hunter2@127.0.0.1/games",
        Path("postgresql://ada:hunter2@127.0.0.1/games"),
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


@needs_server
def test_no_call_fails_because_the_server_has_closed_an_idle_connection(address):
    store = Store(f"{address}&application_name=idle")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(store.games, ["ada"] * 40))
    ending = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
    assert sql(address, f"{ending} WHERE application_name = 'idle'")
    assert store.games("ada") == []


@needs_server
def test_a_urls_own_connect_timeout_is_used(address, monkeypatch):
    connect, timeouts = psycopg.connect, []

    def watched(url, **options):
        timeouts.append(options["connect_timeout"])
        return connect(url, **options)

    monkeypatch.setattr(psycopg, "connect", watched)
    Store(f"{address}&connect_timeout=40")
    assert timeouts == ["40"]


@needs_server
@pytest.mark.parametrize("exists", [True, False])
def test_a_store_in_a_later_schema_is_neither_used_nor_hidden(address, tmp_path, exists):
    Store(address)
    base, _, taken = address.rpartition("%3D")
    first = new_address(tmp_path).rpartition("%3D")[2] if exists else "missing"
    with pytest.raises(StoreError, match=f"schema {first}, .* to {taken} alone"):
        Store(f"{base}%3D{first},{taken}")
    assert not sql(address, f"SELECT 1 FROM pg_tables WHERE schemaname = '{first}'")
    Store(f"{base}%3D{taken},{first}").close()


@needs_server
def test_a_role_with_default_grants_can_neither_read_nor_write_until_it_has_a_policy(address):
    schema = address.rpartition("%3D")[2]
    role = f"web_{schema}"

    def as_role(statement):
        with psycopg.connect(address) as connection:
            connection.execute(f"SET ROLE {role}")
            return connection.execute(statement).rowcount

    sql(address, f"CREATE ROLE {role}; GRANT USAGE ON SCHEMA {schema} TO {role}")
    sql(address, f"ALTER DEFAULT PRIVILEGES IN SCHEMA {schema} GRANT ALL ON TABLES TO {role}")
    deal(Store(address), "daily")
    for (table,) in sql(address, f"SELECT tablename FROM pg_tables WHERE schemaname = '{schema}'"):
        assert as_role(f"SELECT * FROM {table}") == as_role(f"DELETE FROM {table}") == 0
        for statement in (f"TRUNCATE {table}", f"INSERT INTO {table} DEFAULT VALUES"):
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                as_role(statement)
    sql(address, f"CREATE POLICY reports ON scorpion_games FOR SELECT TO {role} USING (true)")
    assert as_role("SELECT rules FROM scorpion_games") == 1
