"""A game in progress: its history, undo and redo."""

from __future__ import annotations

import os
from collections.abc import MutableMapping

from .._engine._position import Setup
from .._text._codes import CodedGame, read_code, write_code
from .._text._files import read_text, write_atomically
from .._text._saves import MAX_SAVE_LENGTH, read_game, write_game
from .._text._tags import Tags
from .._values._checks import counted, whole_number, with_usage
from .._values._deal import Deal
from .._values._errors import HistoryError, NotationError
from .._values._language import tr
from .._values._move_errors import IllegalMoveError
from .._values._moves import Move
from .._values._rules import SCORPION, Rules
from ._card_ids import CardIds, ids_after, initial_ids
from ._position_base import Status, as_move, cleared_of, position_of
from ._state import GameState, WholePosition, as_deal, as_state, check_same_rules, state_of
from ._view import View

_Pickled = tuple[GameState, int | str | None, list[Move], int, dict[str, str]]


@with_usage(
    'to deal a game, call Game(), Game(5), Game(5, "wasp") or Game(rules="wasp"); to start from '
    "a position, call Game(game.state), and to read a saved game, Game.parse(text)"
)
class Game:
    """A game in progress: a start position and its moves, with undo and redo.

    A game knows the hidden cards, so give players its :meth:`view`. Two games are equal if they
    have the same start, deal number, moves, undone moves and tags. A game is mutable, so threads
    that share one need a lock.

    >>> game = Game(1)
    >>> game.play("7D")
    >>> game.undo()
    Move.parse('5.6>1')
    >>> game.state == game.start, game.can_redo
    (True, True)

    :param start: a deal, a deal's number or a position. By default the cards are shuffled.
    :param rules: the rules to deal for, or their text. The default is Scorpion.
    :raises DealError: if no deal has that number.
    :raises RulesError: if ``start`` is a deal or a position that has other rules.
    """

    __slots__ = ("_ids", "_moves", "_number", "_ply", "_states", "_tags")

    def __init__(
        self, start: Deal | GameState | int | str | None = None, rules: Rules | str | None = None
    ) -> None:
        if start is None:
            start = Deal.shuffled(SCORPION if rules is None else rules)
        self._number: int | str | None = None
        if isinstance(start, GameState):
            check_same_rules(start.rules, rules)
        else:
            deal = as_deal(start, rules)
            self._number = deal.number
            start = GameState.from_deal(deal)
        self._states = [start]
        self._moves: list[Move] = []
        self._ply = 0
        self._tags = Tags()
        self._ids: list[CardIds] = []  # The ids for each state, computed on demand.

    @property
    def state(self) -> GameState:
        """The current position, including the hidden cards."""
        return self._states[self._ply]

    @property
    def start(self) -> GameState:
        """The position before the first move."""
        return self._states[0]

    @property
    def rules(self) -> Rules:
        """The rules being played."""
        return self.start.rules

    @property
    def number(self) -> int | str | None:
        """The deal's number, or ``None``. Anyone who has the number can find the hidden cards."""
        return self._number

    @property
    def tags(self) -> MutableMapping[str, str]:
        """Text that is saved with the game, as in ``game.tags["Seconds"] = "93"``.

        A game holds up to 50 tags. A name may have 100 characters, and a value 1,000.
        """
        return self._tags

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves so far, without those that were undone."""
        return tuple(self._moves[: self._ply])

    @property
    def states(self) -> tuple[GameState, ...]:
        """Every position from the start to the current one, so one more than :attr:`moves`."""
        return tuple(self._states[: self._ply + 1])

    @property
    def ply(self) -> int:
        """How many moves lead to the current position. This is a faster ``len(game.moves)``."""
        return self._ply

    @property
    def can_undo(self) -> bool:
        """Whether there is a move to take back."""
        return self._ply > 0

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone move to make again."""
        return self._ply < len(self._moves)

    @property
    def card_ids(self) -> CardIds:
        """A stable id for each card in the current position, for animating moves."""
        ids = self._ids
        if not ids:
            ids.append(initial_ids(self.start))
        for ply in range(len(ids) - 1, self._ply):
            ids.append(ids_after(ids[ply], self._states[ply].events(self._moves[ply])))
        return ids[self._ply]

    @property
    def status(self) -> Status:
        """Whether the game is still being played, is won or is stuck."""
        return self.state.status

    @property
    def is_won(self) -> bool:
        """Whether every run is finished."""
        return self.state.is_won

    @property
    def is_over(self) -> bool:
        """Whether the game is won or stuck, so that no move is legal."""
        return self.state.is_over

    @property
    def score(self) -> int:
        """The current score, which is 100 for each finished run."""
        return self.state.score

    def legal_moves(self) -> tuple[Move, ...]:
        """Return every move that is legal now, as :meth:`GameState.legal_moves` does."""
        return self.state.legal_moves()

    def is_legal(self, move: Move | str) -> bool:
        """Return whether the move is legal now.

        :param move: a move, or text for :meth:`GameState.parse_move`, such as ``"9h"``.
        :raises NotationError: if the text is not a move, or could mean several.
        """
        return self.state.is_legal(move)

    def view(self) -> View:
        """Return the current position as the player sees it, without the hidden cards."""
        return self.state.view()

    def play(self, move: Move | str) -> None:
        """Play a move, and discard any moves that could be redone.

        If the call raises an error, the game is unchanged.

        :param move: a move, or text for :meth:`GameState.parse_move`, such as ``"9h"``.
        :raises IllegalMoveError: if the move is not legal.
        :raises NotationError: if the text is not a move, or could mean several.
        """
        if type(move) is not Move:
            move = as_move(self.state, move)
        ply = self._ply
        state = self._states[ply].apply(move)
        if ply < len(self._moves):
            del self._ids[ply + 1 :], self._states[ply + 1 :], self._moves[ply:]
        self._states.append(state)
        self._moves.append(move)
        self._ply = ply + 1

    def undo(self) -> Move:
        """Take back the last move, and return it.

        :raises HistoryError: if no move has been played.
        """
        if not self.can_undo:
            raise HistoryError(tr("there is nothing to undo"))
        self._ply -= 1
        return self._moves[self._ply]

    def redo(self) -> Move:
        """Make the move that was last undone, and return it.

        :raises HistoryError: if there is no undone move.
        """
        if not self.can_redo:
            raise HistoryError(tr("there is nothing to redo"))
        self._ply += 1
        return self._moves[self._ply - 1]

    def go_to(self, ply: int) -> None:
        """Undo or redo moves until :attr:`ply` has the given value.

        :param ply: how many moves should be played. 0 is the start position.
        :raises HistoryError: if the game has fewer moves, including those that can be redone.
        """
        ply = whole_number(ply, "ply", 0)
        if ply > len(self._moves):
            raise HistoryError(f"the game has only {counted(len(self._moves), 'move')}")
        self._ply = ply

    def restart(self) -> None:
        """Undo every move. The moves can still be redone."""
        self._ply = 0

    def copy(self) -> Game:
        """Return an equal game, with its own history and tags."""
        other = object.__new__(type(self))
        other._number, other._ply, other._tags = self._number, self._ply, Tags()
        other._states, other._moves = self._states.copy(), self._moves.copy()
        other._ids = self._ids.copy()
        other._tags.update(self._tags)
        return other

    __copy__ = copy

    def to_text(self) -> str:
        """Return the game as saved-game text, including hidden cards, undone moves and tags."""
        start = Setup(position_of(self.start), cleared_of(self.start))
        return write_game(start, self._number, self._moves, self._ply, self._tags)

    @classmethod
    def parse(cls, text: str) -> Game:
        """Return the game that saved-game text describes. Each move is replayed and checked.

        :param text: text in the format that :meth:`to_text` writes.
        :raises NotationError: if the text is damaged or from a newer version. The error names the
            line.
        """
        saved = read_game(text)
        game = cls(state_of(saved.start))
        for word, line in saved.moves:
            try:
                game.play(Move.parse(word))
            except IllegalMoveError as error:
                raise NotationError(f"{word} is illegal: {error}", text=word, line=line) from error
            except NotationError as error:
                raise NotationError(str(error), text=word, line=line) from None
        game._number, game._ply, game._tags = saved.number, saved.played, saved.tags
        return game

    def to_code(self) -> str:
        """Return a short share code for the rules, the deal and the moves, which is safe in a URL.

        The code holds no tags. Anyone who has the code can find the hidden cards.

        >>> game = Game(5)
        >>> game.play("tail")
        >>> Game.from_code(game.to_code()) == game
        True

        :raises InvalidValueError: if the code would be longer than 100,000 characters.
        """
        choices = [
            state.legal_moves().index(move)
            for state, move in zip(self._states, self._moves, strict=False)
        ]
        return write_code(CodedGame(position_of(self.start), self._number, choices, self._ply))

    @classmethod
    def from_code(cls, code: str) -> Game:
        """Return the game that :meth:`to_code` wrote.

        :param code: a share code, or a link that ends in one.
        :raises NotationError: if the code is damaged or from a newer version.
        """
        coded = read_code(code)
        game = cls(state_of(coded.start))
        for choice in coded.choices:
            legal = game.state.legal_moves()
            if choice >= len(legal):
                raise NotationError(f"move {game.ply + 1} of the share code is illegal")
            game.play(legal[choice])
        if coded.played > game.ply:
            raise NotationError("the share code has fewer moves than it says are played")
        game._number, game._ply = coded.number, coded.played
        return game

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write :meth:`to_text` to a file. If writing fails, an existing file is left unchanged.

        :param path: the file to create or replace.
        :raises OSError: if the file cannot be written.
        """
        write_atomically(path, self.to_text())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Game:
        """Return the game that a file holds, as read by :meth:`parse`.

        :param path: a UTF-8 file, such as :meth:`save` writes.
        :raises NotationError: if the file is not a valid saved game.
        :raises OSError: if the file cannot be read.
        """
        return cls.parse(read_text(path, MAX_SAVE_LENGTH))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self.__getstate__() == other.__getstate__()

    def __getstate__(self) -> _Pickled:
        return self.start, self._number, self._moves, self._ply, dict(self._tags)

    def __setstate__(self, saved: _Pickled) -> None:
        start, number, moves, ply, tags = saved
        Game.__init__(self, start)
        for move in moves:
            self.play(move)
        self._number, self._ply = number, ply
        self._tags.update(tags)

    def __repr__(self) -> str:
        state = self.state
        return f"<Game of {state.rules}, {counted(self._ply, 'move')} made, {state.status}>"

    def __str__(self) -> str:
        return str(self.state)

    def _repr_svg_(self) -> str:
        return self.state._repr_svg_()


def moves_held(game: Game) -> int:
    """Return how many moves a game holds, with those that were undone."""
    return len(game._moves)


def as_game(source: WholePosition) -> Game:
    """Return the game that a public function's argument has, or a new game at its position."""
    game = getattr(source, "game", source)
    if isinstance(game, Game):
        return game
    return Game(source if isinstance(source, Deal) else as_state(source))
