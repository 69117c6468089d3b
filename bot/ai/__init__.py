"""Computer players and the coach. Each sees one seat's view and nothing else.

Importing this package is cheap: NumPy and the tables load when the expert or the coach is first asked.
"""

from bot.ai.levels import Level, choose

__all__ = ["Level", "choose"]
