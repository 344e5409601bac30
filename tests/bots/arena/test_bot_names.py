"""A results file resumes only if each bot keeps the name that release 1.2 gave it."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from scorpion import WASP, Card, Deal, Game, GameState, Move
from scorpion.bots import BOTS, Features, arena, hint, read_standings
from scorpion.solver import Verdict, solve


class Quitter:
    def __init__(self, *args, **kwargs):
        pass

    def choose(self, view):
        return None


def start(rules="scorpion"):
    return GameState.from_deal(Deal.numbered(5, rules))


def after_one_move(bot, rules):
    bot.choose(start(rules).view())
    return bot


ARGUMENTS = {
    "literal": lambda: (1, "two"),
    "long list": lambda: list(range(1001)),
    "rules": lambda: WASP,
    "card": lambda: Card.parse("9H"),
    "move": lambda: Move.parse("1.2>3"),
    "deal": lambda: Deal.numbered(5),
    "state": start,
    "view": lambda: start().view(),
    "game": lambda: Game(Deal.numbered(5)),
    "enum": lambda: Verdict.WINNABLE,
    "class": lambda: Features,
    "functions": lambda: [hint, solve],
    "method": lambda: Game.play,
    "class method": lambda: Card.parse,
    "rules in a long list": lambda: [WASP, *range(1000)],
    "rules in a dict of 1,000": lambda: dict.fromkeys(range(1000), WASP),
    "rules in a dict of 1,001": lambda: dict.fromkeys(range(1001), WASP),
    "rules among large data": lambda: [bytes(70_000), WASP, [n / 7 for n in range(20_000)]],
    "catalog": lambda: BOTS,
    "bot classes": lambda: list(BOTS.values()),
    "random bot": BOTS["random"],
    "greedy bot": BOTS["greedy"],
    "learned bot": BOTS["learned"],
    "sampling bot": BOTS["sampling"],
    "used learned bot": lambda: after_one_move(BOTS["learned"](), "scorpion"),
}

# Release 1.2 wrote these, except that the game's time is changed so that a replay would show.
LABELS = {
    "literal": "(1, 'two')",
    "long list": "list#161e50d7236a",
    "rules": "Rules#e713a07da9ce",
    "card": "Card#b44492709ff3",
    "move": "Move#08df1c7d9234",
    "deal": "Deal#69d5092faffe",
    "state": "GameState#8b7166f5e474",
    "view": "View#61eb79faee71",
    "game": "Game#069be377badd",
    "enum": "Verdict#967c0c534d68",
    "class": "type#9edd32a80127",
    "functions": "list#518170a564b5",
    "method": "function#e18c42d40f81",
    "class method": "method#dc157024e2d2",
    "rules in a long list": "list#c8d7eb2b0732",
    "rules in a dict of 1,000": "dict#8d6c68d95207",
    "rules in a dict of 1,001": "dict#e533ec958e4a",
    "rules among large data": "list#513759289e7f",
    "catalog": "_Catalog#7888e3e218f6",
    "bot classes": "list#8fcd0091268a",
    "random bot": "RandomBot#8be3123de0a4",
    "greedy bot": "GreedyBot#c206ffb1eeb4",
    "learned bot": "LearnedBot#613bf7a0aa07",
    "sampling bot": "SamplingBot#e8e232efcd85",
    "used learned bot": "LearnedBot#759fd9d2dae6",
}
HEADER = {"scorpion_arena": 1, "rules": "scorpion", "winnable_only": False, "max_positions": 200000}
FIRST_GAME = {
    "number": "13",
    "verdict": "unwinnable",
    "ending": "gave-up",
    "finished_runs": 0,
    "seconds": 99,
    "moves": "",
    "detail": "",
    "traceback": "",
}


def written_name(make_bot, path):
    with ThreadPoolExecutor(1) as pool:
        arena(make_bot, [13], path=path, executor=pool)
    (name,) = read_standings(path)
    return name


@pytest.mark.parametrize("name", BOTS)
def test_a_built_in_bot_is_named_by_its_key_and_settings(name, tmp_path):
    assert written_name(BOTS[name], tmp_path / "plain") == name
    assert written_name(partial(BOTS[name], seed=1), tmp_path / "seeded") == f"{name} seed=1"


@pytest.mark.parametrize("kind", ARGUMENTS)
def test_an_argument_is_named_as_it_was_in_release_1_2(kind, tmp_path):
    name = written_name(partial(Quitter, ARGUMENTS[kind]()), tmp_path / "games")
    assert name == f"{__name__}:Quitter {LABELS[kind]}"


def test_a_file_from_release_1_2_resumes_without_playing_again(tmp_path):
    name, path = f"{__name__}:Quitter rules={LABELS['rules']}", tmp_path / "games"
    lines = HEADER, {"bot": name, **FIRST_GAME}
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    with ThreadPoolExecutor(1) as pool:
        arena(partial(Quitter, rules=WASP), [13, 14], path=path, executor=pool)
    (standing,) = read_standings(path).values()
    assert [result.number for result in standing.results] == [13, 14]
    assert standing.results[0].seconds == 99
