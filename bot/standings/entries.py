"""The leaderboards: what each is, what a row of it holds, and the merit that orders it.

A new board is one line of `Board`. Its words go in `ui/boards.py`, and a new kind of row in `ui/rows.py`. Its
feature fills it with `put`, in the transaction that saves a result, so that a page reads no results.
"""

import json
from enum import Enum, StrEnum, auto
from typing import NamedTuple, Self, TypeVar

from bot.rules.variants import DEFINITIONS
from bot.standings.rating import PROVISIONAL_GAMES
from db import Transaction, players
from db.reading import Source
from db.standings import listings
from db.standings.listings import Listing
from db.standings.results import STANDARD_POOL

QUALIFYING_DAYS = 7
# The open club ranks nobody who has met fewer people than this, so two accounts cannot lift each other.
QUALIFYING_OPPONENTS = 3
# The lowest that a day can count against par. An unfinished day gets this, so walking away never pays.
WORST_MARGIN = -30
# Buttons name a pool by its position here.
POOLS = tuple(dict.fromkeys(variant.pool for variant in DEFINITIONS.values()))
# Larger than any figure that it is added to, so that the figure only breaks ties.
_TIER = 1_000_000
# The merit of a row that is listed last, with no place.
_UNRANKED = -_TIER


class Rating(NamedTuple):
    rating: int
    games: int
    # How many different people those games were against.
    opponents: int = 0
    ranked: bool = True

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES

    @property
    def merit(self) -> int:
        return self.rating + (0 if self.provisional else _TIER) if self.ranked else _UNRANKED


class WinsAndLosses(NamedTuple):
    wins: int = 0
    losses: int = 0
    skunks: int = 0
    ranked: bool = True

    @property
    def merit(self) -> int:
        return self.wins * _TIER + self.skunks if self.ranked else _UNRANKED


class BestHand(NamedTuple):
    points: int
    # The card codes, with the starter last.
    cards: str
    crib: bool

    @property
    def merit(self) -> int:
        return self.points


class DailyScore(NamedTuple):
    score: int

    @property
    def merit(self) -> int:
        return self.score


class Month(NamedTuple):
    """A month of the daily Square. `margin` is the sum of each day's score less its par."""

    margin: int
    days: int

    @property
    def average(self) -> float:
        return round(10 * self.margin / self.days) / 10

    @property
    def provisional(self) -> bool:
        return self.days < QUALIFYING_DAYS

    @property
    def merit(self) -> int:
        return round(10 * self.average) + (0 if self.provisional else _TIER)


class Streak(NamedTuple):
    days: int
    longest: int
    # The number of the last day played.
    last: int

    @property
    def merit(self) -> int:
        return self.days


class ClubSeason(NamedTuple):
    """A season of events. The `best_` fields are the best card of a night."""

    points: int = 0
    nights: int = 0
    best_points: int = 0
    best_wins: int = 0
    best_spread: int = 0
    titles: int = 0
    slams: int = 0

    @property
    def merit(self) -> int:
        return self.points * _TIER + self.best_points


class Throws(NamedTuple):
    """A month of the daily discard. `lost` is the chance of winning given up, in hundredths of a percent."""

    right: int
    days: int
    lost: int
    streak: int = 0

    @property
    def merit(self) -> int:
        return self.right * _TIER - self.lost


Entry = Rating | WinsAndLosses | BestHand | DailyScore | Month | Streak | ClubSeason | Throws
_E = TypeVar("_E", bound=Entry)


class Period(Enum):
    """How often a board starts afresh."""

    SEASON = auto()
    DAY = auto()
    MONTH = auto()
    ALWAYS = auto()


class Board(StrEnum):
    """A board's name, what its rows hold, its period, and whether each pool of ratings has its own.

    The command's choices, the tabs, erasure and removal all follow from this. Buttons name a board by its
    position here, so new ones go last.
    """

    RATING = "rating", Rating, Period.SEASON, True
    WINS = "wins", WinsAndLosses, Period.SEASON, True
    PAIRS = "pairs", WinsAndLosses, Period.SEASON
    HANDS = "hands", BestHand, Period.SEASON
    DAILY = "daily", DailyScore, Period.DAY
    MONTH = "month", Month, Period.MONTH
    STREAKS = "streaks", Streak, Period.ALWAYS
    CLUB = "club", ClubSeason, Period.SEASON
    DISCARD = "discard", Throws, Period.MONTH

    entry_type: type[Entry]
    period: Period
    pooled: bool

    def __new__(
        cls, name: str, entry_type: type[Entry] = Rating, period: Period = Period.SEASON, pooled: bool = False
    ) -> Self:
        board = str.__new__(cls, name)
        board._value_, board.entry_type, board.period, board.pooled = name, entry_type, period, pooled
        return board

    @classmethod
    def stored_as(cls, name: str) -> Self:
        return cls(name.partition("/")[0])

    @property
    def seasonal(self) -> bool:
        return self.period is Period.SEASON

    def in_pool(self, pool: str) -> str:
        """The name under which the board is stored for a pool."""
        return f"{self}/{pool}" if self.pooled and pool != STANDARD_POOL else self.value


async def put(
    tx: Transaction, listing: Listing, entry: Entry | None, player_id: int, partner_id: int = 0
) -> None:
    """Save a row of a board or, with no `entry`, delete it."""
    if entry is None:
        await listings.drop(tx, listing, [(player_id, partner_id)])
    else:
        await listings.put(tx, listing, [(player_id, partner_id, entry.merit, dump(entry))])


async def put_for_account(tx: Transaction, listing: Listing, entry: Entry | None, user_id: int) -> None:
    await put(tx, listing, entry, await players.add_account(tx, listing.guild_id, user_id, None))


async def get(
    source: Source, listing: Listing, kind: type[_E], player_id: int, partner: int = 0
) -> _E | None:
    detail = await listings.detail(source, listing, player_id, partner)
    return None if detail is None else load(kind, detail)


def dump(entry: Entry) -> str:
    return json.dumps(entry._asdict())


def load(kind: type[_E], detail: str) -> _E:
    return kind(**json.loads(detail))
