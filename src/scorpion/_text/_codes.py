"""Share codes, which encode a game in characters that are safe in a URL.

A code is a string of base 64 digits. Integers have a variable length (a *varint*): each digit holds
five bits, lowest first, and its sixth bit is set if more digits follow.

A code holds, in order: the format, the rules' text, the start position, how many moves are played,
each move's index among the legal moves, and five digits of a CRC-32 of everything before.
"""

from __future__ import annotations

import re
import zlib
from collections import deque
from typing import Literal, NamedTuple

from .._engine._packing import PACKED_DECK, TURN_UP, count_face_down
from .._engine._position import Position, lay_out
from .._engine._validation import position_from_cards
from .._values._cards import DECK
from .._values._checks import check_text
from .._values._deal import Deal
from .._values._errors import InvalidValueError, NotationError
from .._values._language import tr
from .._values._rules import Rules

_FORMAT = 1
_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_DIGITS = _LETTERS.upper() + _LETTERS + "0123456789-_"
_MAX_CODE_LENGTH = 100_000
_MAX_VARINT_DIGITS = 14
_CHECKSUM_DIGITS = 5
_CONTINUATION_BIT = 32
_RULES_LETTERS = _LETTERS + " -=_,0123456789"
# The ways to give the start position: a deal number, an ms deal number, or every card.
_NUMBERED, _MICROSOFT, _WRITTEN_OUT = range(3)
_NO_CARD = 63
_LINK = r"(?i)(?:#|%23)(?:deal|replay)="
_START_OF_CODE = r"B[\w-]{1,2}[A-Z]{3}[\w%\\-]{6}"  # The format, a length, and a preset's name.
_SURROUNDING_PUNCTUATION = "()[]<>\"'`*.,;:!?“”„‘’«»"  # noqa: RUF001


class CodedGame(NamedTuple):
    """The contents of a share code."""

    start: Position
    number: int | str | None
    #: For each move, played or to be redone, its index among the legal moves.
    choices: list[int]
    played: int


def write_code(game: CodedGame) -> str:
    rules, number = str(game.start.engine.rules), game.number
    digits = _varint(_FORMAT) + _varint(len(rules))
    digits += [_RULES_LETTERS.index(letter) for letter in rules]
    if number is None:
        digits.append(_WRITTEN_OUT)
        for pile in (*game.start.columns, game.start.spare):
            digits += _varint(len(pile)) + _varint(count_face_down(pile))
            digits += [
                PACKED_DECK.index(card) if card else _NO_CARD for card in pile.translate(TURN_UP)
            ]
    else:
        digits += [
            _MICROSOFT if isinstance(number, str) else _NUMBERED,
            *_varint(int(str(number).removeprefix("ms"))),
        ]
    for value in (game.played, *game.choices):
        digits += _varint(value)
    body = "".join(_DIGITS[digit] for digit in digits)
    if len(body) + _CHECKSUM_DIGITS > _MAX_CODE_LENGTH:
        raise InvalidValueError(
            f"the game is too long for a code of {_MAX_CODE_LENGTH:,} characters"
        )
    return body + _checksum(body)


def link_fragment(kind: Literal["deal", "replay"], code: str) -> str:
    """Return a code's URL fragment, escaped so that Markdown does not drop underscores."""
    return f"#{kind}={code.replace('_', '%5F').replace('-', '%2D')}"


def looks_like_code(text: str) -> bool:
    """Return whether the text is a share code or a link, damaged or not."""
    return bool(re.search(_LINK, text) or re.match(_START_OF_CODE, _extract_code(text)))


def _extract_code(text: str) -> str:
    """Remove the link, punctuation and escapes that a pasted code may come with."""
    code = re.split(_LINK, "".join(text.split()))[-1].strip(_SURROUNDING_PUNCTUATION)
    return re.sub("(?i)%2D", "-", re.sub(r"(?i)%5F|\\_", "_", code))


def _is_intact(code: str) -> bool:
    body = code[:-_CHECKSUM_DIGITS]
    return bool(body) and set(code) <= set(_DIGITS) and code.endswith(_checksum(body))


def read_code(code: str) -> CodedGame:
    check_text(code, _MAX_CODE_LENGTH, "a share code")
    code = _extract_code(code)
    # Chat programs cut these characters off the end of a link.
    candidates = (code + lost for lost in ("", "_", "__", "-"))
    intact = next(filter(_is_intact, candidates), None)
    if intact is None:
        raise NotationError(tr("the share code is damaged or incomplete"), text=code[:100])
    digits = deque(map(_DIGITS.index, intact[:-_CHECKSUM_DIGITS]))
    try:
        if (version := _read_varint(digits)) != _FORMAT:
            raise InvalidValueError(f"format {version} needs a newer version of scorpion")
        length = _read_varint(digits)
        rules = Rules.parse("".join([_RULES_LETTERS[digits.popleft()] for _ in range(length)]))
        start, number = _read_start(digits, rules)
        played, choices = _read_varint(digits), []
        while digits:
            choices.append(_read_varint(digits))
    except (InvalidValueError, IndexError) as error:
        cause = "it ends too soon" if isinstance(error, IndexError) else error
        raise NotationError(f"cannot read the share code: {cause}", text=code[:100]) from None
    return CodedGame(start, number, choices, played)


def _read_start(digits: deque[int], rules: Rules) -> tuple[Position, int | str | None]:
    kind = digits.popleft()
    if kind != _WRITTEN_OUT:
        prefix = ("", "ms")[kind]
        deal = Deal.numbered(f"{prefix}{_read_varint(digits)}", rules)
        return lay_out(deal), deal.number
    piles, face_down = [], []
    for _ in range(len(rules.sizes) + 1):
        size = _read_varint(digits)
        face_down.append(_read_varint(digits))
        indexes = [digits.popleft() for _ in range(size)]
        piles.append([None if index == _NO_CARD else DECK[index] for index in indexes])
    *columns, spare = piles
    tail, cells = ([], spare) if rules.cells else (spare, [])
    setup = position_from_cards(
        rules, columns, face_down[:-1], tail, cells, None, unknown_cards=False
    )
    return setup.position, None


def _varint(value: int) -> list[int]:
    higher, lowest = divmod(value, _CONTINUATION_BIT)
    return [lowest | _CONTINUATION_BIT, *_varint(higher)] if higher else [lowest]


def _read_varint(digits: deque[int]) -> int:
    value = 0
    for place in range(_MAX_VARINT_DIGITS):
        digit = digits.popleft()
        value += digit % _CONTINUATION_BIT << 5 * place
        if digit < _CONTINUATION_BIT:
            return value
    raise InvalidValueError("a number in it is too long")


def _checksum(body: str) -> str:
    crc = zlib.crc32(body.encode())
    return "".join(_DIGITS[crc >> 6 * place & 63] for place in range(_CHECKSUM_DIGITS))
