import hashlib
import secrets
from typing import Annotated

from fastapi import Cookie, FastAPI, Response
from fastapi.staticfiles import StaticFiles

from scorpion.session import protocol
from scorpion.store import Store

YEAR = 365 * 24 * 60 * 60

app = FastAPI(title="Scorpion")
store = Store("games.sqlite")


def id_for(token: str) -> str:
    """The store keeps each id, so a leaked backup must not give the cookies away."""
    return f"guest {hashlib.sha256(token.encode()).hexdigest()[:24]}"


@app.post("/api")
def play(
    request: protocol.Request, response: Response, token: Annotated[str, Cookie()] = ""
) -> protocol.Reply:
    token = token or secrets.token_urlsafe()
    response.set_cookie("token", token, max_age=YEAR, httponly=True)
    return store.handle(id_for(token), request)


app.mount("/", StaticFiles(directory="site", html=True, check_dir=False))
