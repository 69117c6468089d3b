"""The tables that `python -m bot.ai.training` builds, and where they are kept."""

import mmap
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib import resources

import numpy as np

from bot.ai.expert.hands import Array
from bot.rules import Rules, Variant

SCORES = 30  # a hand scores from 0 to 29
PEGS = 16  # outcomes of the play are recorded up to 15 points a side
UNIT = 1 / 16  # the step of the pegging tables, in points

FORMATS = {
    "two": Rules(),
    "three": Rules(players=3),
    "pairs": Rules(players=4, partners=True),
    "four": Rules(players=4),
    "five-card": Rules(target=61, variant=Variant.FIVE_CARD),
}


@dataclass(frozen=True, eq=False)
class Scoring:
    """The rules as arrays. A pile is a count with the cards on top that can still score; pile 0 is empty."""

    next_pile: Array  # [pile, move]; making 31 empties the pile
    points: Array  # [pile, move]
    room: Array  # [pile]: the highest value that fits
    threat: Array  # [pile]: the same for piles with the same count, top card and points on offer
    top: Array  # [pile]: the same for piles with the same count and top card
    show: Array  # [hand, starter]: fifteens, runs and pairs


@dataclass(frozen=True, eq=False)
class Pegging:
    """The points still to come after a card is laid, for its side and for another: the sum of two rows."""

    by_pile: Array
    by_hand: Array


@dataclass(eq=False)
class Tables:
    """What self-play taught about one format."""

    rules: Rules
    scoring: Scoring
    pegging: Pegging
    crib_worth: Array  # [place, throw]: the average crib
    peg_worth: Array  # [place, keep]: the side's average pegging, less another side's
    # Two sides: the pone's chance at the start of a deal, by [pone's need, dealer's need].
    # More: the chance of being home by each stage of the coming deals, by [side, need, stage].
    race: Array = field(default_factory=lambda: np.zeros(0))

    @property
    def kept(self) -> int:
        return self.rules.dealt - self.rules.discarded

    @property
    def is_duel(self) -> bool:
        """Six-card cribbage for two, where the expert searches instead of sampling."""
        return self.rules.dealt == 6


@dataclass(frozen=True, eq=False)
class Duel:
    """What the two-player search needs besides."""

    peg_roots: Array  # [style, place, keep of four, pone's points, dealer's]: 255 times the root of the odds
    pone_first: Array  # [pone's need, dealer's, pone's points, dealer's]: if both peg enough, who was first
    hand_odds: Array  # [place, score]
    crib_odds: Array  # [score]


def format_of(rules: Rules) -> str:
    """The target and the way of counting make no difference to the tables."""
    shape = (rules.players, rules.partners, rules.variant)
    return next(name for name, its in FORMATS.items() if (its.players, its.partners, its.variant) == shape)


@cache
def load(name: str) -> Tables:
    arrays = _read(name)
    pegging = Pegging(
        _without_empty_pages(arrays.pop("by_pile")), _without_empty_pages(arrays.pop("by_hand"))
    )
    return Tables(FORMATS[name], load_scoring(), pegging, **arrays)


@cache
def load_scoring() -> Scoring:
    # What serves as an index is widened once here, or NumPy would do so at every look-up.
    arrays = _read("scoring")
    points = arrays.pop("points").astype(np.int8)
    return Scoring(points=points, **{name: array.astype(np.intp) for name, array in arrays.items()})


@cache
def load_duel() -> Duel:
    return Duel(**_read("duel"))


def _without_empty_pages(table: Array) -> Array:
    """An equal array. Most rows are for positions that never arise, and unwritten pages take no memory."""
    memory = mmap.mmap(-1, table.nbytes, access=mmap.ACCESS_COPY)
    if hasattr(mmap, "MADV_NOHUGEPAGE"):
        with suppress(OSError):
            memory.madvise(mmap.MADV_NOHUGEPAGE)
    copy, used = np.frombuffer(memory, table.dtype), np.flatnonzero(table)
    copy[used] = table.take(used)
    return copy.reshape(table.shape)


def _read(name: str) -> dict[str, Array]:
    with (resources.files(__package__) / "data" / f"{name}.npz").open("rb") as file, np.load(file) as arrays:
        return dict(arrays)
