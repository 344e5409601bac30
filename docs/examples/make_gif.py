"""Make a GIF of a saved game. Run: python make_gif.py game.txt game.gif"""

import io
import sys

import resvg_py
from PIL import Image

from scorpion import Game
from scorpion.render import svg


def make_gif(game: Game, path: str) -> None:
    pngs = [bytes(resvg_py.svg_to_bytes(svg_string=svg(state))) for state in game.states]
    pictures = [Image.open(io.BytesIO(png)) for png in pngs]
    # A picture grows with its longest column, and a GIF's frames must all have one size.
    size = max(picture.size for picture in pictures)
    first, *rest = frames = [Image.new("RGB", size, "#17603a") for _ in pictures]
    for frame, picture in zip(frames, pictures, strict=True):
        frame.paste(picture, mask=picture)
    first.save(path, save_all=True, append_images=rest, duration=800, loop=0)


if __name__ == "__main__":
    make_gif(Game.load(sys.argv[1]), sys.argv[2])
