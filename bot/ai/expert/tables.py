"""The tables that `python -m bot.ai.training` builds, and where they are kept."""

import threading
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import resources
from typing import IO

import numpy as np

from bot.ai.expert.hands import Array
from bot.ai.expert.sparse import SparseRows
from bot.ai.formats import is_searched, point_sign
from bot.rules import Rules, Variant
from bot.rules.errors import BadOptions

SCORES = 30  # a hand scores from 0 to 29
PEGS = 16  # outcomes of the play are recorded up to 15 points a side
STYLES = (0.5, 0.15, 0.85)  # how much a player attacks in the play: evenly, playing off and playing on
UNIT = 1 / 16  # the step of the pegging tables, in points
# Two threads that loaded a format at once would each keep a copy in the caches that are keyed by it.
_loading = threading.Lock()

FORMATS = {
    "two": Rules(),
    "three": Rules(players=3),
    "pairs": Rules(players=4, partners=True),
    "four": Rules(players=4),
    "five-card": Rules(target=61, variant=Variant.FIVE_CARD),
    "lowball": Rules(variant=Variant.LOWBALL),
    "captains": Rules(players=3, variant=Variant.CAPTAINS),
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

    by_pile: Array | SparseRows  # whole arrays only while they are being learned
    by_hand: Array | SparseRows


@dataclass(eq=False)
class FormatTables:
    """What self-play taught about one format. With uneven sides, each dealer has a set of tables."""

    rules: Rules
    scoring: Scoring
    pegging: Pegging
    crib_worth: Array  # [place, throw]: the average crib
    peg_worth: Array  # [place, keep]: the side's average pegging, less another side's
    # Two sides: side 0's chance of winning at the start of a deal, by [its need, side 1's need].
    # More: the chance of being home by each stage of the coming deals, by [side, need, stage].
    race: Array = field(default_factory=lambda: np.zeros(0))
    dealer: int = 0

    @property
    def kept(self) -> int:
        return self.rules.dealt - self.rules.discarded

    @property
    def is_duel(self) -> bool:
        """Whether this is the standard game for two, where the expert searches instead of sampling."""
        return is_searched(self.rules)

    @property
    def sign(self) -> int:
        """What a point is worth to the side that scores it."""
        return point_sign(self.rules)

    @cached_property
    def side_at(self) -> tuple[int, ...]:
        """The side of each place."""
        order = side_order(self.rules, self.dealer)
        return tuple(order.index(self.rules.side_of(seat)) for seat in self.rules.round_from(self.dealer))

    @cached_property
    def next_sides(self) -> list[int]:
        """This deal's sides, in the order that they have once the deal has passed."""
        order = side_order(self.rules, self.dealer)
        return [order.index(side) for side in side_order(self.rules, self.rules.left_of(self.dealer))]


@dataclass(frozen=True, eq=False)
class Duel:
    """The extra tables that the two-player search needs."""

    peg_roots: Array  # [style, place, keep of four, pone's points, dealer's]: 255 times the root of the odds
    pone_first: Array  # [pone's need, dealer's, pone's points, dealer's]: if both peg enough, who was first
    hand_odds: Array  # [place, score]
    crib_odds: Array  # [score]


def side_order(rules: Rules, dealer: int) -> list[int]:
    """The rules' sides as the expert numbers them, with the dealer's last."""
    return list(dict.fromkeys(rules.side_of(seat) for seat in rules.round_from(dealer)[::-1]))[::-1]


def distinct_dealers(rules: Rules) -> range:
    """The dealers that need tables of their own. With even sides, one deal is like another."""
    return range(rules.players if rules.players % rules.sides else 1)


def format_of(rules: Rules) -> str:
    """The name of the tables for these rules. The target and the way of counting make no difference."""
    for name, its in FORMATS.items():
        if (its.players, its.partners, its.variant) == (rules.players, rules.partners, rules.variant):
            return name
    raise BadOptions(f"The expert has no tables for {rules.definition.title.lower()} cribbage.")


def file_name(name: str, dealer: int) -> str:
    return f"{name}-{dealer}" if len(distinct_dealers(FORMATS[name])) > 1 else name


def load(name: str, dealer: int = 0) -> FormatTables:
    """A format's tables, for the deals in which this seat has the crib."""
    with _loading:
        return _load(name, dealer % len(distinct_dealers(FORMATS[name])))


@cache
def _load(name: str, dealer: int) -> FormatTables:
    with _opened(file_name(name, dealer)) as file, np.load(file) as arrays:
        pegging = Pegging(*(SparseRows(arrays.zip.open(f"{key}.npy")) for key in ("by_pile", "by_hand")))
        learned = {key: arrays[key] for key in ("crib_worth", "peg_worth", "race")}
        return FormatTables(FORMATS[name], load_scoring(), pegging, **learned, dealer=dealer)


@cache
def load_scoring() -> Scoring:
    arrays = _read("scoring")
    # Signed, because they are added to other integers. Only the small `show` is as wide as an index.
    kinds = {"next_pile": np.int32, "points": np.int8, "room": np.int8, "show": np.intp}
    return Scoring(**{name: array.astype(kinds.get(name, np.int16)) for name, array in arrays.items()})


@cache
def load_duel() -> Duel:
    return Duel(**_read("duel"))


def _read(name: str) -> dict[str, Array]:
    with _opened(name) as file, np.load(file) as arrays:
        return dict(arrays)


def _opened(name: str) -> IO[bytes]:
    return (resources.files(__package__) / "data" / f"{name}.npz").open("rb")
