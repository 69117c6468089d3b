"""The variants of the table game. Each is one `Definition` of what differs.

Other code asks `Rules` (`side_of`, `opponents_of`, `target_of`, `lead`, `has_skunks`) and `result_of`. It
never assumes that sides go by `seat % 2`, that the higher score leads, or that whoever pegs out wins.

To add a variant:

1. Add a `Variant` and its `Definition`. Its name is stored in games and records, so it can never change.
   A rule that no field describes needs a new field, read in `decide`, with the standard game as its default.
2. Name it in `cogs/tables/_choices.py` and `bot/home/usual.py`, so that commands and Play offer it.
3. Give its rules in `bot/tables/ui/terms.py`, in the help and in docs/playing.md.
4. Add it to `FORMATS` in `tests/rules/test_variants.py`, which plays it through storage and a record.
5. List `expert` in its `levels` only once `bot.ai.training` has taught it. Until then its `fallback` plays.
6. A new `pool` has its own ratings. To keep its hands out of the averages, give it a `GameKind` in
   `bot/standings/stats.py`.
"""

from dataclasses import dataclass
from enum import StrEnum

TARGETS = (121, 61)
FIVE_CARD_HEAD_START = 3
_EVERY_LEVEL = ("beginner", "easy", "medium", "expert")


class Variant(StrEnum):
    STANDARD = "standard"
    FIVE_CARD = "five-card"
    LOWBALL = "lowball"
    CAPTAINS = "captains"


@dataclass(frozen=True, slots=True)
class Definition:
    """What makes a variant. The defaults are the standard game's, apart from `levels`."""

    title: str
    # Games with the same pool share their ratings.
    pool: str
    # The table sizes and targets that may be chosen, the usual one first.
    players: tuple[int, ...] = (2, 3, 4)
    targets: tuple[int, ...] = TARGETS
    # Cards dealt to each player, and thrown by each to the crib, for each size in `players`.
    dealt: tuple[int, ...] = (6, 5, 5)
    thrown: tuple[int, ...] = (2, 1, 1)
    # Each seat's side and each side's target, where the variant fixes them.
    seat_sides: tuple[int, ...] = ()
    side_targets: tuple[int, ...] = ()
    # What the sides that do not deal first start on.
    head_start: int = 0
    # The play ends with the first count, whatever cards are left.
    one_count: bool = False
    # For two sides only: the one that reaches its target is the loser.
    first_out_loses: bool = False
    skunks: bool = True
    self_counting: bool = True
    # The computer levels that know the variant, and the one that plays in place of any other.
    levels: tuple[str, ...] = ("beginner", "easy", "medium")
    fallback: str = "medium"

    def level_for(self, level: str) -> str:
        """The computer level that really plays when this one is asked for."""
        return level if level in self.levels else self.fallback


DEFINITIONS = {
    Variant.STANDARD: Definition("Standard", pool="standard", levels=_EVERY_LEVEL),
    Variant.FIVE_CARD: Definition(
        "Five-card",
        pool="standard",
        players=(2,),
        targets=(61,),
        dealt=(5,),
        thrown=(2,),
        head_start=FIVE_CARD_HEAD_START,
        one_count=True,
        levels=_EVERY_LEVEL,
    ),
    Variant.LOWBALL: Definition(
        "Lowball",
        pool="lowball",
        players=(2,),
        dealt=(6,),
        thrown=(2,),
        first_out_loses=True,
        skunks=False,
        self_counting=False,
        levels=_EVERY_LEVEL,
    ),
    Variant.CAPTAINS: Definition(
        "Captain's",
        pool="captains",
        players=(3,),
        targets=(121,),
        dealt=(5,),
        thrown=(1,),
        seat_sides=(0, 1, 1),
        side_targets=(61, 121),
        skunks=False,
        levels=_EVERY_LEVEL,
    ),
}
