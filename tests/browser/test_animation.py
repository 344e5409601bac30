"""An animation in an <img>, which runs no script."""

import base64

import pytest

from scorpion.render import animation

from ..kit.games import played
from .conftest import chromium_path


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_it_moves_unless_the_viewer_prefers_reduced_motion(browser, motion, moves):
    picture = base64.b64encode(animation(played(5), seconds_per_move=0.1).encode()).decode()
    # Only this flag reaches the styles inside an image. An emulated preference does not.
    flags = [] if moves else ["--force-prefers-reduced-motion"]
    with browser.browser_type.launch(executable_path=chromium_path(), args=flags) as own:
        page = own.new_page(reduced_motion=motion)
        page.set_content(f'<img src="data:image/svg+xml;base64,{picture}">')
        first = page.screenshot()
        page.wait_for_timeout(500)
        assert (page.screenshot() != first) == moves
