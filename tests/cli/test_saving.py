"""The terminal's games in the store, and `scorpion stats`."""

import json
import os

from scorpion import Deal, Game, Move
from scorpion._cli._play import Prompt
from scorpion._cli._saving import Autosave, open_store
from scorpion._cli._web import _LocalBackend
from scorpion.store import StoreError

from ..kit.games import played
from ..kit.store import line_of

WINNING = [str(move) for move in line_of(5)]


def counts(scorpion):
    rows = json.loads(scorpion("stats", "--json"))["statistics"]
    return [(row["rules"], row["played"], row["won"]) for row in rows]


def test_a_game_is_kept_listed_resumed_and_counted(scorpion):
    assert "not played any games yet" in scorpion("stats")
    scorpion("play", 5, typed=WINNING[:3])
    scorpion("play", "--resume", typed=WINNING[3:5])
    said = scorpion("play", 1, "--rules", "wasp", typed=["games", "resume 9"])
    assert ("2. Scorpion, numbered, 5 moves" in said, "No: say which" in said) == (True, True)
    assert counts(scorpion) == [("scorpion", 1, 0), ("wasp", 0, 0)]
    assert "You won" in scorpion("play", "--resume", typed=["resume 2", *WINNING[5:]])
    assert scorpion("stats", "--rules", "scorpion").splitlines()[1].split()[:6] == [
        *("Scorpion", "1", "of", "1", "1", "1")
    ]


def test_a_save_resumes_its_game_and_opening_a_won_one_counts_nothing(scorpion):
    scorpion("play", 5, "--save", "game", typed=WINNING[:3])
    scorpion("play", "game", typed=WINNING[3:])
    scorpion("play", "game")
    assert counts(scorpion) == [("scorpion", 1, 1)]
    scorpion("stats", "--reset")
    scorpion("play", "game")
    assert counts(scorpion) == [("scorpion", 0, 0)]


def test_a_save_is_not_rewritten_until_a_move_is_made(scorpion, tmp_path):
    (tmp_path / "game").write_text("# mine\nDeal: 5\nRules: scorpion\nMoves: tail\n")
    scorpion("play", "game", typed=["hint", "show"])
    assert (tmp_path / "game").read_text().startswith("# mine")


def test_a_save_that_something_else_has_changed_is_left_as_it_is(scorpion, tmp_path, monkeypatch):
    def type_after_another_program_saves(_):
        Game(Deal.numbered(7)).save("game")
        return lines.pop()

    lines = ["quit", "deal"]
    monkeypatch.setattr("builtins.input", type_after_another_program_saves)
    assert "something else has changed game" in scorpion("play", 5, "--save", "game", status=1)
    assert Game.load(tmp_path / "game").number == 7
    assert counts(scorpion) == [("scorpion", 0, 0)]


def test_a_move_is_not_made_on_a_table_that_has_changed_elsewhere(scorpion, capsys):
    scorpion("play", 5)
    one, other = (Prompt(Autosave(), None, ascii_only=True) for _ in range(2))
    for prompt in (one, other):
        prompt.greet()
    for prompt in (one, other):
        prompt.handle_line("deal")
    assert "played on elsewhere" in capsys.readouterr().out


def test_play_continues_with_a_warning_if_the_store_cannot_be_opened(scorpion, state_folder):
    (state_folder / "scorpion").mkdir()
    (state_folder / "scorpion" / "games.sqlite").write_text("damaged")
    said = scorpion("play", 5, typed=WINNING)
    assert (said.count("Warning: "), "games.sqlite" in said, "You won" in said) == (1, True, True)
    assert "games.sqlite" in scorpion("stats", status=1)
    assert (state_folder / "scorpion" / "games.sqlite").read_text() == "damaged"


def test_play_continues_if_the_store_fails_in_the_middle_of_a_game(scorpion, monkeypatch, tmp_path):
    def fail(*_, **__):
        raise StoreError("the disk is full")

    def type_once_the_disk_is_full(_):
        monkeypatch.setattr("scorpion.store._sqlite.SqliteFile.transaction", fail)
        return lines.pop()

    lines = ["quit", "save game", "deal"]
    monkeypatch.setattr("builtins.input", type_once_the_disk_is_full)
    assert scorpion("play", 5).count("Warning: the disk is full") == 1
    assert Game.load(tmp_path / "game").moves == (Move.parse("tail"),)


def test_statistics_are_exported_reset_and_imported(scorpion, tmp_path):
    scorpion("play", 5, typed=WINNING)
    scorpion("stats", "--export", "mine.json")
    scorpion("stats", "--reset")
    assert "already exists" in scorpion("stats", "--export", "mine.json", status=1)
    assert counts(scorpion) == []
    said = [scorpion("stats", "--import", "mine.json").split(".")[0] for _ in range(2)]
    assert (said, counts(scorpion)) == (["Added 1 game", "Added 0 games"], [("scorpion", 1, 1)])
    (tmp_path / "notes").write_text("{")
    assert "notes is not an export" in scorpion("stats", "--import", "notes", status=1)


def test_a_relative_state_home_is_ignored_and_new_folders_are_private(
    scorpion, monkeypatch, tmp_path
):
    monkeypatch.setenv("XDG_STATE_HOME", "relative")
    monkeypatch.delenv("LOCALAPPDATA", raising=False)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    scorpion("stats")
    folder = tmp_path / ".local" / "state" / "scorpion"
    assert ((folder / "games.sqlite").exists(), (tmp_path / "relative").exists()) == (True, False)
    if os.name == "posix":
        assert {each.stat().st_mode & 0o777 for each in (folder, folder.parent)} == {0o700}


def test_a_link_goes_back_to_the_players_own_game_only_without_moves_or_with_the_same_ones():
    store, own = open_store(), played(5, 3)
    backend = _LocalBackend(store)
    with store.session("me") as session:
        session.new_game(5)
        for move in own.moves:
            session.play(move)

    def opened(source):
        backend.open_source(source, None)
        state = store.handle("me", {"do": "state"})["state"]
        return state["game"] == session.game_id, state["ply"]

    assert opened(played(5, 1).to_code()) == (False, 1)
    assert opened("5") == opened(own.to_code()) == (True, 3)
