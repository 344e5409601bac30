"""Post a picture of a deal to a chat. Run: python post_picture.py WEBHOOK_URL"""

import sys

import httpx
import resvg_py

from scorpion import Game
from scorpion.render import svg


def post_picture(client: httpx.Client, url: str, game: Game) -> None:
    png = bytes(resvg_py.svg_to_bytes(svg_string=svg(game)))
    client.post(url, files={"file": ("table.png", png, "image/png")}).raise_for_status()


if __name__ == "__main__":
    with httpx.Client() as client:
        post_picture(client, sys.argv[1], Game(5))
