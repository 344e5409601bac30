import hashlib
import os
import secrets
from typing import Annotated

from fastapi import Cookie, FastAPI, Response
from fastapi.staticfiles import StaticFiles

from scorpion.session import protocol
from scorpion.store import Store

YEAR = 365 * 24 * 60 * 60

app = FastAPI(title="Scorpion")
store = Store("games.sqlite", peeking=False, sharing=False, secret=os.environ["DAILY_SECRET"])


def name_for(token: str) -> str:
    """Leaderboards show a player's name, so it must not give the cookie away."""
    return f"guest {hashlib.sha256(token.encode()).hexdigest()[:24]}"


@app.post("/api")
def play(
    request: protocol.Request, response: Response, token: Annotated[str, Cookie()] = ""
) -> protocol.Reply:
    token = token or secrets.token_urlsafe()
    response.set_cookie("token", token, max_age=YEAR, httponly=True)
    return store.handle(name_for(token), request)


app.mount("/", StaticFiles(directory="site", html=True, check_dir=False))
