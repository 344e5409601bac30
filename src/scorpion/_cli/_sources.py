"""What a NUMBER|FILE argument stands for."""

from __future__ import annotations

import re

from .._play import Game, GameState, View
from .._text import LONGEST_SAVE, is_saved_game, position_lines, read_text, states_rules
from .._values import SCORPION, Deal, InvalidValueError, Rules
from ._terminal import note


class Source:
    """A deal number, a file (``-`` for standard input), or None for a random deal."""

    def __init__(self, name: str | None, rules: str | None) -> None:
        self._name = name
        self._rules = None if rules is None else Rules.parse(rules)
        self._text = None
        if name is not None and not re.fullmatch(r"(?i)(ms|-)?[0-9]+", name):
            self._text = read_text(0 if name == "-" else name, LONGEST_SAVE)
        self.is_saved_game = self._text is not None and is_saved_game(self._text)

    def game(self) -> Game:
        if self._text is None:
            rules = self._rules or SCORPION
            return Game(Deal.numbered(self._name, rules) if self._name else Deal.shuffled(rules))
        if not self.is_saved_game:
            self._note_assumed_rules(self._text)
            return Game(GameState.parse(self._text, self._rules))
        game = Game.parse(self._text)
        if self._rules not in (None, game.state.rules):
            raise InvalidValueError(
                f"the saved game's rules are {game.state.rules}, but {self._rules} was asked for"
            )
        return game

    def view(self) -> View:
        if self._text is None or self.is_saved_game:
            return self.game().state.view()
        self._note_assumed_rules(self._text)
        return View.parse(self._text, self._rules)

    def _note_assumed_rules(self, text: str) -> None:
        if self._rules is None and not states_rules(position_lines(text)):
            note(f"No 'Rules:' line, so assuming {SCORPION}; --rules chooses others.")
