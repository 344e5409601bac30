"""A host's own site for the element: any page, on a FastAPI server that gives visitors a cookie."""

import contextlib
import secrets
import socket
import threading
from typing import Annotated

import uvicorn
from fastapi import Cookie, FastAPI, Response
from fastapi.staticfiles import StaticFiles
from playwright.sync_api import expect

from scorpion._cli import main
from scorpion.session import protocol
from scorpion.store import Store

from .player import CALM, DESKTOP, Player

_HEAD = """<!doctype html><meta charset=utf-8><link rel=icon href="data:,">
<script type=module src=scorpion-table.js></script>"""


class Guest(Player):
    def wait_for_the_table(self):
        expect(self.page.locator(".frame").last).to_have_attribute("aria-busy", "false")


class HostSite:
    def __init__(self, context, folder, url):
        self.context, self.folder, self.url = context, folder, url
        self.store = Store()
        #: The id of each visitor whom the server has seen.
        self.players = set()
        self.guests = []

    def __call__(self, body, **handlers):
        """Open a page with this body, in which `ask(name, request)` calls the handler so named."""
        (self.folder / "host.html").write_text(_HEAD + body, "utf-8")
        self.context.expose_function("ask", lambda name, request: handlers[name](request))
        self.guests.append(Guest(self.context, self.url, None, page="host.html"))
        return self.guests[-1]

    def app(self):
        app = FastAPI()

        @app.post("/api")
        def play(
            request: protocol.Request, response: Response, token: Annotated[str, Cookie()] = ""
        ):
            token = token or secrets.token_hex()
            response.set_cookie("token", token)
            self.players.add(token)
            return self.store.handle(token, request)

        app.mount("/", StaticFiles(directory=self.folder, html=True))
        return app


@contextlib.contextmanager
def embedding(browser, folder):
    assert main(["web", "--export", str(folder / "site"), "--endpoint", "/api"]) == 0
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        site = HostSite(browser.new_context(**DESKTOP, **CALM), folder / "site", url)
        server = uvicorn.Server(uvicorn.Config(site.app(), log_level="error"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield site
        finally:
            site.context.close()
            server.should_exit = True
            thread.join()
    assert [fault for guest in site.guests for fault in guest.faults] == []


def hosted(name, attributes=""):
    """Return a table whose function is set before the element is defined."""
    script = f"document.getElementById('{name}').handle = (request) => ask('{name}', request)"
    return f"<scorpion-table id={name} {attributes}></scorpion-table><script>{script}</script>"
