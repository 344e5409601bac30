"""A game at the terminal: what each typed line does."""

from __future__ import annotations

import difflib
import os
from collections.abc import Callable

from .. import (
    AmbiguousMoveError,
    CardTurnedUp,
    Deal,
    Game,
    InvalidValueError,
    NotationError,
    RunBroken,
    RunFinished,
    Status,
)
from ..bots import hint
from ..coach import odds, review
from ..solver import Verdict, finishing_moves, is_dead_end, last_winnable, solve, winnable_deal
from ._coaching import odds_lines, review_lines
from ._terminal import picture, say

_HELP = """\
Move a face-up card, with everything on it, onto the card one rank higher that it builds on.
Build every run from king down to ace.

  9h, 9h on 10h, 9h>4   move a card          2>4, 2.5>4   by column, or column.row
  deal                  deal the tail        c1>4, 4>c1   from or to a cell
  moves                 list the moves       hint         suggest one, without peeking
  undo, redo, restart   go back and forth    show         draw the table again
  odds                  my chances, without peeking
  review                was it my fault? (it peeks)
  win?                  can I still win? (it peeks)
  back                  take me back to where I could (it peeks)
  finish                play out a win, once it needs no luck
  save [FILE], load FILE, new [NUMBER|winnable], help, quit"""

_ALIASES = {
    "u": "undo",
    "r": "redo",
    "h": "hint",
    "?": "help",
    "q": "quit",
    "exit": "quit",
    "can i win": "win",
    "can i still win": "win",
    "take me back": "back",
    "take me back to where i could": "back",
}


class Session:
    def __init__(self, game: Game, path: str | None, *, ascii_only: bool) -> None:
        self._game, self._path, self._ascii_only = game, path, ascii_only
        self._saved = game.to_text()
        self.is_over = False
        self._commands: dict[str, Callable[[], object]] = {
            "help": lambda: self._say(_HELP),
            "show": self._show,
            "moves": self._list_moves,
            "hint": lambda: self._say(f"Hint: {hint(self._game.state.view()).message}."),
            "undo": lambda: self._travel(self._game.undo),
            "redo": lambda: self._travel(self._game.redo),
            "restart": lambda: self._travel(self._game.restart),
            "win": self._judge,
            "odds": self._give_odds,
            "review": lambda: self._say("\n".join(review_lines(review(self._game)))),
            "back": self._go_back,
            "finish": self._finish,
            "quit": self._quit,
        }
        self._commands_with_text = {"save": self.save, "load": self._load, "new": self._deal_anew}

    def greet(self) -> None:
        number = self._game.number
        self._say(f"{f'Deal {number}. ' if number else ''}Type a move such as 9h, or help.")
        self._show()

    def obey(self, line: str) -> None:
        first, _, rest = " ".join(line.split(maxsplit=1)).strip().partition(" ")
        phrase = " ".join(line.lower().split())
        phrase = phrase.rstrip("?") or phrase
        if command := self._commands.get(_ALIASES.get(phrase, phrase)):
            command()
        elif first.lower() in self._commands_with_text:
            self._commands_with_text[first.lower()](rest)
        elif phrase:
            self._move(line, first.lower())
        self._keep()

    def leave(self) -> None:
        self._keep()
        if self._path is not None:
            self._say(f"Saved. To go on: scorpion play {self._path}")

    def save(self, path: str) -> None:
        path = os.path.expanduser(path) or self._path or ""
        if not path:
            raise InvalidValueError("say where, as in: save game.txt")
        if os.path.exists(path) and not (self._path and _is_same_file(path, self._path)):
            raise InvalidValueError(f"{path} already exists; open it, or choose another name")
        self._game.save(path)
        self._path, self._saved = path, self._game.to_text()
        self._say(f"Saving to {path}, after every move.")

    def _keep(self) -> None:
        if self._path is not None and (text := self._game.to_text()) != self._saved:
            self._game.save(self._path)
            self._saved = text

    def _load(self, path: str) -> None:
        if not path:
            raise InvalidValueError("say which file, as in: load game.txt")
        path = os.path.expanduser(path)
        self._switch(Game.load(path), path)

    def _deal_anew(self, which: str) -> None:
        rules = self._game.state.rules
        if which.lower() == "winnable":
            self._switch(Game(winnable_deal(rules)), None)
        else:
            self._switch(Game(Deal.numbered(which, rules) if which else Deal.shuffled(rules)), None)

    def _switch(self, game: Game, path: str | None) -> None:
        self._keep()
        self._game, self._path, self._saved = game, path, game.to_text()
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
        news = [state.describe(move)]
        for event in state.events(move):
            match event:
                case CardTurnedUp(card):
                    news.append(f"{card.symbol} turns up")
                case RunFinished():
                    news.append("a run is finished")
                case RunBroken():
                    news.append("a finished run is broken")
        self._game.play(move)
        self._say(f"Move {self._game.ply}: {'; '.join(news)}.")
        self._show()

    def _travel(self, step: Callable[[], object]) -> None:
        step()
        self._say(f"After move {self._game.ply}:" if self._game.ply else "At the start:")
        self._show()

    def _show(self) -> None:
        view = self._game.state.view()
        print(f"\n{picture(view, ascii_only=self._ascii_only)}\n")
        if view.status is Status.WON:
            self._say(f"You won, in {self._game.ply} moves! Type new or quit.")
        elif view.status is Status.STUCK:
            self._say("Stuck: no move is left. Type undo, back, restart or new.")
        elif is_dead_end(view):
            self._say("Dead end: the moves that are left lead nowhere. Type undo, back or new.")

    def _list_moves(self) -> None:
        state = self._game.state
        moves = [state.describe(move) for move in state.legal_moves()]
        self._say(", ".join(moves) or "There is no legal move.")

    def _judge(self) -> None:
        # The knot behind a loss is left unsaid, since it may name hidden cards.
        answers = {
            Verdict.WINNABLE: "Yes: this game can still be won.",
            Verdict.UNWINNABLE: "No: it cannot be won from here. Type back to see where it could.",
            Verdict.UNKNOWN: "Unknown: the search ran out before it could tell.",
        }
        self._say(answers[solve(self._game.state).verdict])

    def _give_odds(self) -> None:
        view = self._game.state.view()
        self._say("\n".join(odds_lines(view, odds(view))))

    def _go_back(self) -> None:
        point = last_winnable(self._game)
        if point is None:
            lost = solve(self._game.start).verdict is Verdict.UNWINNABLE
            self._say(
                "This game was lost before the first move. Try: new winnable"
                if lost
                else "The search found no point at which this game could be won."
            )
        elif point.move is None:
            self._say("No need: this game can still be won.")
        else:
            harm = "threw the game away" if point.proved else "left no win that could be found"
            self._say(f"Move {point.ply + 1}, {point.state.describe(point.move)}, {harm}.")
            self._travel(lambda: self._game.go_to(point.ply))

    def _finish(self) -> None:
        moves = finishing_moves(self._game.state.view())
        if moves is None:
            raise InvalidValueError("finishing needs a win that no hidden card can spoil")
        for move in moves:
            self._game.play(move)
        self._show()

    def _quit(self) -> None:
        self.is_over = True

    def _say(self, words: str) -> None:
        say(words, ascii_only=self._ascii_only)


def _is_same_file(one: str, other: str) -> bool:
    return os.path.realpath(one) == os.path.realpath(other)
