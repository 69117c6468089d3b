"""The options of a table game, and what follows from them."""

from dataclasses import dataclass
from enum import StrEnum

from bot.rules.errors import BadOptions

TARGETS = (121, 61)


class Variant(StrEnum):
    STANDARD = "standard"
    FIVE_CARD = "five-card"


class Counting(StrEnum):
    AUTO = "auto"
    MANUAL = "manual"
    MUGGINS = "muggins"


@dataclass(frozen=True, slots=True)
class Rules:
    """One format of the game. Seats count clockwise from 0; with partners, seat `s` is on side `s % 2`."""

    players: int = 2
    partners: bool = False
    target: int = 121
    variant: Variant = Variant.STANDARD
    counting: Counting = Counting.AUTO

    def __post_init__(self) -> None:
        if self.players not in (2, 3, 4):
            raise BadOptions("Cribbage takes 2, 3 or 4 players.")
        if self.partners and self.players != 4:
            raise BadOptions("Playing in pairs takes 4 players.")
        if self.target not in TARGETS:
            raise BadOptions("A game goes to 121 or 61.")
        if self.five_card and (self.players, self.target) != (2, 61):
            raise BadOptions("Five-card cribbage is for 2 players, to 61.")

    @property
    def five_card(self) -> bool:
        return self.variant is Variant.FIVE_CARD

    @property
    def sides(self) -> int:
        return 2 if self.partners else self.players

    @property
    def dealt(self) -> int:
        """How many cards each player is dealt."""
        return 6 if self.players == 2 and not self.five_card else 5

    @property
    def discarded(self) -> int:
        """How many cards each player gives to the crib."""
        return 2 if self.players == 2 else 1

    def side_of(self, seat: int) -> int:
        return seat % self.sides

    def seats_of(self, side: int) -> tuple[int, ...]:
        return tuple(range(side, self.players, self.sides))

    def left_of(self, seat: int) -> int:
        return (seat + 1) % self.players

    def round_from(self, seat: int) -> tuple[int, ...]:
        """Every seat clockwise, from this one's left round to itself."""
        return tuple((seat + step) % self.players for step in range(1, self.players + 1))

    def nearly_out(self, score: int) -> bool:
        """Whether a side is in the last quarter of the board."""
        return 4 * score > 3 * self.target

    def skunks(self, score: int) -> int:
        """1 if a loser on this score is skunked, 2 if double skunked, else 0."""
        if self.target == 61:
            return int(score <= 30)
        return (score <= 90) + (score <= 60)
