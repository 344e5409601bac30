import os
import secrets

import flask

from scorpion.store import Store

app = flask.Flask(__name__)
app.secret_key = os.environ["COOKIE_SECRET"]
app.config["MAX_CONTENT_LENGTH"] = 10_000
store = Store("games.sqlite", peeking=False, sharing=False, secret=os.environ["DAILY_SECRET"])


@app.post("/play")
def play() -> dict[str, object]:
    flask.session.permanent = True
    player = flask.session.setdefault("player", f"guest {secrets.token_hex(8)}")
    return store.handle(player, flask.request.get_json())
