"""A club's site. With club.html beside this file, run: uvicorn fastapi_server:app"""

import hashlib
import mimetypes
import secrets
import subprocess
import sys
from pathlib import Path
from typing import Annotated

from fastapi import Body, FastAPI, HTTPException, Request
from fastapi.responses import FileResponse, PlainTextResponse
from fastapi.staticfiles import StaticFiles

from scorpion import InvalidValueError
from scorpion.session import protocol
from scorpion.store import Store

YEAR = 365 * 24 * 60 * 60

# This writes the table's scripts into the folder "site", or brings them up to date.
export = [sys.executable, "-m", "scorpion", "web", "--export", "site", "--endpoint", "/api"]
subprocess.run(export, check=True)
mimetypes.add_type("text/javascript", ".js")  # The registry on Windows may say otherwise.

app = FastAPI(title="Scorpion")
store = Store("games.sqlite")


def id_for(token: str) -> str:
    """The store keeps each id, so an id must not give its cookie away."""
    return f"guest {hashlib.sha256(token.encode()).hexdigest()[:24]}"


@app.middleware("http")
async def identify_visitor(request: Request, call_next):
    """The cookie arrives with the page, so every table on that page has the same player."""
    token = request.cookies.get("token")
    origin = request.headers.get("Origin")
    if not token and origin and origin.partition("://")[2] != request.url.netloc:
        # A browser leaves the cookie out of another site's POST. A new one would replace it.
        return PlainTextResponse("Open the club's page first.", 403)
    token = token or secrets.token_urlsafe()
    request.state.player = id_for(token)
    response = await call_next(request)
    if request.url.path.endswith(("/", ".html", "/api")):
        response.set_cookie("token", token, max_age=YEAR, httponly=True)
    return response


@app.post("/api")
def play(body: protocol.Request, request: Request) -> protocol.Reply:
    return store.handle(request.state.player, body)


@app.post("/name")
def choose_name(name: Annotated[str, Body(embed=True)], request: Request) -> None:
    try:
        store.update_player(request.state.player, name=name)
    except InvalidValueError as error:
        raise HTTPException(400, str(error)) from None


@app.get("/")
def front_page() -> FileResponse:
    return FileResponse(Path(__file__).with_name("club.html"))


app.mount("/", StaticFiles(directory="site"))
