"""The Cribbage Square player. NumPy and the tables load at the first move, not on import."""

from bot.ai.square.hindsight import best_found
from bot.ai.square.player import Misplacement, costliest_placement, place_card, play_square

__all__ = ["Misplacement", "best_found", "costliest_placement", "place_card", "play_square"]
