"""The help and the rules of ``scorpion play``, as wide as the terminal allows."""

from __future__ import annotations

from .._values._rules import Rules
from ._terminal import terminal_width, wrapped

_WIDEST_PROSE = 88
_LEAST_WIDTH_FOR_TWO_COLUMNS = 60

_INTRODUCTION = (
    "Move a face-up card, with everything on it, onto the card one rank higher that it builds on. "
    "Build every run from king down to ace."
)
_COMMANDS = {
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
    "back": "take me back to where I could (it peeks)",
    "finish": "play out a win, once it needs no luck",
    "solution": "I give up: how could it be won? (it peeks)",
    "games, resume N": "list my games, and go on with one",
    "save [FILE]": "keep this game in a file",
    "load FILE|LINK": "open a saved or shared game",
    "new [NUMBER|KIND]": "KIND is winnable, easy, medium, hard or daily",
    "rules, help, quit": "read the rules, see this list, leave",
}


def help_text() -> str:
    width = _prose_width()
    lines = [wrapped(_INTRODUCTION, width), ""]
    longest = max(map(len, _COMMANDS))
    for typed, meaning in _COMMANDS.items():
        if width >= _LEAST_WIDTH_FOR_TWO_COLUMNS:
            start = f"  {typed:{longest}}   "
            lines.append(wrapped(start + meaning, width, indent=len(start)))
        else:
            lines.append(wrapped(f"{typed}: {meaning}", width, indent=2))
    return "\n".join(lines)


def rules_text(rules: Rules) -> str:
    return wrapped(rules.describe(), _prose_width())


def _prose_width() -> int:
    return min(terminal_width() or _WIDEST_PROSE, _WIDEST_PROSE)
