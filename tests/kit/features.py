"""The features of one move, and the games on which the features are pinned."""

from scorpion.bots import features

from .positions import deal


def row(state, move):
    return features(state.view())[state.legal_moves().index(state.parse_move(move))]


def states_along_a_game(number, rules, max_moves):
    """Yield each position that has a move, in a game whose moves are the same in every run."""
    state = deal(number, rules)
    for ply in range(max_moves):
        moves = state.legal_moves()
        if not moves:
            return
        yield state
        state = state.apply(moves[ply % len(moves)])
