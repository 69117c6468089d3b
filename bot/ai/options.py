"""A choice and what it is worth."""

from dataclasses import dataclass

from bot.rules import Cards

SLIP = 0.002  # a choice that costs less is as good as the best, for all that the expert can tell
SKUNK_SLIP = 0.02  # the same for the chance of a skunk, between choices that win as often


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
    # The chances of skunking the others and of being skunked. Each is 0 unless it is one of the side's aims.
    skunk: float = 0
    skunked: float = 0
    skunks_worth: float = 0  # what those two add, in wins

    @property
    def worth(self) -> float:
        """In wins, by what the table plays for. The expert takes the choice that is worth most."""
        return self.chance + self.skunks_worth

    def beats(self, other: "Option") -> bool:
        """Whether it is clearly the better choice."""
        lead, skunks = self.worth - other.worth, (self.skunk - self.skunked) - (other.skunk - other.skunked)
        return lead >= SLIP or (lead > 0 and skunks >= SKUNK_SLIP)


@dataclass(frozen=True, slots=True)
class Advice:
    """Every option, best first, and why the first is best. `estimate` marks figures that were sampled."""

    options: tuple[Option, ...]
    reason: str
    estimate: bool
    # Where the sides stand against par, and whether that changed the choice. It may be empty.
    board: str = ""

    @property
    def best(self) -> Option:
        return self.options[0]
