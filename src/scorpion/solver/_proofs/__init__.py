"""Proofs that a position is lost.

Each proof plays an easier game, whose rules are relaxed in the player's favour. A loss is quick to
show there, and implies a loss in the real game.
"""
