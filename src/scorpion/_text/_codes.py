"""Share codes: a game in characters that are safe in a URL.

A code is base 64 digits. A *number* among them is five bits to a digit, lowest first, with the
sixth bit set if more follow. In order: the format, the rules' text, the start, how many moves are
played, each move's index among the legal moves, and five digits of a CRC-32 of all that.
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
_LONGEST_CODE, _LONGEST_NUMBER, _CHECK_DIGITS = 100_000, 14, 5
_MORE = 32
_RULES_LETTERS = _LETTERS + " -=_,0123456789"
_NUMBERED, _MICROSOFT, _WRITTEN_OUT = range(3)
_NO_CARD = 63
_LINK = r"(?i)(?:#|%23)(?:deal|replay)="
_START_OF_CODE = r"B[\w-]{1,2}[A-Z]{3}[\w%\\-]{6}"  # The format, a length, and a preset's name.
_AROUND_A_CODE = "()[]<>\"'`*.,;:!?“”„‘’«»"  # noqa: RUF001


class CodedGame(NamedTuple):
    start: Position
    number: int | str | None
    #: For each move, played or to be redone, its index among the legal moves.
    choices: list[int]
    played: int


def write_code(game: CodedGame) -> str:
    rules, number = str(game.start.engine.rules), game.number
    digits = (
        _number(_FORMAT) + _number(len(rules)) + [_RULES_LETTERS.index(letter) for letter in rules]
    )
    if number is None:
        digits.append(_WRITTEN_OUT)
        for pile in (*game.start.columns, game.start.spare):
            digits += _number(len(pile)) + _number(count_face_down(pile))
            digits += [
                PACKED_DECK.index(card) if card else _NO_CARD for card in pile.translate(TURN_UP)
            ]
    else:
        digits += [
            _MICROSOFT if isinstance(number, str) else _NUMBERED,
            *_number(int(str(number).removeprefix("ms"))),
        ]
    for value in (game.played, *game.choices):
        digits += _number(value)
    body = "".join(_DIGITS[digit] for digit in digits)
    if len(body) + _CHECK_DIGITS > _LONGEST_CODE:
        raise InvalidValueError(f"the game is too long for a code of {_LONGEST_CODE:,} characters")
    return body + _check(body)


def link_fragment(kind: Literal["deal", "replay"], code: str) -> str:
    """The end of a link. Markdown would take an underscore for emphasis, and drop it."""
    return f"#{kind}={code.replace('_', '%5F').replace('-', '%2D')}"


def is_meant_as_code(text: str) -> bool:
    """Whether the text is a share code or a link, damaged or not."""
    return bool(re.search(_LINK, text) or re.match(_START_OF_CODE, _bare(text)))


def _bare(text: str) -> str:
    code = re.split(_LINK, "".join(text.split()))[-1].strip(_AROUND_A_CODE)
    return re.sub("(?i)%2D", "-", re.sub(r"(?i)%5F|\\_", "_", code))


def _is_whole(code: str) -> bool:
    body = code[:-_CHECK_DIGITS]
    return bool(body) and set(code) <= set(_DIGITS) and code.endswith(_check(body))


def read_code(code: str) -> CodedGame:
    check_text(code, _LONGEST_CODE, "a share code")
    code = _bare(code)
    # Chat programs cut these off the end of a link.
    whole = next(filter(_is_whole, (code + lost for lost in ("", "_", "__", "-"))), None)
    if whole is None:
        raise NotationError(tr("the share code is damaged or incomplete"), text=code[:100])
    digits = deque(map(_DIGITS.index, whole[:-_CHECK_DIGITS]))
    try:
        if (version := _read_number(digits)) != _FORMAT:
            raise InvalidValueError(f"format {version} needs a newer version of scorpion")
        rules = Rules.parse(
            "".join([_RULES_LETTERS[digits.popleft()] for _ in range(_read_number(digits))])
        )
        start, number = _read_start(digits, rules)
        played, choices = _read_number(digits), []
        while digits:
            choices.append(_read_number(digits))
    except (InvalidValueError, IndexError) as error:
        cause = "it ends too soon" if isinstance(error, IndexError) else error
        raise NotationError(f"cannot read the share code: {cause}", text=code[:100]) from None
    return CodedGame(start, number, choices, played)


def _read_start(digits: deque[int], rules: Rules) -> tuple[Position, int | str | None]:
    kind = digits.popleft()
    if kind != _WRITTEN_OUT:
        deal = Deal.numbered(("", "ms")[kind] + str(_read_number(digits)), rules)
        return lay_out(deal), deal.number
    piles, face_down = [], []
    for _ in range(len(rules.sizes) + 1):
        size = _read_number(digits)
        face_down.append(_read_number(digits))
        indexes = [digits.popleft() for _ in range(size)]
        piles.append([None if index == _NO_CARD else DECK[index] for index in indexes])
    *columns, spare = piles
    tail, cells = ([], spare) if rules.cells else (spare, [])
    setup = position_from_cards(
        rules, columns, face_down[:-1], tail, cells, None, unknown_cards=False
    )
    return setup.position, None


def _number(value: int) -> list[int]:
    higher, lowest = divmod(value, _MORE)
    return [lowest | _MORE, *_number(higher)] if higher else [lowest]


def _read_number(digits: deque[int]) -> int:
    value = 0
    for place in range(_LONGEST_NUMBER):
        digit = digits.popleft()
        value += digit % _MORE << 5 * place
        if digit < _MORE:
            return value
    raise InvalidValueError("a number in it is too long")


def _check(body: str) -> str:
    crc = zlib.crc32(body.encode())
    return "".join(_DIGITS[crc >> 6 * place & 63] for place in range(_CHECK_DIGITS))
