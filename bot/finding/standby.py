"""Standing by: being told when someone is looking, without searching oneself."""

from collections.abc import AsyncIterator
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.finding.fitting import Fitting
from bot.finding.search import Search
from bot.runtime.clock import Now
from bot.runtime.durations import DAY
from db import Database, Row
from db.finding import searches, standby

MOST_IGNORED = 7


class Hours(NamedTuple):
    """From one hour up to another, perhaps past midnight. The same hour twice is the whole day."""

    zone: str
    start: int
    end: int

    def include(self, now: float) -> bool:
        hour = datetime.fromtimestamp(now, ZoneInfo(self.zone)).hour
        return (hour - self.start) % 24 < ((self.end - self.start) % 24 or 24)


class Standby:
    def __init__(self, db: Database, fitting: Fitting, now: Now) -> None:
        self._db = db
        self._fitting = fitting
        self._now = now

    async def hours_of(self, user_id: int) -> Hours | None:
        """None if the person's alerts are off, or have stopped by themselves."""
        row = await standby.get(self._db, user_id)
        return _hours(row) if row and row["ignored"] < MOST_IGNORED else None

    async def turn_on(self, user_id: int, hours: Hours) -> None:
        async with self._db.transaction() as tx:
            await standby.save(tx, user_id, *hours)

    async def turn_off(self, user_id: int) -> None:
        async with self._db.transaction() as tx:
            await standby.remove(tx, user_id)

    async def answered(self, user_id: int) -> None:
        """Note that the person searched, which shows that they still want the alerts."""
        if await standby.get(self._db, user_id):
            async with self._db.transaction() as tx:
                await standby.note_answered(tx, user_id, MOST_IGNORED, self._now() - DAY)

    async def who_could_play(self, search: Search) -> AsyncIterator[int]:
        """Those who may be told of a search, and would be paired with it if they answered."""
        now, avoided = self._now(), (await self._fitting.avoided(search)).everyone
        for row in await standby.may_be_told(self._db, search.user_id, MOST_IGNORED, now - DAY):
            user_id = row["user_id"]
            if user_id in avoided or not _hours(row).include(now):
                continue
            searching = any(own["pace"] == search.pace for own in await searches.standing(self._db, user_id))
            if not (searching or await self._fitting.obstacle(user_id, search.pace)):
                yield user_id

    async def take_turn(self, user_id: int) -> int | None:
        """Count an alert that is about to be sent. Returns how many are left, or None if it may not be."""
        async with self._db.transaction() as tx:
            row, now = await standby.get(self._db, user_id), self._now()
            if row is None or row["ignored"] >= MOST_IGNORED or row["told_before_at"] > now - DAY:
                return None
            await standby.note_told(tx, user_id, now)
        return MOST_IGNORED - int(row["ignored"]) - 1


def _hours(row: Row) -> Hours:
    return Hours(row["zone"], row["from_hour"], row["to_hour"])
