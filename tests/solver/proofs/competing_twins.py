"""Positions in which twins compete for their parents."""

from scorpion import GameState

from ...kit.positions import in_suits, small_rules, whole_runs


def rules_with_twins(rng, **options):
    twins = rng.choice([{"decks": 2}, {"suits": 2}, {"build": "alternate-color"}])
    return small_rules(rng, empty_column="king", refill_cells=False, **twins, **options)


def competing_twins_position(rng):
    """Two like runs, with a few ranks cut out of both and scattered.

    The first column buries a parent beneath two twins, which leaves them one parent to share.
    Then a few of the scattered cards change places, which may or may not undo that.
    """
    rules = rules_with_twins(rng, runs="clear")
    runs = _twin_runs(rules, rng)
    start = rng.randint(1, 9)
    end = start + rng.randint(2, 3)
    loose = [cards[index] for index in range(start, end) for cards in runs]
    parent, other_parent, twin, other_twin, *others = loose
    columns = [[parent, twin, other_twin], *([] for _ in rules.sizes[1:])]
    face_down = [2] + [0] * (len(columns) - 1)
    for cards in runs:
        rng.choice(columns[1:]).extend(cards[:start])
    pieces = [[other_parent], *([card] for card in others), *(cards[end:] for cards in runs)]
    for piece in rng.sample(pieces, len(pieces)):
        rng.choice(columns).extend(piece)
    spots = [(pile, row) for pile in columns for row, card in enumerate(pile) if card in loose]
    for _ in range(rng.randint(0, 2)):
        (pile, row), (other_pile, other_row) = rng.sample(spots, 2)
        pile[row], other_pile[other_row] = other_pile[other_row], pile[row]
    try:
        return GameState(rules, columns, face_down=face_down, cells=[None] * rules.cells)
    except ValueError:  # A run lies finished on top.
        return competing_twins_position(rng)


def _twin_runs(rules, rng):
    def lane(cards):
        return cards[0].suit if rules.build == "suit" else cards[0].suit in "DH"

    runs = [in_suits(cards, rules) for cards in whole_runs(rules, rng)]
    wanted = lane(rng.choice(runs))
    return [cards for cards in runs if lane(cards) == wanted][:2]
