"""Turns a NUMBER|FILE argument into a game or a view."""

from __future__ import annotations

import os
import re

from .._engine._position import Setup
from .._play._game import Game
from .._play._state import state_of
from .._play._view import View, view_of
from .._text._codes import looks_like_code
from .._text._files import read_text
from .._text._positions import read_position_text
from .._text._saves import MAX_SAVE_LENGTH, is_saved_game
from .._values._deal import DEAL_NUMBER, Deal
from .._values._errors import InvalidValueError
from .._values._rules import SCORPION, Rules
from ._terminal import print_stderr


class Source:
    """A deal number, a code or link, a file (``-`` for standard input), or None for any deal."""

    def __init__(self, name: str | None, rules: str | None) -> None:
        self._name = name
        self._rules = None if rules is None else Rules.parse(rules)
        #: The file's text, if the source is a file.
        self.text = None
        self._code = name if name and is_code(name) else None
        if name is not None and not (self._code or _is_number(name)):
            self.text = read_text(0 if name == "-" else name, MAX_SAVE_LENGTH)
        self.is_saved_game = self.text is not None and is_saved_game(self.text)

    def game(self) -> Game:
        if self._code:
            return self._check_rules(Game.from_code(self._code))
        if self.text is None:
            rules = self._rules or SCORPION
            return Game(Deal.numbered(self._name, rules) if self._name else Deal.shuffled(rules))
        if not self.is_saved_game:
            return Game(state_of(self._position(self.text, unknown_cards=False).position))
        return self._check_rules(Game.parse(self.text))

    def _check_rules(self, game: Game) -> Game:
        if self._rules not in (None, game.state.rules):
            raise InvalidValueError(
                f"the saved game's rules are {game.state.rules}, but {self._rules} was asked for"
            )
        return game

    def view(self) -> View:
        if self.text is None or self.is_saved_game:
            return self.game().state.view()
        return view_of(*self._position(self.text, unknown_cards=True))

    def _position(self, text: str, *, unknown_cards: bool) -> Setup:
        reading = read_position_text(text, self._rules, unknown_cards=unknown_cards)
        for message in reading.notes:
            print_stderr(message)
        return reading.setup


def is_code(name: str) -> bool:
    """Return whether a name is a share code or link. An existing file takes precedence."""
    return looks_like_code(name) and not os.path.lexists(name)


def _is_number(name: str) -> bool:
    """Return whether a name is a deal number.

    Plain digits always are. For other spellings, an existing file takes precedence.
    """
    if re.fullmatch(r"(?i)(ms|-)?[0-9]+", name):
        return True
    return re.fullmatch(DEAL_NUMBER, name) is not None and not os.path.lexists(name)
