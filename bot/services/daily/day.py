"""One day of a server's daily challenge."""

import hmac
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from bot.rules import Cards
from bot.rules.cards import from_codes, to_codes
from bot.services.tables.timing import DAY
from db import Row


class Mark(NamedTuple):
    """A grid to compare with, and its score."""

    grid: Cards
    score: int


@dataclass(frozen=True, slots=True)
class Day:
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
    par: Mark | None = field(repr=False)
    best: Mark | None = field(repr=False)
    channel_id: int | None
    sent_at: float | None
    message_id: int | None
    version: int
    drawn: int

    @property
    def settled(self) -> bool:
        return self.settle_at is None

    def ranks_at(self, now: float) -> bool:
        """Whether a game that was begun in time still counts: for a day more, unless its cards are public."""
        return not self.shown and now < self.closes_at + DAY

    def digest(self, user_id: int) -> str:
        """A mark for one person on this day alone, which matches nothing else that is stored."""
        return hmac.new(to_codes(self.deal).encode(), str(user_id).encode(), "sha256").hexdigest()


def day_from(row: Row) -> Day:
    marked = row["par"] is not None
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
        par=Mark(from_codes(row["par_grid"]), row["par"]) if marked else None,
        best=Mark(from_codes(row["best_grid"]), row["best"]) if marked else None,
        channel_id=row["channel_id"],
        sent_at=row["sent_at"],
        message_id=row["message_id"],
        version=row["version"],
        drawn=row["drawn"],
    )
