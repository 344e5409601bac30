"""``scorpion play``: sets up a game, and runs each typed line until the player leaves."""

from __future__ import annotations

import argparse
import contextlib
import difflib
import importlib
import os
import sys
from collections.abc import Callable, Iterator
from typing import cast

from .._play._game import Game
from .._text._files import read_text
from .._text._saves import MAX_SAVE_LENGTH
from .._values._checks import counted
from .._values._errors import InvalidValueError, NotationError, ScorpionError
from .._values._move_errors import AmbiguousMoveError
from .._values._rules import SCORPION, Rules
from ..session import NoticeKind, Session
from ..session._notices import solution_words, steps_to_redo, taken_back_words, verdict_words
from ..session.protocol import DealChoice
from ..solver import Verdict
from ._coaching import odds_lines, review_lines
from ._saving import Autosave, SaveFile, open_as_new, open_deal_or_link, open_save
from ._sources import Source, is_code
from ._terminal import (
    describe_error,
    fitted_table_text,
    format_duration,
    is_closed_pipe,
    print_text,
    terminal_width,
    wrap,
    wrap_list,
    wrap_to_terminal,
)

_MAX_GAMES_LISTED = 20

_ALIASES = {
    "u": "undo",
    "r": "redo",
    "h": "hint",
    "?": "help",
    "q": "quit",
    "exit": "quit",
    "give up": "solution",
    "can i win": "win",
    "can i still win": "win",
    "take me back": "back",
    "take me back to where i could": "back",
}


_MAX_PROSE_WIDTH = 88
_MIN_WIDTH_FOR_TWO_COLUMNS = 60

_INTRODUCTION = (
    "Move a face-up card, with everything on it, onto the card one rank higher that it builds on. "
    "Build every run from king down to ace."
)
_COMMAND_HELP = {
    "9h, 9h on 10h, 9h>4": "move a card",
    "2>4, 2.5>4": "move by column, or column.row",
    "c1>4, 4>c1": "move from or to a cell",
    "deal": "deal the tail",
    "moves, show": "list the moves, draw the table again",
    "undo, redo, restart": "go back and forth",
    "hint": "suggest a move, without peeking",
    "odds": "my chances, without peeking",
    "review": "was it my fault? (it peeks)",
    "win?": "can I still win? (it peeks)",
    "back": "go back to where I could still win (it peeks)",
    "finish": "play out a win, once it needs no luck",
    "solution": "I give up: how could it be won? (it peeks)",
    "games, resume N": "list my games, or continue one",
    "save [FILE]": "save this game to a file",
    "load FILE|LINK": "open a saved or shared game",
    "new [NUMBER|KIND]": "KIND is winnable, easy, medium, hard or daily",
    "rules, help, quit": "read the rules, see this list, leave",
}


def run(arguments: argparse.Namespace) -> None:
    prompt = _create_prompt(arguments)
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            importlib.import_module("readline")  # This gives input() editing and history.
    try:
        prompt.greet()
        while not prompt.is_over:
            line = input("> " if sys.stdin.isatty() else "")
            try:
                prompt.handle_line(line)
            except (ScorpionError, OSError) as error:
                if is_closed_pipe(error):
                    raise
                print_text(
                    wrap_to_terminal(f"No: {describe_error(error)}."), ascii_only=arguments.ascii
                )
    except (EOFError, KeyboardInterrupt):
        print()
    prompt.leave()


def _create_prompt(arguments: argparse.Namespace) -> Prompt:
    if arguments.source == "-":
        raise InvalidValueError("moves come from standard input, so the game must be in a file")
    if arguments.resume and arguments.rules:
        raise InvalidValueError("--resume uses the game's own rules, so it takes no --rules")
    source = Source(arguments.source, arguments.rules)
    game = None if arguments.source is None else source.game()
    save = SaveFile(arguments.source, source.text) if source.is_saved_game else None
    autosave = Autosave()
    if game is not None:
        open_in = open_deal_or_link if is_code(arguments.source) else open_as_new
        autosave.open_game(game, open_save if source.is_saved_game else open_in)
    elif not arguments.resume:
        kind: DealChoice = "any"
        if arguments.winnable:
            kind = "winnable"
        elif arguments.daily:
            kind = "daily"
        with autosave.session() as session:
            session.new_game(arguments.level or kind, arguments.rules or SCORPION)
    prompt = Prompt(autosave, save, ascii_only=arguments.ascii)
    if arguments.save:
        prompt.save(arguments.save)
    return prompt


class Prompt:
    """A game in the terminal, with a method for each command that the player can type."""

    def __init__(self, autosave: Autosave, save: SaveFile | None, *, ascii_only: bool) -> None:
        self._autosave, self._save, self._ascii_only = autosave, save, ascii_only
        self.is_over = False
        self._pending_output: list[str] = []
        self._session: Session
        self._commands: dict[str, Callable[[], object]] = {
            "help": lambda: self._write(_help_text()),
            "rules": lambda: self._write(_rules_text(self._game.state.rules)),
            "show": self._show,
            "moves": self._list_moves,
            "hint": lambda: self._write(f"Hint: {self._session.hint().message}."),
            "undo": lambda: self._navigate(self._session.undo),
            "redo": lambda: self._navigate(self._session.redo),
            "restart": lambda: self._navigate(lambda: self._session.go_to(0)),
            "win": self._show_verdict,
            "odds": self._show_odds,
            "review": lambda: self._write("\n".join(review_lines(self._session.review()))),
            "back": self._go_back,
            "finish": self._finish,
            "solution": self._show_solution,
            "games": self._list_games,
            "quit": self._quit,
        }
        self._commands_with_argument = {
            "save": self.save,
            "load": self._load,
            "new": self._new_game,
            "resume": self._resume,
        }

    @property
    def _game(self) -> Game:
        return self._session.game

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[None]:
        """Open the session for one command, and print the output only after the game is saved."""
        self._pending_output = []
        with self._autosave.session() as self._session:
            yield
        for words in self._pending_output:
            print_text(words, ascii_only=self._ascii_only)

    def greet(self) -> None:
        with self._transaction():
            number = self._game.number
            prefix = f"Deal {number}. " if number else ""
            self._write(f"{prefix}Type a move such as 9h, or help.")
            self._show()

    def handle_line(self, line: str) -> None:
        first, _, rest = " ".join(line.split(maxsplit=1)).strip().partition(" ")
        phrase = " ".join(line.lower().split())
        phrase = phrase.rstrip("?") or phrase
        if first.lower() in self._commands_with_argument:
            self._commands_with_argument[first.lower()](rest)
        elif phrase:
            command = self._commands.get(_ALIASES.get(phrase, phrase))
            self._run_command(command or (lambda: self._move(line, first.lower())))

    def _run_command(self, command: Callable[[], object]) -> None:
        """Run a command, unless another program has changed the game since it was last shown."""
        shown = self._session
        with self._transaction():
            if self._game != shown.game and command != self._quit:
                self._write("This game has been played on elsewhere. Here is its position now:")
                self._show()
            else:
                command()
        if self._save and self._game != shown.game:
            self._save.update(self._session)

    def leave(self) -> None:
        with self._transaction():
            self._session.pause()
            if self._save:
                self._save.update(self._session)
                self._write(f"Saved. To continue: scorpion play {self._save.path}")

    def save(self, path: str) -> None:
        path, save = os.path.expanduser(path), self._save
        if path and not (save and save.is_at(path)):
            save = SaveFile(path, None)
        if save is None:
            raise InvalidValueError("say where to save, as in: save game.txt")
        with self._transaction():
            save.write(self._session)
            self._save = save
            self._write(f"Saving to {save.path}, after every move.")

    def _load(self, path: str) -> None:
        if not path:
            raise InvalidValueError("say which file, as in: load game.txt")
        if is_code(path):
            return self._open_code(path)
        path = os.path.expanduser(path)
        text = read_text(path, MAX_SAVE_LENGTH)
        self._autosave.open_game(Game.parse(text), open_save)
        self._begin_game(SaveFile(path, text))

    def _open_code(self, code: str) -> None:
        self._autosave.open_game(Game.from_code(code), open_deal_or_link)
        self._begin_game(None)

    def _new_game(self, which: str) -> None:
        if is_code(which):
            return self._open_code(which)
        with self._transaction():
            self._session.new_game(cast(DealChoice, which or "any"))
        self._begin_game(None)

    def _list_games(self) -> None:
        for number, kept in enumerate(self._autosave.games()[:_MAX_GAMES_LISTED], 1):
            deal = f"daily of {kept.date}" if kept.date else kept.kind
            facts = [
                kept.rules.title,
                deal,
                counted(kept.moves, "move"),
                format_duration(kept.seconds),
            ]
            if kept.won:
                facts.append("won")
            if kept.id == self._session.game_id:
                facts.append("this game")
            self._write(f"{number:3}. {', '.join(facts)}")

    def _resume(self, number: str) -> None:
        games = {str(place): kept for place, kept in enumerate(self._autosave.games(), 1)}
        if number not in games:
            raise InvalidValueError("say which game, by its number; type games for the list")
        self._autosave.resume(games[number].id)
        self._begin_game(None)

    def _begin_game(self, save: SaveFile | None) -> None:
        self._save = save
        self.greet()

    def _move(self, line: str, first_word: str) -> None:
        state = self._game.state
        try:
            move = state.parse_move(line)
        except AmbiguousMoveError:
            raise
        except NotationError as error:
            words = [*self._commands, *self._commands_with_argument, "deal"]
            close = difflib.get_close_matches(first_word[:20], words, n=1)
            advice = (
                f"that is not a move or a command; try {close[0]}" if close else f"{error}, or help"
            )
            raise NotationError(advice) from None
        events = self._session.play(move)
        news = [state.describe(move), *(event.message for event in events[1:])]
        self._write(f"Move {self._game.ply}: {'; '.join(news)}.")
        self._show()

    def _navigate(self, step: Callable[[], object]) -> None:
        step()
        self._show_with_move_number()

    def _show_with_move_number(self) -> None:
        self._write(f"After move {self._game.ply}:" if self._game.ply else "At the start:")
        self._show()

    def _show(self) -> None:
        table = fitted_table_text(self._session.view, ascii_only=self._ascii_only)
        # The table is not wrapped, because wrapping would count its colour codes as text.
        self._pending_output.append(f"\n{table}\n")
        if notice := self._session.notice():
            choices = (
                "review, new or quit"
                if notice.kind is NoticeKind.WON
                else "undo, back, review or new"
            )
            self._write(f"{notice} Type {choices}.")

    def _list_moves(self) -> None:
        state = self._game.state
        moves = [state.describe(move) for move in state.legal_moves()]
        self._write(wrap_list(moves) or "There is no legal move.")

    def _show_verdict(self) -> None:
        verdict = self._session.verdict()
        advice = (
            " Type back to return to where it could be won."
            if verdict is Verdict.UNWINNABLE
            else ""
        )
        self._write(verdict_words(verdict) + advice)

    def _show_odds(self) -> None:
        view = self._game.state.view()
        self._write("\n".join(odds_lines(view, self._session.odds())))

    def _go_back(self) -> None:
        point = self._session.take_back()
        self._write(taken_back_words(point, self._game))
        if point and point.move:
            self._show_with_move_number()

    def _finish(self) -> None:
        if not self._session.finish():
            raise InvalidValueError(
                "finish works only when the win does not depend on any hidden card"
            )
        self._show()

    def _show_solution(self) -> None:
        won = self._session.solution()
        self._write(solution_words(won, self._game))
        if won:
            for number, (view, move) in enumerate(steps_to_redo(won), won.ply + 1):
                self._write(f"{number:3}. {view.describe(move)}")

    def _quit(self) -> None:
        self.is_over = True

    def _write(self, words: str) -> None:
        self._pending_output.append(wrap_to_terminal(words))


def _help_text() -> str:
    width = _prose_width()
    lines = [wrap(_INTRODUCTION, width), ""]
    longest = max(map(len, _COMMAND_HELP))
    for typed, meaning in _COMMAND_HELP.items():
        if width >= _MIN_WIDTH_FOR_TWO_COLUMNS:
            start = f"  {typed:{longest}}   "
            lines.append(wrap(start + meaning, width, indent=len(start)))
        else:
            lines.append(wrap(f"{typed}: {meaning}", width, indent=2))
    return "\n".join(lines)


def _rules_text(rules: Rules) -> str:
    return wrap(rules.describe(), _prose_width())


def _prose_width() -> int:
    return min(terminal_width() or _MAX_PROSE_WIDTH, _MAX_PROSE_WIDTH)
