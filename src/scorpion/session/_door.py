"""The sentences that the terminal shares with the session's replies."""

from ._notices import VERDICT_WORDS, taken_back_words

__all__ = ["VERDICT_WORDS", "taken_back_words"]
