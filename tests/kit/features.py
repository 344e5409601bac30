"""Looking up the features of one move."""

from scorpion.bots import features


def row(state, move):
    return features(state.view())[state.legal_moves().index(state.parse_move(move))]
