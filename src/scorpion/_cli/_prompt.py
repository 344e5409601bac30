"""A game at the terminal: what each typed line does."""

from __future__ import annotations

import contextlib
import difflib
import os
from collections.abc import Callable, Iterator
from typing import cast

from .._play._game import Game
from .._text._files import read_text
from .._text._saves import LONGEST_SAVE
from .._values._checks import counted
from .._values._errors import InvalidValueError, NotationError
from .._values._move_errors import AmbiguousMoveError
from ..session import NoticeKind, Session
from ..session._notices import taken_back_words, verdict_words
from ..session._solution import solution_words, steps_to_redo
from ..session.protocol import DealChoice
from ..solver import Verdict
from ._coaching import odds_lines, review_lines
from ._help import help_text, rules_text
from ._keeper import Keeper
from ._save_file import SaveFile
from ._sources import is_code
from ._terminal import clock_time, fitted, fitted_list, fitted_picture, say

_GAMES_LISTED = 20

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


class Prompt:
    def __init__(self, keeper: Keeper, save: SaveFile | None, *, ascii_only: bool) -> None:
        self._keeper, self._save, self._ascii_only = keeper, save, ascii_only
        self.is_over = False
        self._unsaid: list[str] = []
        self._session: Session
        self._commands: dict[str, Callable[[], object]] = {
            "help": lambda: self._say(help_text()),
            "rules": lambda: self._say(rules_text(self._game.state.rules)),
            "show": self._show,
            "moves": self._list_moves,
            "hint": lambda: self._say(f"Hint: {self._session.hint().message}."),
            "undo": lambda: self._travel(self._session.undo),
            "redo": lambda: self._travel(self._session.redo),
            "restart": lambda: self._travel(lambda: self._session.go_to(0)),
            "win": self._judge,
            "odds": self._give_odds,
            "review": lambda: self._say("\n".join(review_lines(self._session.review()))),
            "back": self._go_back,
            "finish": self._finish,
            "solution": self._give_solution,
            "games": self._list_games,
            "quit": self._quit,
        }
        self._commands_with_text = {
            "save": self.save,
            "load": self._load,
            "new": self._deal_anew,
            "resume": self._resume,
        }

    @property
    def _game(self) -> Game:
        return self._session.game

    @contextlib.contextmanager
    def _turn(self) -> Iterator[None]:
        """Nothing is said until what was done is kept."""
        self._unsaid = []
        with self._keeper.session() as self._session:
            yield
        for words in self._unsaid:
            say(words, ascii_only=self._ascii_only)

    def greet(self) -> None:
        with self._turn():
            number = self._game.number
            self._say(f"{f'Deal {number}. ' if number else ''}Type a move such as 9h, or help.")
            self._show()

    def obey(self, line: str) -> None:
        first, _, rest = " ".join(line.split(maxsplit=1)).strip().partition(" ")
        phrase = " ".join(line.lower().split())
        phrase = phrase.rstrip("?") or phrase
        if first.lower() in self._commands_with_text:
            self._commands_with_text[first.lower()](rest)
        elif phrase:
            command = self._commands.get(_ALIASES.get(phrase, phrase))
            self._act(command or (lambda: self._move(line, first.lower())))

    def _act(self, command: Callable[[], object]) -> None:
        shown = self._session
        with self._turn():
            if self._game != shown.game and command != self._quit:
                self._say("This game has been played on elsewhere. It now stands so:")
                self._show()
            else:
                command()
        if self._save and self._game != shown.game:
            self._save.update(self._session)

    def leave(self) -> None:
        with self._turn():
            self._session.pause()
            if self._save:
                self._save.update(self._session)
                self._say(f"Saved. To go on: scorpion play {self._save.path}")

    def save(self, path: str) -> None:
        path, save = os.path.expanduser(path), self._save
        if path and not (save and save.is_at(path)):
            save = SaveFile(path, None)
        if save is None:
            raise InvalidValueError("say where, as in: save game.txt")
        with self._turn():
            save.write(self._session)
            self._save = save
            self._say(f"Saving to {save.path}, after every move.")

    def _load(self, path: str) -> None:
        if not path:
            raise InvalidValueError("say which file, as in: load game.txt")
        if is_code(path):
            return self._open_code(path)
        path = os.path.expanduser(path)
        text = read_text(path, LONGEST_SAVE)
        self._keeper.take_up(Game.parse(text), may_resume=True)
        self._start_over(SaveFile(path, text))

    def _open_code(self, code: str) -> None:
        self._keeper.take_up(Game.from_code(code), may_resume=False)
        self._start_over(None)

    def _deal_anew(self, which: str) -> None:
        if is_code(which):
            return self._open_code(which)
        with self._turn():
            self._session.new_game(cast(DealChoice, which or "any"))
        self._start_over(None)

    def _list_games(self) -> None:
        for number, kept in enumerate(self._keeper.games()[:_GAMES_LISTED], 1):
            deal = f"daily of {kept.date}" if kept.date else kept.kind
            facts = [kept.rules.title, deal, counted(kept.moves, "move"), clock_time(kept.seconds)]
            facts += ["won"] * kept.won + ["this game"] * (kept.id == self._session.game_id)
            self._say(f"{number:3}. {', '.join(facts)}")

    def _resume(self, number: str) -> None:
        games = {str(place): kept for place, kept in enumerate(self._keeper.games(), 1)}
        if number not in games:
            raise InvalidValueError("say which, by its number in the list that games gives")
        self._keeper.resume(games[number].id)
        self._start_over(None)

    def _start_over(self, save: SaveFile | None) -> None:
        self._save = save
        self.greet()

    def _move(self, line: str, first_word: str) -> None:
        state = self._game.state
        try:
            move = state.parse_move(line)
        except AmbiguousMoveError:
            raise
        except NotationError as error:
            words = [*self._commands, *self._commands_with_text, "deal"]
            close = difflib.get_close_matches(first_word[:20], words, n=1)
            advice = f"that is no move or command; try {close[0]}" if close else f"{error}, or help"
            raise NotationError(advice) from None
        events = self._session.play(move)
        news = [state.describe(move), *(event.message for event in events[1:])]
        self._say(f"Move {self._game.ply}: {'; '.join(news)}.")
        self._show()

    def _travel(self, step: Callable[[], object]) -> None:
        step()
        self._say(f"After move {self._game.ply}:" if self._game.ply else "At the start:")
        self._show()

    def _show(self) -> None:
        table = fitted_picture(self._session.view, ascii_only=self._ascii_only)
        self._unsaid.append(f"\n{table}\n")  # Wrapping would count its colour codes as text.
        if notice := self._session.notice():
            choices = (
                "review, new or quit"
                if notice.kind is NoticeKind.WON
                else "undo, back, review or new"
            )
            self._say(f"{notice} Type {choices}.")

    def _list_moves(self) -> None:
        state = self._game.state
        moves = [state.describe(move) for move in state.legal_moves()]
        self._say(fitted_list(moves) or "There is no legal move.")

    def _judge(self) -> None:
        verdict = self._session.verdict()
        advice = " Type back to see where it could." if verdict is Verdict.UNWINNABLE else ""
        self._say(verdict_words(verdict) + advice)

    def _give_odds(self) -> None:
        view = self._game.state.view()
        self._say("\n".join(odds_lines(view, self._session.odds())))

    def _go_back(self) -> None:
        point = self._session.take_back()
        self._say(taken_back_words(point, self._game))
        if point and point.move:
            self._travel(lambda: None)

    def _finish(self) -> None:
        if not self._session.finish():
            raise InvalidValueError("finishing needs a win that no hidden card can spoil")
        self._show()

    def _give_solution(self) -> None:
        won = self._session.solution()
        self._say(solution_words(won, self._game))
        if won:
            for number, (view, move) in enumerate(steps_to_redo(won), won.ply + 1):
                self._say(f"{number:3}. {view.describe(move)}")

    def _quit(self) -> None:
        self.is_over = True

    def _say(self, words: str) -> None:
        self._unsaid.append(fitted(words))
