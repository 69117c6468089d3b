"""How two people stand against each other."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple, Self


class Rivalry(NamedTuple):
    wins: tuple[int, int]
    # Which of the two won their last game, and how many running.
    last_winner: int
    streak: int

    @classmethod
    def of(cls, winners: Sequence[int]) -> Self:
        """From the winner of each game, 0 or 1, newest first."""
        streak = sum(1 for _ in takewhile(winners[0].__eq__, winners))
        return cls((winners.count(0), winners.count(1)), winners[0], streak)

    def told(self, names: Sequence[str]) -> str:
        """The tally as a sentence. `names` are already escaped."""
        high, low = sorted(self.wins, reverse=True)
        leader = self.wins.index(high)
        tally = f"level at {high}–{low}" if high == low else f"{names[leader]} leads {high}–{low}"
        run = f" {names[self.last_winner]} has won the last {self.streak}." if self.streak > 1 else ""
        return f"Head to head: {tally}.{run}"
