"""What a store builds on, and the sentences that the terminal shares with the replies."""

from ._commands import (
    COMMANDS,
    FIELDS,
    REFUSALS,
    Answer,
    Command,
    Refused,
    answer,
    language_asked,
    refusal,
    stale,
)
from ._endings import plain_ending
from ._fields import Data, Fields
from ._house import House, Options, plain_date
from ._notices import taken_back_words, verdict_words
from ._replies import rules_data
from ._session import session_at
from ._sitting import Sitting
from ._solution import solution_words, steps_to_redo

__all__ = [
    "COMMANDS",
    "FIELDS",
    "REFUSALS",
    "Answer",
    "Command",
    "Data",
    "Fields",
    "House",
    "Options",
    "Refused",
    "Sitting",
    "answer",
    "language_asked",
    "plain_date",
    "plain_ending",
    "refusal",
    "rules_data",
    "session_at",
    "solution_words",
    "stale",
    "steps_to_redo",
    "taken_back_words",
    "verdict_words",
]
