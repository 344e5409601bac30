"""The pictures, as programs with no fonts or no CSS draw them."""

import io
import itertools
import re

import attrs
import numpy as np
import pygame
import pytest
import resvg_py

from scorpion import Card, Move, Rank
from scorpion.render import Theme, card_svg, svg
from scorpion.render._card_art import back_overlay_svg

from ..kit.positions import DECK, deal

COURTS = [card for card in DECK if card.rank > 10]


def with_resvg(picture):
    return bytes(resvg_py.svg_to_bytes(svg_string=picture, skip_system_fonts=True)), "a.png"


def with_cairosvg(picture):
    try:
        import cairosvg
    except OSError:
        pytest.skip("CairoSVG needs the system's libcairo")
    return cairosvg.svg2png(picture), "a.png"


def with_pygame(picture):
    return picture.encode(), "a.svg"


@pytest.fixture(params=[with_resvg, with_cairosvg, with_pygame])
def draw(request):
    """From SVG to rows of RGBA pixels."""

    def pixels(picture):
        data, name = request.param(picture)
        image = pygame.image.load(io.BytesIO(data), name)
        flat = np.frombuffer(pygame.image.tobytes(image, "RGBA"), np.uint8)
        return flat.reshape(image.get_height(), image.get_width(), 4).astype(int)

    return pixels


def count(pixels, color):
    return (abs(pixels - tuple(pygame.Color(color))).max(axis=-1) < 4).sum()


def differences(one, other):
    return (abs(one - other).max(axis=-1) > 80).sum()


def test_every_colour_of_a_theme_is_on_the_table(draw):
    colors = {name: f"#{30 * n:02x}40a0" for n, name in enumerate(attrs.fields_dict(Theme))}
    plain, themed = (
        draw(svg(deal(1), highlight=Move.parse("5.6>1"), theme=theme))
        for theme in (None, Theme(**colors))
    )
    assert (plain[10:-10, :, 3] == 255).all()
    for name, color in colors.items():
        assert count(plain, color) < 20 < 300 < count(themed, color), name
        assert count(plain, getattr(Theme(), name)) > 300, name


def test_the_top_of_a_covered_card_tells_it_from_every_other(draw):
    strips = {card: draw(card_svg(card))[:22] for card in DECK}
    for one, other in itertools.combinations(DECK, 2):
        corner = np.s_[:, 48:] if one.rank is other.rank else np.s_[:, :24]
        assert differences(strips[one][corner], strips[other][corner]) > 20, (one, other)


def test_no_rank_or_suit_is_cut_off_by_the_next_card(draw):
    for card in DECK:
        ink = getattr(Theme(), card.suit.name.lower())
        pixels = draw(card_svg(card))
        corners = np.hstack([pixels[:, :24], pixels[:, 49:]])
        assert count(corners[:22], ink) > 100, card
        assert count(corners[22:24], ink) == 0, card


@pytest.mark.parametrize(("felt", "ink"), [("#203040", 255), ("#eed", 0), ("#888", 0)])
def test_columns_are_numbered_in_an_ink_that_shows_on_the_felt(draw, felt, ink):
    picture = svg(deal(1), theme=Theme(felt=felt))
    pixels = draw(re.sub("<text.*?</text>", "", picture))
    corners = re.findall(r'class="space" transform="translate\((\d+) (\d+)\)', picture)[:7]
    labels = [pixels[int(y) - 20 : int(y) - 2, int(x) : int(x) + 72, :3] for x, y in corners]
    assert len({label.tobytes() for label in labels}) == 7
    for label in labels:
        assert (abs(label - ink).max(axis=-1) < 60).sum() > 8


def test_a_court_card_is_the_same_upside_down(draw):
    for card in COURTS:
        # Enlarged, as lines thinner than a pixel are not smoothed alike in both directions.
        large = card_svg(card).replace('width="72" height="100"', 'width="216" height="300"')
        pixels = draw(large)[12:-12, 12:-12]
        assert differences(pixels, pixels[::-1, ::-1]) < 100, card


def test_the_three_courts_are_different_figures(draw):
    figures = [draw(card_svg(Card(rank, "S")))[24:76] for rank in list(Rank)[10:]]
    assert all(differences(*pair) > 500 for pair in itertools.combinations(figures, 2))


def test_the_overlay_on_a_colour_is_the_back_in_that_colour(draw):
    overlay = draw(back_overlay_svg())[4:-4, 4:-4]
    cover = overlay[..., 3:] / 255
    blended = overlay[..., :3] * cover + np.array([0xA0, 0x20, 0x20]) * (1 - cover)
    back = draw(card_svg(None, theme=Theme(back="#a02020")))[4:-4, 4:-4, :3]
    assert abs(blended - back).max() < 8
    assert (cover < 0.2).mean() > 0.5


def test_the_deck_is_light_enough_for_a_slow_network():
    assert sum(len(card_svg(card)) for card in DECK) < 90_000
