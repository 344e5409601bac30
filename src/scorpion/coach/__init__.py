"""Help for a player: the odds, a review of a game, safe hints, and graded and daily deals."""

from ._deals import Level, daily_deal, difficulty, graded_deal
from ._odds import Odds, odds, odds_given_winnable
from ._review import Judgement, MoveReview, Review, review
from ._safe_hint import safe_hint

__all__ = [
    "Judgement",
    "Level",
    "MoveReview",
    "Odds",
    "Review",
    "daily_deal",
    "difficulty",
    "graded_deal",
    "odds",
    "odds_given_winnable",
    "review",
    "safe_hint",
]
