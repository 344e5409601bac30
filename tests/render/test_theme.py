import enum

import attrs
import pytest

from scorpion import Card, InvalidValueError
from scorpion.render import Theme, card_svg, svg

from ..kit.positions import deal


@pytest.mark.parametrize("field", attrs.fields_dict(Theme))
@pytest.mark.parametrize("color", ['#123"/><script>', "#123\n", "#1234", "red", "", None, 0x123456])
def test_a_theme_accepts_only_hex_colours(field, color):
    with pytest.raises(InvalidValueError, match=f"{field} must be a colour such as '#203040'"):
        Theme(**{field: color})


def test_a_colour_from_an_enum_is_written_as_its_value():
    brand = enum.Enum("Brand", {"RED": "#a02020"}, type=str)
    assert 'fill="#a02020"' in card_svg(None, theme=Theme(back=brand.RED))


def test_a_theme_must_be_a_theme():
    with pytest.raises(TypeError, match="expected a Theme, not dict"):
        svg(deal(1), theme={"felt": "#123"})


def test_four_colours_replace_only_the_themes_clubs_and_diamonds():
    theme = Theme(clubs="#101", diamonds="#202", hearts="#303", spades="#404")
    for name, color in {"2C": "#0b7431", "2D": "#1359c9", "2H": "#303", "2S": "#404"}.items():
        assert f'fill="{color}"' in card_svg(Card.parse(name), theme=theme, four_color=True)
