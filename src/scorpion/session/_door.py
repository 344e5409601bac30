"""What a store builds on, and the sentences that the terminal shares with the replies."""

from ._commands import COMMANDS, FIELDS, REFUSALS, Answer, Command, Refused, answer, refusal, stale
from ._endings import plain_ending
from ._fields import Data, Fields
from ._house import House, Options, plain_date
from ._notices import VERDICT_WORDS, taken_back_words
from ._replies import rules_data
from ._session import session_at
from ._sitting import Kind, Sitting
from ._solution import solution_words, steps_to_redo

__all__ = [
    "COMMANDS",
    "FIELDS",
    "REFUSALS",
    "VERDICT_WORDS",
    "Answer",
    "Command",
    "Data",
    "Fields",
    "House",
    "Kind",
    "Options",
    "Refused",
    "Sitting",
    "answer",
    "plain_date",
    "plain_ending",
    "refusal",
    "rules_data",
    "session_at",
    "solution_words",
    "stale",
    "steps_to_redo",
    "taken_back_words",
]
