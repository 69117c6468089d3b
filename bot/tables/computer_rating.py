"""The rating against the computer: Elo's, with each level fixed at its measured strength.

`benchmarks/computer_rating.py` checks these numbers, and docs/computer.md has the figures.
"""

from typing import NamedTuple

from bot.ai import Level

ANCHORS = {Level.BEGINNER: 800, Level.EASY: 990, Level.MEDIUM: 1120, Level.EXPERT: 1175}
# The rating points that dealing first is worth, so that choosing the first crib gains nothing.
FIRST_CRIB = 40
# Someone this far below a level wins 45% of their games against it, which is called a fair match.
FAIR_GAP = 35


class ComputerRating(NamedTuple):
    points: int = 900
    games: int = 0

    def chance(self, level: Level, edge: int = 0) -> float:
        """The chance of beating this level. `edge` is in rating points, for the first crib."""
        return 1 / (1 + 10 ** ((ANCHORS[level] - self.points - edge) / 400))

    def after(self, level: Level, *, won: bool, edge: int = 0) -> "ComputerRating":
        """The rating after one more game. Steps shrink with each game, down to a floor of 16.

        >>> ComputerRating().after(Level.EASY, won=True)
        ComputerRating(points=963, games=1)
        """
        step = max(700 / (self.games + 7), 16)
        return ComputerRating(self.points + round(step * (won - self.chance(level, edge))), self.games + 1)

    @property
    def fair_level(self) -> Level:
        """The strongest level that is a fair match, or else the weakest."""
        reached = [level for level in Level if self.points >= fair_from(level)]
        return reached[-1] if reached else Level.BEGINNER

    @property
    def next_level(self) -> Level | None:
        return next((level for level in Level if ANCHORS[level] > ANCHORS[self.fair_level]), None)

    def wins_to_reach(self, points: int, level: Level) -> int:
        """How many wins in a row it takes, against a level that is at least a fair match."""
        rating = self
        while rating.points < points:
            rating = rating.after(level, won=True)
        return rating.games - self.games


def fair_from(level: Level) -> int:
    return ANCHORS[level] - FAIR_GAP
