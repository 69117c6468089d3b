"""The seven leaderboards: what a row of each holds, and the merit that orders it."""

import json
from enum import StrEnum
from typing import NamedTuple, TypeVar

from bot.services.standings.rating import PROVISIONAL_GAMES
from db import Transaction, standings
from db.reading import Source
from db.standings import Listing

QUALIFYING_DAYS = 7
# Larger than any figure that it is added to, so that the figure only breaks ties.
_TIER = 1_000_000


class Board(StrEnum):
    """Buttons name a board by its position here, so new ones go last."""

    RATING = "rating"
    WINS = "wins"
    PAIRS = "pairs"
    HANDS = "hands"
    DAILY = "daily"
    MONTH = "month"
    STREAKS = "streaks"

    @property
    def seasonal(self) -> bool:
        """The table game's boards start afresh each season. The dailies follow the calendar."""
        return self in (Board.RATING, Board.WINS, Board.PAIRS, Board.HANDS)


class Rating(NamedTuple):
    rating: int
    games: int

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES

    @property
    def merit(self) -> int:
        return self.rating + _TIER * (not self.provisional)


class Record(NamedTuple):
    wins: int = 0
    losses: int = 0
    skunks: int = 0

    @property
    def merit(self) -> int:
        return self.wins * _TIER + self.skunks


class BestHand(NamedTuple):
    points: int
    # As stored, with the starter last.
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
    """`margin` is the sum of each day's score less its par."""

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
        return round(10 * self.average) + _TIER * (not self.provisional)


class Streak(NamedTuple):
    days: int
    longest: int
    # The number of the last day played.
    last: int

    @property
    def merit(self) -> int:
        return self.days


Entry = Rating | Record | BestHand | DailyScore | Month | Streak
_E = TypeVar("_E", bound=Entry)

ENTRY_TYPES: dict[Board, type[Entry]] = {
    Board.RATING: Rating,
    Board.WINS: Record,
    Board.PAIRS: Record,
    Board.HANDS: BestHand,
    Board.DAILY: DailyScore,
    Board.MONTH: Month,
    Board.STREAKS: Streak,
}


async def put(tx: Transaction, listing: Listing, entry: Entry, user_id: int, partner_id: int = 0) -> None:
    await standings.put(tx, listing, user_id, partner_id, entry.merit, json.dumps(entry._asdict()))


async def get(source: Source, listing: Listing, kind: type[_E], user_id: int, partner: int = 0) -> _E | None:
    detail = await standings.detail(source, listing, user_id, partner)
    return None if detail is None else load(kind, detail)


def load(kind: type[_E], detail: str) -> _E:
    return kind(**json.loads(detail))
