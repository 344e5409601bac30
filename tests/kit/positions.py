"""Positions for tests: written by hand, or made late in a game by cutting up finished runs."""

import random
from pathlib import Path

from hypothesis import strategies as st

from scorpion import (
    SCORPION,
    Card,
    Cell,
    Column,
    Deal,
    Game,
    GameState,
    Move,
    Rank,
    Rules,
    Suit,
    Tail,
    strategies,
)

FIXTURES = Path(__file__).parents[1] / "fixtures"
CASES = FIXTURES / "cases"
DECK = [Card(rank, suit) for suit in Suit for rank in Rank]


def case(name):
    """A file as somebody brought it."""
    return (CASES / f"{name}.txt").read_text(encoding="utf-8")


def deal(number, rules=SCORPION):
    return GameState.from_deal(Deal.numbered(number, rules))


def run(suit, high=13, low=1):
    return " ".join(str(Card(rank, suit)) for rank in range(high, low - 1, -1))


def table(*columns, rules=SCORPION, tail="", cells=""):
    """A position from its first columns. The others are empty, and absent runs have left."""
    rules = Rules.parse(str(rules))
    columns += ("",) * (len(rules.sizes) - len(columns))
    lines = [f"Tail: {tail}", f"Cells: {cells}", *(f": {column}" for column in columns)]
    return GameState.parse("\n".join(lines), rules)


def play(state, *moves):
    for move in moves:
        state = state.apply(state.parse_move(str(move)))
    return state


def in_suits(cards, rules):
    becomes = {4: {}, 2: {"C": "S", "D": "H"}, 1: dict.fromkeys("CDH", "S")}[rules.suits]
    return [Card(card.rank, becomes.get(card.suit, card.suit)) for card in cards]


def whole_runs(rules, rng):
    if rules.build == "suit":
        return [[Card(rank, suit) for rank in reversed(Rank)] for suit in list(Suit) * rules.decks]
    runs = [[] for _ in range(rules.total_runs)]
    for rank in reversed(Rank):
        reds, blacks = (rng.sample(suits * rules.decks, 2 * rules.decks) for suits in ("DH", "CS"))
        for cards, suit in zip(runs, reds + blacks if rank % 2 else blacks + reds, strict=True):
            cards.append(Card(rank, suit))
    return runs


def late_position(rules, rng, cuts=6):
    """Whole runs, cut in a few places and scattered, so that runs really finish."""
    runs = [in_suits(cards, rules) for cards in whole_runs(rules, rng)]
    rng.shuffle(runs)
    if rules.runs == "clear":
        runs = runs[: rng.randint(1 + rules.tail_size // 13, min(len(runs), 4))]
    pieces = list(runs)
    wanted = rules.tail_size * (rng.random() < 0.6) or rng.randint(0, rules.cells)
    spare = []
    while len(spare) < wanted:
        piece = rng.choice([piece for piece in pieces if piece])
        spare.append(piece.pop(rng.choice([-1, -1, 0, rng.randrange(len(piece))])))
    for _ in range(rng.randint(0, cuts)):
        piece = rng.choice(pieces)
        at = rng.randint(0, len(piece))
        pieces.append(piece[at:])
        del piece[at:]
    rng.shuffle(pieces)
    columns = [[] for _ in rules.sizes]
    face_down = [0] * len(columns)
    spread = rng.random() < 0.6
    for count, piece in enumerate(pieces):
        index = count if spread and count < len(columns) else rng.randrange(len(columns))
        if len(columns[index]) == face_down[index] and len(piece) < 3 and rng.random() < 0.5:
            face_down[index] += len(piece)
        columns[index] += piece
    cells = [*spare, *[None] * (rules.cells - len(spare))] if rules.cells else []
    tail = [] if rules.cells else spare
    return GameState(rules, columns, face_down=face_down, tail=tail, cells=cells)


def tangled_position(rules, rng):
    """A late position with its lowest ranks shuffled, some face down, so that cards compete."""
    state = late_position(rules, rng, cuts=rng.choice([2, 6, 12]))
    highest = rng.randint(3, 7)
    low = [card for column in state.columns for card in column if card.rank <= highest]
    rng.shuffle(low)
    columns = [[card for card in column if card.rank > highest] for column in state.columns]
    face_down = [0] * len(columns)
    for card in low:
        index = rng.randrange(len(columns))
        if face_down[index] < 3 and rng.random() < 0.25 and columns[index]:
            columns[index].insert(0, card)
            face_down[index] += 1
        else:
            columns[index].append(card)
    try:
        return GameState(rules, columns, face_down=face_down, tail=state.tail, cells=state.cells)
    except ValueError:  # A run lies finished on top.
        return state


def small_rules(rng, **options):
    """Rules with few columns, so that a search without pruning can finish."""
    options = {
        "runs": rng.choice(["clear", "clear", "stay"]),
        "tail_timing": rng.choice(["any-time", "any-time", "when-stuck"]),
        "empty_column": rng.choice(["king", "king", "any"]),
        "build": rng.choice(["suit", "suit", "alternate-color"]),
        "decks": rng.choice([1, 1, 1, 2]),
        "cells": rng.choice([0, 0, 0, 1, 2]),
        "refill_cells": rng.random() < 0.4,
        **options,
    }
    if "suits" not in options:
        options["suits"] = rng.choice([4, 4, 4, 4, 2, 1 if options["build"] == "suit" else 2])
    if options["decks"] > 1:
        options["runs"] = "clear"
    columns = rng.randint(4, 6) if options["runs"] == "stay" else rng.randint(2, 5)
    spare = rng.randint(0, options["cells"] or min(columns, 3))
    sizes = [52 * options["decks"] - spare] + [0] * (columns - 1)
    return Rules(sizes=sizes, face_down=[0] * columns, **options)


def random_game(start, rng, most=40):
    game = Game(start)
    while game.ply < most and (moves := game.state.legal_moves()):
        game.play(rng.choice(moves))
    return game


def reshuffled(state, rng):
    """The state with its hidden cards in another order."""
    pairs = list(zip(state.columns, state.face_down, strict=True))
    hidden = [card for column, count in pairs for card in column[:count]] + list(state.tail)
    rng.shuffle(hidden)
    columns = [[hidden.pop() for _ in range(count)] + list(c[count:]) for c, count in pairs]
    return GameState(
        state.rules, columns, face_down=state.face_down, tail=hidden, cells=state.cells
    )


rngs = st.integers(0, 2**32).map(random.Random)
late_states = st.builds(late_position, strategies.rules(), rngs)
any_states = strategies.states() | late_states


def every_move(state):
    columns = [Column(index) for index in range(len(state.columns) + 1)]
    cells = [Cell(index) for index in range(len(state.cells) + 1)]
    yield Move(Tail())
    for source, cards in zip(columns, [*state.columns, ()], strict=True):
        yield from (Move(source, row, to) for row in range(len(cards) + 1) for to in columns)
        yield from (Move(source, None, to) for to in cells)
    yield from (Move(source, None, to) for source in cells for to in columns + cells)


AWKWARD_RULES = [
    "scorpion decks=4 sizes=1,1,1,1,1,1,195 face_down=0,0,0,0,0,0,150 tail_timing=when-stuck",
    "scorpion decks=4 sizes=120,14,14,14,14,14,14 face_down=110,10,10,10,10,10,10",
    "scorpion-head cells=8 build=alternate-color empty_column=any",
]
