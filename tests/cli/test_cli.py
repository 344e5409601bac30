import datetime
import json
import os
import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import pytest

from scorpion import VARIANTS, Deal, Game, GameState, Move
from scorpion.coach import daily_deal, difficulty
from scorpion.solver import solve

from ..kit.brute_force import replays_to_a_win
from ..kit.positions import CASES, deal, run, table

COMMAND = [sys.executable, "-m", "scorpion"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


def heed_ctrl_c():
    # A test run in the background hands down an ignored SIGINT.
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def written(tmp_path, text):
    (tmp_path / "position").write_text(text, encoding="utf-8")
    return "position"


def test_show_masks_hidden_cards_unless_asked(scorpion):
    assert scorpion("show", 1) == f"{deal(1)}\n"
    assert scorpion("show", 1, "--format", "position") == deal(1).view().to_text()
    assert GameState.parse(scorpion("show", 1, "--format", "position", "--reveal")) == deal(1)
    assert ElementTree.fromstring(scorpion("show", "ms1", "--format", "svg")).tag.endswith("svg")


def test_a_random_deal_is_shown_with_its_number(scorpion):
    heading, picture = scorpion("show", "--rules", "wasp").split("\n", 1)
    assert picture == f"{deal(heading.removeprefix('Deal '), 'wasp')}\n"


def test_variants_lists_every_preset(scorpion):
    assert [line.split()[0] for line in scorpion("variants").splitlines()] == list(VARIANTS)


def test_solve_answers_in_words_or_json(scorpion):
    assert scorpion("solve", 1).startswith("unwinnable: K♠, 4♣, 3♠ and 8♠ are locked")
    assert scorpion("solve", 5).startswith("winnable in")
    assert ">" not in scorpion("solve", 5)
    assert scorpion("solve", 5, "--max-positions", 2).startswith("unknown")
    answer = json.loads(scorpion("solve", 5, "--json"))
    assert list(answer) == ["rules", "verdict", "moves", "reason", "positions"]
    assert replays_to_a_win(deal(5), map(Move.parse, answer["moves"]))


def test_assumed_rules_are_announced(scorpion, tmp_path):
    name = written(tmp_path, deal(1).to_text().split("\n", 1)[1])
    assert "assuming scorpion" in scorpion("solve", name)
    assert "assuming" not in scorpion("solve", name, "--rules", "traditional")


def test_a_hint_needs_no_hidden_card_but_the_solver_does(scorpion, tmp_path):
    name = written(tmp_path, table("KH QH", f"<AH> {run('H', 11, 2)}").view().to_text())
    assert scorpion("hint", name) == "J♥ on Q♥: turns up a card\n"
    assert json.loads(scorpion("hint", name, "--json"))["move"] == "2.2>1"
    assert "a player's view" in scorpion("solve", name, status=1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("show 0", "deal number"),
        ("show nowhere", "nowhere: No such file"),
        ("show .", ".: "),
        ("show 1 --rules spider", "not a preset"),
        ("solve 1 --timeout -1", "timeout"),
        ("survey --workers 99999999999999999999", "workers must be from 1 to"),
        ("arena nobody", "not a bot"),
        ("arena nowhere:Bot", "No module named"),
        ("arena os:getcwd", "no choose"),
        ("play 1 --save nowhere/game", "nowhere/game: No such file"),
    ],
)
def test_a_usage_error_is_reported_in_one_line(scorpion, arguments, cause):
    said = scorpion(*arguments.split(), status=1)
    assert cause in said
    assert said.count("\n") == 1


def test_survey_counts_the_winnable_deals(scorpion):
    assert json.loads(scorpion("survey", "--first", 5, "--count", 30, "--json"))["winnable"] == 2
    assert "1 winnable, 4 unwinnable" in scorpion("survey", "--count", 5, "--workers", 1)


def test_the_arena_takes_a_bot_of_your_own_and_compares(scorpion, tmp_path):
    (tmp_path / "quitter.py").write_text("class Quitter:\n    def choose(self, view): pass\n")
    answer = json.loads(scorpion("arena", "greedy", "quitter:Quitter", "--count", 60, "--json"))
    greedy, quitter = answer["bots"]
    assert quitter["endings"] == {"gave-up": 60}
    assert quitter["is_complete"] is True
    assert quitter["against_first"]["difference"] == -greedy["rate"] < 0
    assert "random against greedy" in scorpion("arena", "greedy", "random", "--count", 9)


def test_a_whole_game_can_be_typed(scorpion):
    state, typed = deal(5), []
    for move in solve(state).moves:
        typed.append(state.describe(move))
        state = state.apply(move)
    said = scorpion("play", 5, typed=typed)
    assert "You won" in said
    assert "No:" not in said
    assert "\x1b" not in said


def test_typos_get_a_helpful_line(scorpion):
    said = scorpion(
        "play", 1, typed=["udno", "undo", "AS", "9x", "", "load", "save", "new 0", "\0"]
    )
    for words in (
        "try undo",
        "nothing to undo",
        "it needs 2♠",
        "not a move",
        "say which",
        "say where",
    ):
        assert words in said


def test_the_player_can_ask_for_the_verdict_and_go_back_to_a_winnable_position(scorpion):
    said = scorpion("play", 5, typed=["can I still win?", "deal", "win?", "take me back", "hint"])
    for words in ("Yes:", "cannot be won", "lost at move 1 (deal the tail)", "Hint: "):
        assert words in said
    assert "lost before the first move" in scorpion("play", 1, typed=["back"])
    assert "Yes:" in scorpion("play", "--winnable", typed=["win?"])


def test_the_end_of_a_game_is_put_in_words(scorpion, tmp_path):
    assert "Stuck" in scorpion("play", written(tmp_path, table(f"KH {run('H', 11)} QH").to_text()))
    circling = table(
        f"<2H> <AH> <3H> {run('H', 13, 4)}",
        f"<2H> <AH> {run('H', 13, 3)}",
        rules="decks=2 sizes=52,52 face_down=0,0",
    )
    assert "Dead end" in scorpion("play", written(tmp_path, circling.to_text()))
    name = written(tmp_path, table("KH QH", run("H", 11)).to_text())
    assert "You won" in scorpion("play", name, typed=["finish"])
    assert GameState.parse((tmp_path / name).read_text()).status == "playing"


def test_a_game_with_a_save_file_survives_the_end_of_input(scorpion, tmp_path):
    scorpion("play", 1, typed=["save my game", "7d", "deal", "undo"])
    scorpion("play", "my game", typed=["redo", "new", "deal", "load my game", "restart", "r"])
    game = Game.load(tmp_path / "my game")
    assert (game.number, game.ply, game.redo()) == (1, 1, Move.parse("tail"))


def test_saving_never_overwrites_another_file(scorpion, tmp_path):
    name = written(tmp_path, "my notes")
    assert "already exists" in scorpion("play", 1, typed=[f"save {name}"])
    assert "already exists" in scorpion("play", 1, "--save", name, status=1)
    assert (tmp_path / name).read_text() == "my notes"


@posix_only
def test_ctrl_c_leaves_cleanly_with_the_game_saved(tmp_path):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [*COMMAND, "play", "1", "--save", tmp_path / "game"],
        text=True,
        preexec_fn=heed_ctrl_c,
        **pipes,
    ) as player:
        print("deal", file=player.stdin, flush=True)
        assert any("Move 1" in line for line in player.stdout)
        player.send_signal(signal.SIGINT)
        assert (player.wait(30), player.stderr.read()) == (0, "")
    assert Game.load(tmp_path / "game").ply == 1


@posix_only
def test_ctrl_c_stops_a_survey_and_its_workers_without_a_traceback(tmp_path):
    path = tmp_path / "results"
    with subprocess.Popen(
        [*COMMAND, "survey", "--count", "1000000", "--save", path],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=heed_ctrl_c,
    ) as running:
        while not path.exists() or path.stat().st_size < 5000:
            assert running.poll() is None
            time.sleep(0.02)
        os.killpg(running.pid, signal.SIGINT)
        assert running.communicate(timeout=30)[1] == b"\nscorpion: interrupted\n"
        assert running.returncode == 130


@posix_only
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_no_color_is_set(no_color, coloured):
    ours, theirs = os.openpty()
    env = os.environ | {"NO_COLOR": no_color, "TERM": "xterm", "PYTHONUTF8": "1"}
    subprocess.run([*COMMAND, "show", "1"], stdout=theirs, env=env, check=True)
    os.close(theirs)
    shown = b""
    while shown.count(b"\n") < 11:
        shown += os.read(ours, 4096)
    os.close(ours)
    assert (b"\x1b[31m" in shown, "♥".encode() in shown) == (coloured, True)


def test_an_ascii_pipe_gets_letters_and_standard_input_can_be_the_file():
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    said = subprocess.check_output(
        [*COMMAND, "solve", "-"], input=deal(1).to_text().encode(), env=env
    )
    assert said.startswith(b"unwinnable: KS, 4C, 3S and 8S")


def test_the_command_says_how_it_read_a_table_that_could_be_read_two_ways(scorpion):
    said = scorpion("show", CASES / "typed-row-by-row-wasp.txt")
    assert "Read each line as a column; if the lines are rows, add the line 'Layout: rows'." in said
    assert "as a row" in scorpion("show", CASES / "typed-row-by-row.txt")
    assert "Read" not in scorpion("show", CASES / "own-show-output.txt")


def test_a_save_is_told_from_a_position_by_its_moves_and_not_by_a_comment(scorpion, tmp_path):
    assert scorpion("solve", CASES / "save-without-its-title.txt").startswith("unwinnable")
    name = written(tmp_path, "# Scorpion saved game, format 1\nMoves: 12\n" + deal(5).to_text())
    assert scorpion("solve", name).startswith("winnable")


def test_a_file_takes_precedence_over_a_decorated_deal_number(scorpion, tmp_path):
    assert scorpion("show", "#617") == scorpion("show", 617)
    (tmp_path / "#617").write_text(deal(5).to_text())
    assert scorpion("show", "#617") == scorpion("show", 5)
    assert "1 winnable" in scorpion("survey", "--first", "#5", "--count", 1)


@posix_only
@pytest.mark.parametrize("closed", ["<&-", ">&- </dev/null", "2>&- </dev/null"])
def test_a_closed_stream_does_not_crash_the_command(closed):
    done = subprocess.run(
        ["sh", "-c", f'"$@" {closed}', "sh", *COMMAND, "play", "5"], capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")


BOTS_OF_OURS = """
import sys

class Loud:
    def __init__(self, seed=None, depth=0, name=""):
        self.settings = seed, depth, name

    def choose(self, view):
        raise KeyError(self.settings)

class Exits:
    def __init__(self):
        sys.exit(0)
"""


def test_a_bot_takes_arguments_and_the_seed_and_shows_its_traceback(scorpion, tmp_path):
    (tmp_path / "ours.py").write_text(BOTS_OF_OURS)
    said = scorpion("arena", "ours:Loud,depth=2,name=a", "--seed", 7, "--count", 1)
    assert "KeyError: (7, 2, 'a')" in said
    assert "raise KeyError(self.settings)" in said
    assert "KeyError: (None, 0, '')" in scorpion("arena", "ours:Loud", "--count", 1)
    assert "sys.exit(0)" in scorpion("arena", "ours:Exits", status=1)
    assert "sampels" in scorpion("arena", "sampling sampels=8", status=1)


def test_the_arena_saves_and_resumes(scorpion, tmp_path):
    for count in (3, 5):
        scorpion(
            "arena", "greedy", "random", "--count", count, "--save", "games", "--move-timeout", 60
        )
    assert len((tmp_path / "games").read_text().splitlines()) == 11


def test_the_coach_answers_in_words_or_json(scorpion, tmp_path):
    assert "9♣ needs 10♣" in scorpion("odds", CASES / "visible-knot-deal-13.txt")
    assert "ceiling" in scorpion("odds", 5)
    answer = json.loads(scorpion("odds", 5, "--json", "--samples", 20))
    assert (answer["samples"], list(answer["by_move"])) == (20, ["6.1>1", "1.4>3", "3.5>5", "tail"])
    name = CASES / "save-without-its-title.txt"
    assert "1. mistake: Dealing the tail lost the game." in scorpion("review", name)
    answer = json.loads(scorpion("review", name, "--json"))
    assert (answer["start"], answer["losing_ply"], answer["moves"][0]["move"]) == (
        "winnable",
        0,
        "tail",
    )


def test_a_game_can_be_dealt_by_level_or_by_date_and_coached(scorpion):
    said = scorpion("play", "--level", "easy", typed=["odds", "review"])
    assert difficulty(Deal.numbered(said.split()[1].rstrip("."))) == "easy"
    assert "of the arrangements of the hidden cards" in said
    assert "can still be won" in said
    days = [datetime.date.today()]
    said = scorpion("play", "--daily", "--rules", "wasp")
    days.append(datetime.date.today())
    assert any(said.startswith(f"Deal {daily_deal(day, 'wasp').number}.") for day in days)


@pytest.mark.parametrize(
    "pasted", ["BISCORPIONAeA-tYd_.", "(http://a.example/#deal=BISCORPIONAeA-tYd%5F)"]
)
def test_a_code_or_a_link_stands_for_its_game(scorpion, pasted):
    for command in ("show", "solve", "hint", "review"):
        assert scorpion(command, pasted) == scorpion(command, 30)
    assert "Deal 30." in scorpion("play", pasted)
    assert scorpion("play", 5, typed=[f"new {pasted}", f"load {pasted}"]).count("Deal 30.") == 2
    assert "damaged" in scorpion("show", pasted.replace("tY", "tt"), status=1)
    assert "No such file" in scorpion("show", "Bobs-saved-game", status=1)
