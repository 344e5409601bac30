import secrets
import threading

import flask

from scorpion.session import Session

app = flask.Flask(__name__)
app.secret_key = secrets.token_bytes()
app.config["MAX_CONTENT_LENGTH"] = 10_000
tables: dict[str, tuple[threading.Lock, Session]] = {}


@app.post("/play")
def play() -> dict[str, object]:
    player = flask.session.setdefault("player", secrets.token_hex())
    if player not in tables:
        tables[player] = threading.Lock(), Session(peeking=False, sharing=False, timeout=2)
    lock, session = tables[player]
    with lock:
        return session.handle(flask.request.get_json())
