"""The title of a variant, and the instructions that tell a player how to play it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ._cards import DECK_SIZE
from ._language import tr, tr_count, translatable

_Options = Mapping[str, Any]

_TITLES = {
    "scorpion": translatable("Scorpion"),
    "traditional": translatable("Traditional"),
    "wasp": translatable("Wasp"),
    "double-scorpion": translatable("Double Scorpion"),
    "three-blind-mice": translatable("Three Blind Mice"),
    "scorpion-ii": translatable("Scorpion II"),
    "wasp-face-down": translatable("Wasp Face Down"),
    "wasp-ii": translatable("Wasp II"),
    "scorpion-tail": translatable("Scorpion Tail"),
    "triple-scorpion": translatable("Triple Scorpion"),
    "farmers-wife": translatable("Farmer's Wife"),
    "how-they-run": translatable("How They Run"),
    "scorpion-head": translatable("Scorpion Head"),
    "one-suit": translatable("One Suit"),
    "two-suits": translatable("Two Suits"),
}


def title_of(text: str) -> str:
    """Return a heading for rules text: the preset's title, and the options that differ."""
    name, *changes = text.split()
    title = tr(_TITLES[name])
    return f"{title} ({', '.join(changes)})" if changes else title


def how_to_play(options: _Options, tail_size: int, runs: int) -> str:
    paragraphs = [
        _describe_deal(options),
        _describe_goal(options, runs),
        _describe_moves(options),
        _describe_tail(options, tail_size) if tail_size else _describe_cells(options),
    ]
    texts = [" ".join(sentences) for sentences in paragraphs]
    return "\n\n".join(text for text in texts if text)


def _describe_deal(options: _Options) -> Iterator[str]:
    yield _describe_cards(options["decks"], options["suits"])
    yield tr_count(
        "They are dealt into {count} column.",
        "They are dealt into {count} columns.",
        len(options["sizes"]),
    )
    if hidden := sum(options["face_down"]):
        yield tr_count(
            "It starts with {count} card face down, which turns up when it is uncovered.",
            "It starts with {count} cards face down, and each turns up when it is uncovered.",
            hidden,
        )
    else:
        yield tr("Every card in the columns is face up.")


def _describe_cards(decks: int, suits: int) -> str:
    cards = decks * DECK_SIZE
    if suits == 1:
        return tr_count(
            "The game is played with {count} deck ({cards} cards) of spades only.",
            "The game is played with {count} decks ({cards} cards) of spades only.",
            decks,
            cards=cards,
        )
    if suits == 2:
        return tr_count(
            "The game is played with {count} deck ({cards} cards) of spades and hearts only.",
            "The game is played with {count} decks ({cards} cards) of spades and hearts only.",
            decks,
            cards=cards,
        )
    return tr_count(
        "The game is played with {count} deck ({cards} cards).",
        "The game is played with {count} decks ({cards} cards).",
        decks,
        cards=cards,
    )


def _describe_goal(options: _Options, runs: int) -> Iterator[str]:
    if options["build"] == "suit":
        yield tr_count(
            "To win, build {count} run from king down to ace in one suit.",
            "To win, build {count} runs, each from king down to ace in one suit.",
            runs,
        )
    else:
        yield tr_count(
            "To win, build {count} run from king down to ace in alternating colours.",
            "To win, build {count} runs, each from king down to ace in alternating colours.",
            runs,
        )
    if options["runs"] == "stay":
        yield tr("A finished run stays on the table, and counts while it has a column to itself.")
    else:
        yield tr("A finished run leaves the table as soon as nothing lies on its ace.")


def _describe_moves(options: _Options) -> Iterator[str]:
    if options["build"] == "suit":
        yield tr(
            "Move any face-up card, together with all the cards on it, onto the top card of "
            "another column that is one rank higher and of the same suit."
        )
    else:
        yield tr(
            "Move any face-up card, together with all the cards on it, onto the top card of "
            "another column that is one rank higher and of the other colour."
        )
    yield tr("Nothing goes on an ace.")
    if options["empty_column"] == "king":
        yield tr("An empty column takes only a king, with the cards on it.")
    else:
        yield tr("An empty column takes any card, with the cards on it.")


def _describe_cells(options: _Options) -> Iterator[str]:
    cells = options["cells"]
    if not cells:
        return
    if options["refill_cells"]:
        yield tr_count(
            "The table has {count} free cell.", "The table has {count} free cells.", cells
        )
        yield tr("An empty cell takes the top card of any column.")
    else:
        yield tr_count(
            "The table has {count} reserve cell.", "The table has {count} reserve cells.", cells
        )
        yield tr("An empty cell stays empty.")
    yield tr("A card in a cell can move to a column like any other.")


def _describe_tail(options: _Options, size: int) -> Iterator[str]:
    yield tr_count("The tail holds {count} more card.", "The tail holds {count} more cards.", size)
    yield tr("It is dealt once, face up, a card to each column from the left.")
    if options["tail_timing"] == "any-time":
        yield tr("You may deal it at any time.")
    else:
        yield tr(
            "It must wait until you have no other move, not counting moves that shift a whole "
            "column or take a card off one that it already builds on."
        )
