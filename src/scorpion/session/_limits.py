"""What the host of a session allows."""

from __future__ import annotations

import time

import attrs

from .._values._checks import flag
from .._values._deadline import checked_seconds
from .._values._errors import InvalidValueError, RulesError, ScorpionError
from .._values._language import listed, tr, tr_count, translatable
from .._values._rules import Rules
from ._record import GameRecord


class SwitchedOffError(ScorpionError):
    """The call needs peeking or sharing, and that is switched off for this game."""


@attrs.frozen(kw_only=True)
class Limits:
    """What a player may do, and how long a search may take."""

    peeking: bool
    sharing: bool
    #: The seconds for each search or, from ``started_at``, for all of a request's searches.
    timeout: float | None
    started_at: float | None = None
    #: The only rules that may be played, or None if any may.
    rules: tuple[Rules, ...] | None = None
    #: The most moves that a game may hold, or None for no limit.
    max_moves: int | None = None

    def __attrs_post_init__(self) -> None:
        flag(self.peeking, "peeking")
        flag(self.sharing, "sharing")
        checked_seconds(self.timeout)

    def for_request(self) -> Limits:
        return attrs.evolve(self, started_at=time.monotonic())

    @property
    def seconds_left(self) -> float | None:
        if self.timeout is None or self.started_at is None:
            return self.timeout
        return max(0.0, checked_seconds(self.timeout) - (time.monotonic() - self.started_at))

    def may_share(self, record: GameRecord | None = None) -> bool:
        """Return whether deals may be given away, and this game's deal in particular."""
        return bool(self.sharing) and not (record and record.listing.is_secret)

    def may_peek(self, record: GameRecord | None = None) -> bool:
        """Return whether hidden cards may be looked at, and this game's in particular."""
        return bool(self.peeking) and not (record and record.listing.is_secret)

    def may_review(self, record: GameRecord) -> bool:
        # A player who has won a secret deal has already seen every one of its cards.
        return self.may_peek(None if record.win else record)

    def require_sharing(self, record: GameRecord | None = None) -> None:
        if not self.may_share(record):
            raise SwitchedOffError(tr("sharing this deal is switched off here"))

    def require_peeking(self, record: GameRecord | None = None) -> None:
        if not self.peeking:
            raise SwitchedOffError(tr("looking at the hidden cards is switched off here"))
        if not self.may_peek(record):
            raise SwitchedOffError(tr("the daily deal's cards stay hidden until its day ends"))

    def check_rules(self, rules: Rules) -> None:
        if self.rules is not None and rules not in self.rules:
            sentence = translatable("{rules} is not played here; choose from {offered}")
            raise RulesError(tr(sentence, rules=rules, offered=listed(map(str, self.rules))))

    def check_length(self, moves: int) -> None:
        if self.max_moves is not None and moves > self.max_moves:
            raise InvalidValueError(
                tr_count(
                    "a stored game can hold at most {count} move",
                    "a stored game can hold at most {count} moves",
                    self.max_moves,
                )
            )
