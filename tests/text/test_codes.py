import re

import cmarkgfm
import pytest
from hypothesis import given

from scorpion import SCORPION, Deal, Game, NotationError, strategies
from scorpion._text._codes import _checksum
from scorpion.session import Session
from scorpion.solver import solve

from ..kit.positions import FIXTURES, any_states, random_game, rngs
from ..kit.requests import five

CODES = dict(line.split() for line in (FIXTURES / "share-codes-1.txt").read_text().splitlines())


@given(strategies.games(), any_states, rngs)
def test_a_code_holds_the_whole_game_and_is_safe_in_a_url(numbered, state, rng):
    for game in (numbered, random_game(state, rng, 10)):
        game.go_to(game.ply // 2)
        assert re.fullmatch(r"[\w-]+", game.to_code(), re.ASCII)
        assert Game.from_code(f" {game.to_code()}\n") == game


@pytest.mark.parametrize("name", CODES)
def test_codes_from_every_release_still_open(name):
    assert Game.from_code(CODES[name]) == Game.load(FIXTURES / name)


@pytest.mark.parametrize("deal", [Deal.numbered(5), Deal(SCORPION, Deal.numbered(5).cards)])
def test_a_won_game_of_scorpion_takes_under_two_hundred_characters(deal):
    game = Game(deal)
    for move in solve(game.state).moves:
        game.play(move)
    assert len(game.to_code()) < 160


def test_any_one_wrong_missing_or_added_character_is_refused():
    code = CODES["format-1-numbered.txt"]
    for at in range(len(code)):
        head, tail = code[:at], code[at + 1 :]
        for damaged in (
            head,
            head + tail,
            head + "AB"[code[at] == "A"] + tail,
            f"{head}é{code[at:]}",
        ):
            with pytest.raises(NotationError, match="damaged"):
                Game.from_code(damaged)


@pytest.mark.parametrize("name", CODES)
def test_a_forged_code_gives_a_game_or_a_notation_error(name):
    body, refused = CODES[name][:-5], 0
    for at in range(len(body)):
        for forged in (body[:at], *(body[:at] + digit + body[at + 1 :] for digit in "AD_f")):
            try:
                game = Game.from_code(forged + _checksum(forged))
            except NotationError:
                refused += 1
            else:
                assert Game.parse(game.to_text()) == game
    assert refused > len(body)


def shared(number):
    session = Session(Game(Deal.numbered(number)))
    return "https://example.com/scorpion/" + session.handle({"do": "share"})["deal_link"]


def test_links_come_through_markdown_whole():
    numbers = [n for n in range(1, 2000) if re.search("[-_]", Game(Deal.numbered(n)).to_code())]
    assert 30 in numbers
    for number in numbers:
        link = shared(number)
        message = f"_Try_ {link} and _then_ {link}."
        assert cmarkgfm.markdown_to_html(message).count(link) == 2
        assert re.findall('href="(.*?)"', cmarkgfm.github_flavored_markdown_to_html(message)) == [
            link,
            link,
        ]
        assert Game.from_code(link).number == number


@pytest.mark.parametrize(
    "pasted",
    [
        "BISCORPIONAeA-tYd_",
        "BISCORPIONAeA-tYd_.",
        "(BISCORPIONAeA-tYd_)",
        "http://127.0.0.1:8000/#deal=BISCORPIONAeA-tYd_",
        "http://127.0.0.1:8000/#deal=BISCORPIONAeA-tYd",
        "<https://example.com/a_b/#replay=BISCORPIONAeA%2DtYd%5F>,",
        "[play](https://example.com/#deal=BISCORPIONAeA-tYd\\_).",
    ],
)
def test_a_code_is_read_as_it_is_pasted(pasted):
    assert Game.from_code(pasted).number == 30
    assert five().handle({"do": "new", "deal": pasted})["state"]["number"] == "30"
