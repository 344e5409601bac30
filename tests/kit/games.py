"""Games that are under way."""

from scorpion import Deal, Game, Move
from scorpion.session import Session

from .store import line_of


def played(number, count=None):
    """So many moves of a win, or all of them."""
    game = Game(Deal.numbered(number))
    for move in line_of(number)[:count]:
        game.play(move)
    return game


def dead_end():
    """Deal 5, thrown away by dealing the tail first, and played until that is plain."""
    session = Session(Game(Deal.numbered(5)))
    session.play(Move.parse("tail"))
    while not session.notice():
        session.play(session.view.legal_moves()[0])
    return session.game
