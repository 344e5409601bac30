import json

from scorpion.coach import odds

from ..kit.positions import deal


def test_the_command_has_the_same_default_as_python(scorpion):
    found, answer = odds(deal(5).view()), json.loads(scorpion("odds", 5, "--json"))
    assert (answer["winnable"], answer["samples"]) == (found.winnable, found.samples)
    assert answer["known_by_move"] == dict.fromkeys(map(str, found.by_move), True)


def test_odds_that_are_not_known_show_no_percentage(scorpion):
    said = scorpion("odds", 5, "--samples", 2000, "--timeout", 0)
    assert (
        said
        == "The odds are not known: the search decided too few arrangements of the hidden cards.\n"
    )


def test_a_player_who_gives_up_is_shown_moves_that_win(scorpion):
    said = scorpion("play", 5, typed=["deal", "give up"])
    lines = said.partition("Here is a way to win from the start.\n")[2].splitlines()
    moves = [line.partition(". ")[2] for line in lines if line[:3].strip().isdigit()]
    assert "You won" in scorpion("play", 5, typed=moves)
