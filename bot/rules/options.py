"""The options of a table game, and what follows from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.rules.errors import BadOptions
from bot.rules.variants import DEFINITIONS, Definition
from bot.rules.variants import TARGETS as TARGETS
from bot.rules.variants import Variant as Variant

CRIB_SIZE = 4


class Counting(StrEnum):
    AUTO = "auto"
    MANUAL = "manual"
    MUGGINS = "muggins"


@dataclass(frozen=True, slots=True)
class Rules:
    """One format of the game. Seats count clockwise from 0; with partners, seat `s` is on side `s % 2`.

    `target` is the length of the board. A side may need less: see `target_of`.
    """

    players: int = 2
    partners: bool = False
    target: int = 121
    variant: Variant = Variant.STANDARD
    counting: Counting = Counting.AUTO
    # False turns skunks off. For whether this game has any, see `has_skunks`.
    skunk_lines: bool = True
    # In muggins, the next opponent pegs what a player claims above their count.
    overclaim_penalty: bool = False
    # Played for game points, as at a club night: 2 for a win and 3 for a skunk. It changes no move's score.
    game_points: bool = False

    def __post_init__(self) -> None:
        if self.players not in (2, 3, 4):
            raise BadOptions("Cribbage takes 2, 3 or 4 players.")
        if self.partners and self.players != 4:
            raise BadOptions("Playing in pairs takes 4 players.")
        if self.target not in TARGETS:
            raise BadOptions("A game goes to 121 or 61.")
        variant = self.definition
        if self.players not in variant.players or self.target not in variant.targets:
            players, targets = (" or ".join(map(str, some)) for some in (variant.players, variant.targets))
            raise BadOptions(f"{variant.title} cribbage is for {players} players, to {targets}.")
        if self.counting != Counting.AUTO and not variant.self_counting:
            raise BadOptions(f"In {variant.title.lower()} every point must be taken, so the bot counts.")

    @property
    def definition(self) -> Definition:
        return DEFINITIONS[self.variant]

    @property
    def five_card(self) -> bool:
        return self.variant is Variant.FIVE_CARD

    @property
    def sides(self) -> int:
        if fixed := self.definition.seat_sides:
            return max(fixed) + 1
        return 2 if self.partners else self.players

    @property
    def dealt(self) -> int:
        """How many cards each player is dealt."""
        return self.definition.dealt[self.definition.players.index(self.players)]

    @property
    def discarded(self) -> int:
        """How many cards each player gives to the crib."""
        return self.definition.thrown[self.definition.players.index(self.players)]

    @property
    def crib_from_pack(self) -> bool:
        """Whether the discards leave the crib a card short, which the pack makes up."""
        return self.players * self.discarded < CRIB_SIZE

    @property
    def has_skunks(self) -> bool:
        return self.skunk_lines and self.definition.skunks

    def side_of(self, seat: int) -> int:
        if fixed := DEFINITIONS[self.variant].seat_sides:
            return fixed[seat]
        return seat % (2 if self.partners else self.players)

    def seats_of(self, side: int) -> tuple[int, ...]:
        return tuple(seat for seat in range(self.players) if self.side_of(seat) == side)

    def target_of(self, side: int) -> int:
        """The score at which a side pegs out."""
        fixed = DEFINITIONS[self.variant].side_targets
        return fixed[side] if fixed else self.target

    def opening_scores(self, dealer: int) -> tuple[int, ...]:
        """Where the variant puts each side's peg when this seat deals first."""
        start = self.definition.head_start
        return tuple(0 if side == self.side_of(dealer) else start for side in range(self.sides))

    def left_of(self, seat: int) -> int:
        return (seat + 1) % self.players

    def round_from(self, seat: int) -> tuple[int, ...]:
        """Every seat clockwise, from this one's left round to itself.

        >>> Rules(players=3).round_from(1)
        (2, 0, 1)
        """
        return tuple((seat + step) % self.players for step in range(1, self.players + 1))

    def opponents_of(self, seat: int) -> tuple[int, ...]:
        """The seats of the other sides, clockwise from this one's left."""
        return tuple(other for other in self.round_from(seat) if self.side_of(other) != self.side_of(seat))

    def pegged_out(self, scores: Sequence[int]) -> int | None:
        """The side that has reached its target, if any. In lowball it is the loser."""
        return next((side for side, score in enumerate(scores) if score >= self.target_of(side)), None)

    def lead(self, scores: Sequence[int], side: int, other: int) -> int:
        """By how many holes a side is nearer to winning than another. Negative if it is behind."""
        nearer = (self.target_of(other) - scores[other]) - (self.target_of(side) - scores[side])
        return -nearer if self.definition.first_out_loses else nearer

    def nearly_out(self, score: int, side: int | None = None) -> bool:
        """Whether a score is in the last quarter of the board, or of this side's part of it."""
        return 4 * score > 3 * (self.target if side is None else self.target_of(side))

    def skunks(self, score: int) -> int:
        """1 if a loser on this score is skunked, 2 if double skunked, else 0.

        >>> [Rules().skunks(score) for score in (91, 90, 60)]
        [0, 1, 2]
        """
        if not self.has_skunks:
            return 0
        if self.target == 61:
            return int(score <= 30)
        return (score <= 90) + (score <= 60)
