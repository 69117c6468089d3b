"""Computer players and the coach. Each sees one seat's view and nothing else.

Importing this package is cheap: NumPy and the tables load when the expert or the coach is first asked.
"""

from bot.ai.coach import Mistake, Moment, Review, advise, rank_options, review
from bot.ai.levels import Level, choose
from bot.ai.options import Advice, Option
from bot.ai.square import place_card

__all__ = [
    "Advice", "Level", "Mistake", "Moment", "Option", "Review", "advise", "choose", "place_card",
    "rank_options", "review",
]  # fmt: skip
