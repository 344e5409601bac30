"""Hosts for an exported site: one that can be made to fail, and nginx as it comes."""

import contextlib
import http.server
import json
import mimetypes
import socket
import subprocess
import threading
import time
from pathlib import Path

from scorpion.store import Store

from ..kit.sites import downloads
from .player import PATIENCE

NGINX_TYPES = Path("/etc/nginx/mime.types")


class Host(http.server.ThreadingHTTPServer):
    """It has the site in a subfolder, lets nothing be cached, and gives posts to a store."""

    request_queue_size = 64

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.site, self.store = site, Store()
        self.url = f"http://127.0.0.1:{self.server_address[1]}/game/"
        self.asked = []
        #: By a file's name: "refused", "dropped", "mistyped", "shortened", "cut" or "stalled".
        self.faults = {}
        self.is_down = False
        self.extra_headers = {}
        #: Set it to let stalled files go on.
        self.flowing = threading.Event()

    def handle_error(self, request, client_address):
        """A page that closes breaks its connections."""


@contextlib.contextmanager
def hosting(site):
    with Host(site) as host:
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield host
        finally:
            host.flowing.set()
            host.shutdown()


class _Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        file = self.server.site / (self.path.removeprefix("/game").lstrip("/") or "index.html")
        fault = self.server.faults.get(file.name)
        self.server.asked.append(file.name)
        if self.server.is_down or fault == "dropped":
            return
        if fault == "refused" or not file.is_file():
            self.send_error(403 if fault else 404)
            return
        body = file.read_bytes()
        if fault == "shortened":
            body = body[:-1]
        self.begin(body, None if fault == "mistyped" else mimetypes.guess_type(file)[0])
        self.wfile.write(body[: len(body) // 2])
        if fault == "stalled":
            self.server.flowing.wait()
        if fault != "cut":
            self.wfile.write(body[len(body) // 2 :])

    def do_POST(self):
        self.server.asked.append(self.path)
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        body = json.dumps(self.server.store.handle("ada", request)).encode()
        self.begin(body, "application/json")
        self.wfile.write(body)

    def begin(self, body, media_type):
        self.send_response(200)
        self.send_header("Content-Type", media_type or "application/octet-stream")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        for name, value in self.server.extra_headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def nginx_hosting(program, site, folder):
    """Yields its URL. It is told where to listen and where its files go, and no more."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()
    scratch = ("client_body", "fastcgi", "proxy", "scgi", "uwsgi")
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            include {NGINX_TYPES}; default_type application/octet-stream; access_log off;
            {" ".join(f"{name}_temp_path {name};" for name in scratch)}
            server {{ listen {address[0]}:{address[1]}; root {site}; }}
        }}""")
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            while not _is_listening(address):
                assert nginx.poll() is None
                time.sleep(0.05)
            yield f"http://{address[0]}:{address[1]}/"
        finally:
            nginx.terminate()


def _is_listening(address):
    with socket.socket() as client:
        return client.connect_ex(address) == 0


def wait_for_the_offline_copy(page, site):
    """Until the browser keeps this export's files and a front page, and nothing else."""
    wanted = sorted([*downloads(site), "kept-front-page"])
    listing = """async () => {
        const name = `scorpion files 1 ${new URL(".", location.href).pathname}`;
        const kept = await (await caches.open(name)).keys();
        return kept.map(({ url }) => url.replace(new URL(".", location.href), "")).sort();
    }"""
    deadline = time.monotonic() + PATIENCE / 1000
    while (kept := page.evaluate(listing)) != wanted:
        assert time.monotonic() < deadline, kept
        page.wait_for_timeout(100)
