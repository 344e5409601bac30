import runpy
from pathlib import Path

from scorpion import Deal
from scorpion.bots import play, read_standings

EXAMPLE = str(Path(__file__).parents[2] / "docs" / "examples" / "text_agent.py")


def test_it_plays_its_games_and_keeps_them_under_its_name(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(EXAMPLE, run_name="__main__")
    standing = read_standings("games.jsonl")["scripted"]
    assert set(standing.endings) <= {"won", "stuck", "looped"}
    assert f"won {standing.wins} of 20" in capsys.readouterr().out


def test_a_wrong_answer_is_explained_to_the_model_and_three_give_the_game_up():
    prompts, answers = [], iter(["9d on 10d", "5h", *["pass"] * 3])

    async def model(prompt):
        prompts.append(prompt)
        return next(answers)

    result = play(runpy.run_path(EXAMPLE)["TextAgent"](model), Deal.numbered(5))
    assert (result.ending, [str(move) for move in result.moves]) == ("gave-up", ["1.4>3"])
    assert "covered" in prompts[1].splitlines()[-1]
