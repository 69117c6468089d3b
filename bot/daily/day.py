"""One day of a server or of the open club, and the kinds of challenge that it has."""

import hmac
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bot.rules import Cards
from bot.rules.cards import from_codes, to_codes
from bot.runtime.durations import DAY
from bot.runtime.places import OPEN_CLUB
from db import Row


class DailyKind(StrEnum):
    """Buttons name a kind by its position here, so new ones go last."""

    SQUARE = "square"
    DISCARD = "discard"

    @property
    def label(self) -> str:
        return "Daily Square" if self is DailyKind.SQUARE else f"Daily {self}"


class ScoredGrid(NamedTuple):
    """A grid to compare with, and its score."""

    grid: Cards
    score: int


@dataclass(frozen=True, slots=True)
class Day:
    """The Square's cards are dealt with the day, and `played`, `shown`, `par` and `best` are about them."""

    id: int
    guild_id: int
    number: int
    # The earliest number from which a streak runs on to this day: the day before, except after an outage.
    follows: int
    # When the bot last came back from missing a day's close, or 0.
    back_at: float
    date: date
    month: int
    deal: Cards = field(repr=False)
    closes_at: float
    # When the result is to be declared, or None once it has been.
    settle_at: float | None
    played: bool
    shown: bool
    par: ScoredGrid | None = field(repr=False)
    best: ScoredGrid | None = field(repr=False)
    channel_id: int | None
    sent_at: float | None
    message_id: int | None
    version: int
    drawn: int
    # Buttons carry it, to tell this day from one that had the same id before a restore.
    tag: int = 0
    # Whether missing the day ends no streak.
    excused: bool = False
    # Whether it was open in a backup that was restored, so that anyone may have seen its cards.
    restored: bool = False

    @property
    def in_open_club(self) -> bool:
        return self.guild_id == OPEN_CLUB

    @property
    def settled(self) -> bool:
        return self.settle_at is None

    def ranks_at(self, now: float) -> bool:
        """Whether a game that was begun in time still counts: for a day more, unless its cards are public."""
        return not (self.shown or self.restored) and now < self.closes_at + DAY

    def digest(self, user_id: int, kind: DailyKind = DailyKind.SQUARE) -> str:
        """A hash of one person at one challenge of this day, which matches nothing else that is stored."""
        who = str(user_id) if kind is DailyKind.SQUARE else f"{kind} {user_id}"
        return hmac.new(to_codes(self.deal).encode(), who.encode(), "sha256").hexdigest()


def month_of(day: date) -> int:
    return day.year * 100 + day.month


def day_from(row: Row) -> Day:
    scored = row["par"] is not None
    return Day(
        id=row["id"],
        guild_id=row["guild_id"],
        number=row["number"],
        follows=row["follows"],
        back_at=row["back_at"],
        date=date.fromisoformat(row["date"]),
        month=row["month"],
        deal=from_codes(row["cards"]),
        closes_at=row["closes_at"],
        settle_at=row["settle_at"],
        played=bool(row["played"]),
        shown=bool(row["shown"]),
        par=ScoredGrid(from_codes(row["par_grid"]), row["par"]) if scored else None,
        best=ScoredGrid(from_codes(row["best_grid"]), row["best"]) if scored else None,
        channel_id=row["channel_id"],
        sent_at=row["sent_at"],
        message_id=row["message_id"],
        version=row["version"],
        drawn=row["drawn"],
        tag=row["tag"],
        excused=bool(row["excused"]),
        restored=bool(row["restored"]),
    )
