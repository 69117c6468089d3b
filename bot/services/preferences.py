"""Each server's default rules and each person's preferences."""

import json
import math
import time
from datetime import UTC, datetime
from enum import StrEnum

from bot.services.errors import Refused
from bot.services.runtime.clock import Now
from bot.services.runtime.limits import Throttle
from bot.services.tables.setup import Options
from bot.services.tables.timing import DAY, MINUTE
from db import Database
from db import settings as rows

HOLIDAY_DAYS_A_YEAR = 30
PING_MINUTES = 30


class DirectMessages(StrEnum):
    ON = "on"
    OFF = "off"
    # Wanted, but Discord refused one.
    CLOSED = "closed"


class Preferences:
    def __init__(self, db: Database, now: Now = time.time) -> None:
        self._db = db
        self._pings = Throttle(now, burst=1, seconds_each=PING_MINUTES * MINUTE)

    async def defaults(self, guild_id: int) -> Options:
        return Options(**json.loads(await rows.server_defaults(self._db, guild_id) or "{}"))

    async def set_defaults(self, guild_id: int, options: Options) -> None:
        """Raises `BadOptions` for defaults that make no game."""
        options.resolve()
        async with self._db.transaction() as tx:
            await rows.set_server_defaults(tx, guild_id, json.dumps(options.chosen()))

    def may_ping(self, guild_id: int) -> bool:
        """Whether a lobby may ping the server's role now. A yes uses up the turn."""
        return not self._pings.charge(guild_id)

    async def dms(self, user_id: int) -> DirectMessages:
        return DirectMessages(await rows.dms(self._db, user_id) or DirectMessages.ON)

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
