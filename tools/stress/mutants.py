"""Break each condition of each proof of a loss, and check that a test then fails.

A *mutant* is a proof with one such change, made in memory. A *witness* is a winnable position that
a mutant calls lost. Only a failed assertion kills a mutant, because a crash shows nothing about
soundness. For a new mutant, find a witness and add its won game to
``tests/fixtures/witnesses.txt``.
"""

import contextlib
import inspect
import sys
from unittest import mock

from scorpion.solver._proofs import _parking, _reachability, _twins
from scorpion.solver._search import _exact
from tests.kit.witnesses import WITNESSES, assert_no_proof_calls_it_lost

# For each module, the mutants: what each one wrongly assumes, the old text and the new text.
# fmt: off
MUTANTS = {
    _reachability: [
        ("colours do not build",
         "self.cards.translate(engine.lanes) if engine.by_color else self.cards", "self.cards"),
        ("an empty column is overlooked", 'self.has_space = b"" in columns', "self.has_space = 0"),
        ("an empty cell is overlooked", "engine.has_free_cells and EMPTY in spare", "False"),
        ("the tail is never dealt", "if self.tail_size:", "if False:"),
        ("a column takes only kings", "(self.has_space and self.engine.takes_any_card)", "False"),
        ("no king goes to a column", "self._kings_to_space() or ", ""),
        ("a card that waits never moves", " or self._unblocked_moves()", ""),
        ("a face-up child must be uncovered", "codes[child] < DOWN or uncovered", "uncovered"),
        ("a child that has turned up stays", " < DOWN or uncovered[child]", " < DOWN"),
        ("a parent serves one twin", "self._next_twin[child]", "0"),
        ("a card that turns up finds no parent",
         "self.first[face + 1] if codes[top] >= DOWN else 0", "0"),
        ("a card that turns up tries one parent",
         "self._next_twin[parent]", "0"),
        ("a parent in a later column lies above", " and 0 not in faces[card:parent]", ""),
        ("a parent in an earlier column lies above", "card < parent and 0 not in", "0 not in"),
        ("a card from a cell takes no child", "tops.append(card)", "pass"),
        ("a cell is not refilled", "self.all_free = self.engine.has_free_cells", "pass"),
        ("a build empties no column",
         "[card - 1]:\n            self.has_space = True", "[card - 1]:\n            pass"),
        ("a build uncovers nothing", "tops.append(card - 1)", "pass"),
        ("the parent's own move does not unblock",
         "self.moved[card + 1 : parent + 1]", "self.moved[card + 1 : parent]"),
        ("the next card's move does not unblock",
         "self.moved[card + 1 : parent + 1]", "self.moved[card + 2 : parent + 1]"),
        ("no run leaves", "if not self.engine.runs_stay:", "if False:"),
        ("a run leaves only from a card",
         "on_table = king <", "on_table = self.faces[king - 1] and king <"),
        ("a run that leaves uncovers nothing", "return [king - 1]", "return []"),
        ("a run that leaves empties no column",
         "self.has_space = True\n        return []", "return []"),
        ("a run needs every ace", "not any(self.uncovered[ace]", "not all(self.uncovered[ace]"),
        ("a run needs every twin", "not any(self.moved[card] or", "not all(self.moved[card] or"),
        ("a run has no use for a card that moves", "self.moved[card] or self.is_", "self.is_"),
        ("a run has no use for a card in place", " or self.is_placed(card) for", " for"),
        ("a run needs its king on a parent",
         "lane + ACE, lane + KING)", "lane + ACE, lane + KING + 1)"),
        ("a king never turns up", " or bool(self.uncovered[card])", ""),
        ("a face-up king must be uncovered", "self.codes[card] < DOWN or bool", "bool"),
        ("room frees nothing",
         "if self.all_free:\n            return", "if False:\n            return"),
        ("a peg must move", " and code != PEG", ""),
        ("a card on its parent must move", " and not self.is_placed(card):", ":"),
        ("a king at the bottom must move", "not in (0, PEG)", "!= PEG"),
    ],
    _twins: [
        ("no run leaves", "not engine.runs_stay, ", "False, "),
        ("an empty column is overlooked", "all_bits * twins.has_space", "0"),
        ("colours do not build", "(table + loose).translate(engine.lanes)", "table + loose"),
        ("the tail is a reserve", "len(table) if engine.has_cells else len(codes)", "len(table)"),
        ("the tail is never dealt", "card < self.reserve_start", "card < self.spare_start"),
        ("a card on its parent must move", "elif beneath != code + 1:", "else:"),
        ("a parent in a later column lies above", "(code + 1, card, end)", "(code + 1, card)"),
        ("the first twin is the last", "if len(possible) == 1:", "if possible:"),
        ("one failed assumption loses", "if not possible:", "if possible != cards:"),
        ("one assumption left loses", "if not possible:", "if len(possible) < 2:"),
        ("every twin is the last", "~is_last_in[card] | self._all", "self._all"),
        ("the last twin never moves", " | self._all_in_use(faces[card] + 1)", ""),
        ("assumptions share a bit", "2 << number for", "2 << number // 2 for"),
        ("a parent that has a child must be uncovered",
         "twins.codes[parent + 1] != twins.codes[parent] - 1 or twins.codes[parent] >= DOWN",
         "True"),
        ("kings and blocked cards get one try", "while self._move([", "if self._move(["),
        ("a blocked card is not tried again", ", *twins.blocked]", "]"),
        ("a king at the bottom must move", " or codes[card - 1] or ", " or True or "),
        ("a face-up card must be uncovered", "if codes[card] >= DOWN:", "if True:"),
        ("a card from a cell takes no child", "card if card >= twins.reserve_start else ", ""),
        ("a parent's twin is forgotten",
         "free[face] |= can_move", "free[face] = free[face] or can_move"),
        ("an uncovered card attracts no child", "ready += misplaced[face - 1]", "pass"),
        ("a card that turns up finds no parent", "ready.append(top)", "pass"),
        ("a build empties no column", "self._space |= can_move", "pass"),
        ("only the first column emptied counts",
         "self._space |= can_move", "self._space = self._space or can_move"),
        ("a twin never moves over", "if twins.is_placed(parent + 1):", "if False:"),
        ("a blocked card cannot use an earlier parent",
         "not card < parent <= highest", "parent > highest"),
        ("a blocked card cannot use a later parent",
         "not card < parent <= highest", "parent < card"),
        ("the parent's own move does not unblock", "card + 1, highest + 1)", "card + 1, highest)"),
        ("the next card's move does not unblock",
         "card + 1, highest + 1)", "card + 2, highest + 1)"),
        ("no card changes parents to unblock", "self._free[twins.faces[other] + 1] if", "0 if"),
        ("no build unblocks", "else self._moved[other]", "else 0"),
        ("a king goes only with its run", "can_leave = self._space", "can_leave = 0"),
        ("a column counts only if it is sure", "can_leave |= self._run", "can_leave = self._run"),
        ("a run has no use for a card in place",
         "len(cards := twins.misplaced[face]) == twins.faces.count(face)",
         "(cards := twins.misplaced[face])"),
        ("a run needs every twin",
         "reduce(or_, [self._moved[card] for card in cards], 0)",
         "reduce(int.__and__, [self._moved[card] for card in cards], mask)"),
    ],
    _parking: [
        ("no run leaves", "len(columns), not engine.runs_stay", "len(columns), False"),
        ("a column too few", "return self._columns - (", "return -1 + self._columns - ("),
        ("a cell too few for a pile", ".bit_count() > self._cells", ".bit_count() >= self._cells"),
        ("the last cell is not used",
         ".bit_count() < self._cells", ".bit_count() + 1 < self._cells"),
        ("a column takes only kings", "~0 if engine.takes_any_card else _ANY_KING", "_ANY_KING"),
        ("a card from a reserve takes no child",
         "{card: card for card in _each_card(loose)}", "{}"),
        ("the tail is a reserve", "tops | loose | ", "tops | in_cells | "),
        ("a card from a cell takes no child", "tops | loose | ", "tops | loose & ~in_cells | "),
        ("a card that has a child is covered", " | self._placed << 1", ""),
        ("a parent beneath a card blocks it",
         "column.find(code + 1, row)", "column.find(code + 1)"),
        ("the parent's own move does not unblock", "[row + 1 : parent + 1]", "[row + 1 : parent]"),
        ("the next card's move does not unblock",
         "[row + 1 : parent + 1]", "[row + 2 : parent + 1]"),
        ("a plan that overloads the cells loses", "self._watched |= overloaded", "return True"),
        ("a king must leave its column",
         "state.in_cells or state.in_columns & ~_ANY_KING", "state.in_cells or state.in_columns"),
        ("no column is emptied", "(self._bottoms & ~state.gone | state", "(self._bottoms | state"),
        ("no card turns up", "(~self._face_down | state.uncovered)", "~self._face_down"),
        ("a face-up card must be uncovered",
         "(~self._face_down | state.uncovered)", "state.uncovered"),
        ("a watched card's children never build", "in _each_card(can_build):", "in ():"),
        ("no card goes from a cell to a column",
         "self._fills_empty & (~state.gone | state.in_cells)", "self._fills_empty & ~state.gone"),
        ("no card goes from a column to a cell",
         "state.uncovered & (~state.gone | state.in_columns)", "state.uncovered & ~state.gone"),
        ("a card that can build is never parked",
         "self._face_up(state) & ~can_build\n", "self._face_up(state) & ~(state.uncovered >> 1)\n"),
        ("every child that has gone needs a cell",
         "state.gone & self._descendants(card & self._watched & ~state.gone)", "state.gone"),
        ("a child that has not gone needs a cell",
         "| state.gone & self._descendants(", "| self._descendants("),
        ("children of a king in a column need cells",
         "card & self._watched & ~state.gone", "card & self._watched"),
        ("a watched card's children build at once",
         "self._can_build(state) & ~held", "self._can_build(state)"),
        ("no build from a cell", "(~gone | in_cells | in_columns)", "(~gone | in_columns)"),
        ("no build from a column", "(~gone | in_cells | in_columns)", "(~gone | in_cells)"),
        ("no build on a card in a column",
         "(uncovered & ~in_cells)", "(uncovered & ~in_cells & ~in_columns)"),
        ("a build uncovers nothing", "uncovered |= self._beneath.get(card, 0)", "pass"),
        ("kings take columns that any card may need",
         "not self._takes_any_card and self._spaces", "self._spaces"),
        ("a run does not leave a column",
         "self._face_up(state) & (~state.gone | state.in_columns)",
         "self._face_up(state) & ~state.gone"),
        ("a run leaves only from a column",
         "self._face_up(state) & (~state.gone | state.in_columns)", "state.in_columns"),
    ],
    _exact: [
        ("sleep: no build wakes", "bytes(asleep), _can_wake)", "bytes(asleep))"),
        ("sleep: a blocked build sleeps on", " if card in options.builds}", "}"),
        ("sleep: a king's move sleeps",
         "            if card in options.builds:\n", "            if True:\n"),
        ("sleep: the tail on a card's column does not wake it",
         "card in aside and card + 1", "card + 1"),
        ("sleep: the tail on its parent does not wake it", " and card + 1 in aside", ""),
        ("sleep: the tail misses its last column",
         "seated[len(spare) :]", "seated[len(spare) - 1 :]"),
        ("sleep: any tail waits", "reach.engine.tail_waits and reach.tail_size", "reach.tail_size"),
        ("sleep: a tail that waits stops all waking",
         "if tail_waits and reach.tail_is_dealt:", "if tail_waits:"),
        ("sleep: the tail never lands",
         " or (tail_may_land and _may_lie_under_tail(reach, at))", ""),
        ("sleep: the tail never lands on the card", "[parent, card] if tail_may_land else ", ""),
        ("sleep: no parent comes to lie on the tail", "at >= first_of_tail or ", ""),
        ("sleep: a parent is not carried", "lies_on = at - 1 if", "lies_on = 0 if"),
        ("sleep: a parent does not build", "if reach.moved[at] else", "if False else"),
        ("sleep: no king slides under the tail", " or is_face_up_king(reach.faces[card])", ""),
        ("sleep: only kings lie under the tail",
         "card < reach.column_ends[reach.tail_size - 1] or ", ""),
        ("sleep: the last column is not under the tail",
         "card < reach.column_ends[reach.tail_size - 1]",
         "card < [0, *reach.column_ends][reach.tail_size - 1]"),
        ("blame: no build is blamed", "before_tail or blame >> card & 1", "before_tail"),
        ("blame: it holds before the tail",
         "before_tail or blame >> card & 1", "blame >> card & 1"),
        ("blame: a child's is dropped", "total |= blame\n            if", "pass\n            if"),
        ("blame: a sleeping build's is dropped", "in asleep.values():", "in ():"),
        ("blame: none for a blocked build", " | _blame_for_blocked_builds(engine, columns)", ""),
        ("blame: none for a knot", "blame |= _on_parents(reach.cards[card : parent + 1])", "pass"),
        ("blame: none for a knot's parent",
         "reach.cards[card : parent + 1]", "reach.cards[card:parent]"),
        ("blame: none for a knot's first join",
         "reach.cards[card : parent + 1]", "reach.cards[card + 1 : parent + 1]"),
        ("blame: none for a blocked build's parent", "column[row:])", "column[row:-1])"),
        ("blame: none for a blocked build's first join", "column[row:])", "column[row + 1 :])"),
        ("blame: none for a build that cannot wake", "blame |= asleep[reach.faces[card]]", "pass"),
        ("blame: none for a known loss",
         "blame = self._lost.get(key)", "blame = self._lost.get(key) and 0"),
        ("pegs: tail cards stay face down", "[PEG, card & ~DOWN]", "[PEG, card]"),
        ("pegs: a bare peg spoils a win", "filter(_BARE_PEG.__ne__, node.columns)", "node.columns"),
        ("pegs: the tail shares one",
         "tuple([bytes([PEG, card & ~DOWN]) for card in tail])",
         "(bytes([PEG, *(card & ~DOWN for card in tail)]),)"),
        ("pegs: a reserve is pegged",
         "_PEG_THRESHOLD if before_tail else", "_PEG_THRESHOLD if spare else"),
        ("cache: the order of columns is forgotten",
         "node.loose, fixed, node.spare)", "node.loose, node.spare)"),
        ("cache: the loose columns are forgotten",
         "node.loose, fixed, node.spare)", "fixed, node.spare)"),
        ("cache: the tail is forgotten", "node.loose, fixed, node.spare)", "node.loose, fixed)"),
    ],
}
# fmt: on


@contextlib.contextmanager
def patched_source(module, source):
    """Replace the module's names with those that this source defines, for the block."""
    with mock.patch.dict(vars(module)):
        exec(compile(source, module.__file__, "exec"), vars(module))
        # The exact search imports the class by name.
        with mock.patch.object(_exact, "Reachability", _reachability.Reachability):
            yield


def a_witness_fails(first=""):
    for name in sorted(WITNESSES, key=lambda name: name != first):
        try:
            assert_no_proof_calls_it_lost(WITNESSES[name])
        except AssertionError:
            return True
    return False


def try_mutant(module, name, old, new):
    source = inspect.getsource(module)
    if source.count(old) != 1:
        return "no longer applies"
    try:
        with patched_source(module, source.replace(old, new)):
            return "killed" if a_witness_fails(first=name) else "survives"
    except Exception as error:
        return f"crashes with {error!r}"


def main():
    if a_witness_fails():
        sys.exit("A witness fails with no mutant.")
    problems = []
    for module, mutants in MUTANTS.items():
        proof = module.__name__.rpartition("._")[2]
        killed = 0
        for loosens, old, new in mutants:
            name = f"{proof}: {loosens}"
            if (result := try_mutant(module, name, old, new)) == "killed":
                killed += 1
            else:
                problems.append(f"{name}: {result}")
        print(f"{proof}: {killed} of {len(mutants)} mutants killed")
    if problems:
        sys.exit("\n".join(problems))


if __name__ == "__main__":
    main()
