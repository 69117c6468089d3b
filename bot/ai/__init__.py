"""Computer players and the coach. Each sees one seat's view and nothing else.

Importing this package is cheap: NumPy and the tables load when the expert or the coach is first asked.
"""

from bot.ai.coach import Mistake, Moment, Review, explain, hint, judge, rank_options, review, review_all
from bot.ai.levels import Level, choose
from bot.ai.options import SLIP, Advice, Option
from bot.ai.square import place_card

__all__ = [
    "SLIP", "Advice", "Level", "Mistake", "Moment", "Option", "Review", "choose", "explain", "hint",
    "judge", "place_card", "rank_options", "review", "review_all",
]  # fmt: skip
