"""A results file resumes only if each bot keeps its name."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from scorpion import WASP
from scorpion.bots import BOTS, arena, read_standings


class Quitter:
    def __init__(self, *args, **kwargs):
        pass

    def choose(self, view):
        return None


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


@pytest.mark.parametrize(
    ("argument", "label"), [((1, "two"), "(1, 'two')"), (list(range(1001)), "list#161e50d7236a")]
)
def test_plain_data_as_an_argument_is_named_as_in_every_release(argument, label, tmp_path):
    name = written_name(partial(Quitter, argument), tmp_path / "games")
    assert name == f"{__name__}:Quitter {label}"


def test_a_file_from_release_1_2_resumes_under_the_name_that_it_holds(tmp_path):
    name, path = f"{__name__}:Quitter rules=Rules#e713a07da9ce", tmp_path / "games"
    lines = HEADER, {"bot": name, **FIRST_GAME}
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    with ThreadPoolExecutor(1) as pool:
        arena(partial(Quitter, rules=WASP), [13, 14], name=name, path=path, executor=pool)
    (standing,) = read_standings(path).values()
    assert [result.number for result in standing.results] == [13, 14]
    assert standing.results[0].seconds == 99
