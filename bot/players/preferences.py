"""Each person's preferences."""

import math
from datetime import UTC, datetime
from enum import StrEnum

from bot.runtime.durations import DAY
from bot.runtime.errors import Refused
from db import Database, dm_permissions, hashing
from db import settings as rows

HOLIDAY_DAYS_A_YEAR = 30


class DirectMessages(StrEnum):
    ON = "on"
    OFF = "off"
    # Wanted, but Discord refused one.
    CLOSED = "closed"
    # They have never used the bot, so it may not send them one. This is never stored.
    UNASKED = "unasked"


class Preferences:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._key = ""

    async def dms(self, user_id: int) -> DirectMessages:
        if stored := await rows.dms(self._db, user_id):
            return DirectMessages(stored)
        self._key = self._key or await hashing.own_key(self._db)
        allowed = await dm_permissions.has(self._db, self._key, user_id)
        return DirectMessages.ON if allowed else DirectMessages.UNASKED

    async def set_dms(self, user_id: int, value: DirectMessages) -> None:
        async with self._db.transaction() as tx:
            await rows.set_dms(tx, user_id, value)

    async def auto_play(self, user_id: int) -> bool:
        row = await rows.play_preferences(self._db, user_id)
        return bool(row and row["auto_play"])

    async def set_auto_play(self, user_id: int, wanted: bool) -> None:
        async with self._db.transaction() as tx:
            await rows.set_auto_play(tx, user_id, wanted)

    async def holiday_until(self, user_id: int, now: float) -> float | None:
        row = await rows.play_preferences(self._db, user_id)
        return float(row["holiday_until"]) if row and row["holiday_until"] > now else None

    async def take_holiday(self, user_id: int, days: int, now: float) -> int:
        """Be away for this many days from now, where 0 is a return. Returns the days left this year."""
        year = datetime.fromtimestamp(now, UTC).year
        async with self._db.transaction() as tx:
            taken = 0
            if (row := await rows.play_preferences(tx, user_id)) and row["holiday_year"] == year:
                unused = max(0, math.floor((row["holiday_until"] - now) / DAY))
                taken = max(0, row["holiday_days"] - unused)
            if (left := HOLIDAY_DAYS_A_YEAR - taken - days) < 0:
                raise Refused(
                    f"You have {left + days} of this year's {HOLIDAY_DAYS_A_YEAR} holiday days left. "
                    "Ask for that many or fewer."
                )
            await rows.set_holiday(tx, user_id, now + days * DAY, taken + days, year)
        return left

    async def recall(self, key: str) -> str | None:
        """One of the bot's own notes."""
        return await rows.meta(self._db, key)

    async def remember(self, key: str, value: str) -> None:
        async with self._db.transaction() as tx:
            await rows.set_meta(tx, key, value)
