"""A temporary PostgreSQL server, for the tests and the benchmark. It needs PostgreSQL installed."""

import atexit
import functools
import glob
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

#: `nox -s postgres` sets this, and then every store that a test makes is in PostgreSQL.
IS_WANTED = os.environ.get("SCORPION_TEST_DATABASE") == "postgres"
PASSWORD = "sw0rdfish"


def program(name):
    """Debian keeps the server's programs off the PATH."""
    found = shutil.which(name) or max(glob.glob(f"/usr/lib/postgresql/*/bin/{name}"), default=None)
    assert found, f"install PostgreSQL: {name} was not found"
    return found


class Server:
    def __init__(self, *, syncs=False):
        self._folder, self._syncs = Path(tempfile.mkdtemp()), syncs
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self.url = f"postgresql://tests:{PASSWORD}@127.0.0.1:{self._port}/postgres"
        (self._folder / "password").write_text(PASSWORD)
        login = ("--username=tests", "--auth=password", "--pwfile=password")
        self._run("initdb", *login, "--no-sync", "--encoding=UTF8", "--locale=C")
        atexit.register(self.remove)
        self.start()

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k '' -N 300 {'' if self._syncs else '-F'}"
        self._run("pg_ctl", "start", "--wait", "--log=log", "--options", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    def remove(self):
        if (self._folder / "data" / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self._folder)

    def new_url(self):
        """Return the address of a new, empty schema."""
        import psycopg

        schema = f"test_{secrets.token_hex(6)}"
        with psycopg.connect(self.url) as connection:
            connection.execute(f"CREATE SCHEMA {schema}")
        return f"{self.url}?options=-csearch_path%3D{schema}"

    def _run(self, name, *arguments):
        command = [program(name), *arguments, "--pgdata=data"]
        subprocess.run(
            command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL
        )


@functools.cache
def shared_server():
    return Server()
