"""What one person's dailies add up to."""

from typing import NamedTuple

from bot.daily.discard import DiscardTotals, discard_totals
from bot.daily.scorer import streak_of
from bot.daily.square import Totals
from db import Database
from db.daily import squares

_RECENT_DAILIES = 7


class DailyStats(NamedTuple):
    squares: Totals
    recent: tuple[int, ...]
    longest_streak: int
    practice: Totals
    discards: DiscardTotals | None


async def gather(db: Database, guild_id: int, user_id: int, reader: int) -> DailyStats:
    """A person's stats in the dailies. Their practice games are included only if they are the reader."""
    finishes = await squares.finishes(db, guild_id, user_id)
    scores = [row["score"] for row in finishes]
    practice = await squares.practice(db, user_id) if reader == user_id else None
    return DailyStats(
        Totals.of(scores),
        tuple(scores[-_RECENT_DAILIES:]),
        streak_of(finishes).longest,
        Totals(*practice or ()),
        await discard_totals(db, guild_id, user_id),
    )
