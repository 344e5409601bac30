import runpy
from pathlib import Path

from PIL import Image

from scorpion import Game
from scorpion.render import svg

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "make_gif.py"


def test_the_gif_has_a_frame_for_each_position_and_room_for_the_longest_column(tmp_path):
    game = Game(3, "double-scorpion")
    for move in "10.3>4 2.7>4 tail 4.6>1 1.5>7 6.8>7 3.6>7".split():
        game.play(move)
    runpy.run_path(str(EXAMPLE))["make_gif"](game, str(tmp_path / "game.gif"))
    with Image.open(tmp_path / "game.gif") as gif:
        assert gif.n_frames == 8
        assert f'height="{gif.height}"' in svg(game)
        assert f'height="{gif.height}"' not in svg(game.start)
