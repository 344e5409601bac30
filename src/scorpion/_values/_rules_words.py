"""Any rules in plain English."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ._cards import DECK_SIZE
from ._checks import counted

_SPELLINGS = {"ii": "II", "farmers": "Farmer's"}
_SUITS = {4: "", 2: " of spades and hearts only", 1: " of spades only"}


def title_of(text: str) -> str:
    """From rules text: the nearest preset's name as a heading, with what differs from it."""
    name, *changes = text.split()
    title = " ".join(_SPELLINGS.get(word, word.capitalize()) for word in name.split("-"))
    return f"{title} ({', '.join(changes)})" if changes else title


def how_to_play(options: Mapping[str, Any], tail_size: int, runs: int) -> str:
    paragraphs = [
        _the_deal(options),
        _the_aim(options, runs),
        _the_moves(options),
        _the_spare(options, tail_size),
    ]
    return "\n\n".join(filter(None, paragraphs))


def _the_deal(options: Mapping[str, Any]) -> str:
    decks, hidden = options["decks"], sum(options["face_down"])
    cards = f"{counted(decks, 'deck')} ({decks * DECK_SIZE} cards){_SUITS[options['suits']]}"
    deal = (
        f"The game is played with {cards}, dealt into {counted(len(options['sizes']), 'column')}."
    )
    if not hidden:
        return f"{deal} Every card in the columns is face up."
    start = f"It starts with {counted(hidden, 'card')} face down"
    return f"{deal} {start}, and each turns up when it is uncovered."


def _the_aim(options: Mapping[str, Any], runs: int) -> str:
    kind = "in one suit" if options["build"] == "suit" else "in alternating colours"
    aim = f"To win, build {runs} runs, each from king down to ace {kind}."
    if options["runs"] == "stay":
        return (
            f"{aim} A finished run stays on the table, and counts while it has a column to itself."
        )
    return f"{aim} A finished run leaves the table as soon as nothing lies on its ace."


def _the_moves(options: Mapping[str, Any]) -> str:
    parent = "of the same suit" if options["build"] == "suit" else "of the other colour"
    filler = "only a king" if options["empty_column"] == "king" else "any card"
    return (
        "Move any face-up card, together with all the cards on it, onto the top card of another "
        f"column that is one rank higher and {parent}. Nothing goes on an ace. An empty column "
        f"takes {filler}, with the cards on it."
    )


def _the_spare(options: Mapping[str, Any], tail_size: int) -> str:
    if cells := options["cells"]:
        play = "A card in a cell can move to a column like any other."
        if options["refill_cells"]:
            refill = "An empty cell takes the top card of any column."
            return f"The table has {counted(cells, 'free cell')}. {play} {refill}"
        return f"The table has {counted(cells, 'reserve cell')}. {play} An empty cell stays empty."
    if not tail_size:
        return ""
    tail = f"The tail holds {counted(tail_size, 'more card')}."
    tail += " It is dealt once, face up, a card to each column from the left."
    if options["tail_timing"] == "any-time":
        return f"{tail} You may deal it at any time."
    return (
        f"{tail} It must wait until you have no other move, not counting moves that shift a whole "
        "column or take a card off one that it already builds on."
    )
