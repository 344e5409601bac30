"""The rules, slow and obvious, sharing no code with the engine. Moves are their text."""

import copy


class Reference:
    def __init__(self, state):
        self.rules = state.rules
        self.columns = [list(column) for column in state.columns]
        self.face_down = list(state.face_down)
        self.tail = list(state.tail)
        self.cells = list(state.cells)
        self.cleared = list(state.cleared)

    def snapshot(self):
        return self.columns, self.face_down, self.tail, self.cells, sorted(self.cleared)

    def builds(self, card, parent):
        if card.rank + 1 != parent.rank:
            return False
        if self.rules.build == "suit":
            return card.suit == parent.suit
        return (card.suit in "DH") != (parent.suit in "DH")

    def fits(self, card, target):
        if self.columns[target]:
            return self.builds(card, self.columns[target][-1])
        return card.rank == 13 or self.rules.empty_column == "any"

    def ends_in_run(self, index):
        cards = self.columns[index][self.face_down[index] :][-13:]
        return len(cards) == 13 and all(map(self.builds, cards[1:], cards))

    def is_on_parent(self, index, row):
        column = self.columns[index]
        return row > self.face_down[index] and self.builds(column[row], column[row - 1])

    def finished_runs(self):
        if self.rules.runs == "clear":
            return len(self.cleared) // 13
        return sum(len(c) == 13 and self.ends_in_run(i) for i, c in enumerate(self.columns))

    def is_won(self):
        return self.finished_runs() == 4 * self.rules.decks

    def legal_moves(self):
        if self.is_won():
            return []
        builds, to_empty, to_cell, idle, lifts = [], [], [], [], []
        for target, landing in enumerate(self.columns):
            for source, column in enumerate(self.columns):
                for row in range(self.face_down[source], len(column)):
                    if source != target and self.fits(column[row], target):
                        move = f"{source + 1}.{row + 1}>{target + 1}"
                        (builds if landing else to_empty if row else idle).append(move)
                        if self.is_on_parent(source, row):
                            lifts.append(move)
            for cell, card in enumerate(self.cells):
                if card and self.fits(card, target):
                    (builds if landing else to_empty).append(f"c{cell + 1}>{target + 1}")
        for cell, card in enumerate(self.cells):
            if card is None and self.rules.refill_cells:
                to_cell += [f"{i + 1}>c{cell + 1}" for i, c in enumerate(self.columns) if c]
                idle += [f"c{i + 1}>c{cell + 1}" for i, c in enumerate(self.cells) if c]
        moves = builds + to_empty + to_cell
        if self.tail and (self.rules.tail_timing == "any-time" or set(moves) == set(lifts)):
            moves.append("tail")
        return moves + idle if moves else []

    def after(self, move):
        new = copy.copy(self)
        new.columns = [column[:] for column in self.columns]
        new.face_down, new.cells, new.cleared = self.face_down[:], self.cells[:], self.cleared[:]
        if move == "tail":
            for column, card in zip(new.columns, new.tail, strict=False):
                column.append(card)
            new.tail = []
        else:
            source, target = move.split(">")
            cards = new.take(source)
            if target.startswith("c"):
                new.cells[int(target[1:]) - 1] = cards[0]
            else:
                new.columns[int(target) - 1] += cards
        while new.settle_something():
            pass
        return new

    def take(self, source):
        if source.startswith("c"):
            index = int(source[1:]) - 1
            card, self.cells[index] = self.cells[index], None
            return [card]
        number, _, row = source.partition(".")
        column = self.columns[int(number) - 1]
        start = int(row) - 1 if row else len(column) - 1
        cards = column[start:]
        del column[start:]
        return cards

    def settle_something(self):
        for index, column in enumerate(self.columns):
            if column and self.face_down[index] == len(column):
                self.face_down[index] -= 1
                return True
            if self.rules.runs == "clear" and self.ends_in_run(index):
                self.cleared += column[-13:]
                del column[-13:]
                return True
        return False


def assert_matches(state, reference):
    columns = [list(column) for column in state.columns]
    rest = map(list, (state.face_down, state.tail, state.cells, state.cleared))
    assert (columns, *rest) == reference.snapshot()
    assert [str(move) for move in state.legal_moves()] == reference.legal_moves()
    assert state.finished_runs == reference.finished_runs()
    assert state.score == 100 * reference.finished_runs()
    assert (state.status == "won") == reference.is_won()
    assert (state.status == "playing") == bool(reference.legal_moves())
