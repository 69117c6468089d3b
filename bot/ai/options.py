"""A choice and what it is worth."""

from dataclasses import dataclass

from bot.rules import Cards

SLIP = 0.002  # a choice that costs less is as good as the best, for all that the expert can tell


@dataclass(frozen=True, slots=True)
class Option:
    """A discard or a play, with averages over all that the player cannot see.

    Points are what is scored, so in lowball fewer are better.
    """

    cards: Cards
    chance: float  # of winning the game, from 0 to 1
    points: float  # all that it gains: the pegging, and for a discard the hand and the crib, for or against
    pegging: float  # the side's points in the rest of the play, less another side's
    hand: float = 0  # discards only
    crib: float = 0  # discards only: the whole crib, whoever has it
    certain: bool = False  # plays only: proved to win wherever the hidden cards lie


@dataclass(frozen=True, slots=True)
class Advice:
    """Every option, best first, and why the first is best. `estimate` marks figures that were sampled."""

    options: tuple[Option, ...]
    reason: str
    estimate: bool

    @property
    def best(self) -> Option:
        return self.options[0]
