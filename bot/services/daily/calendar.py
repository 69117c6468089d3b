"""A server's run of days: opening each, closing it, and moving the hour at which they turn."""

from collections.abc import Callable
from typing import NamedTuple

from bot.rules.cards import to_codes
from bot.services.daily import scorer
from bot.services.daily.day import Day, day_from
from bot.services.daily.schedule import ONE_DAY, Schedule
from bot.services.daily.square import new_deal
from bot.services.errors import Refused
from bot.services.runtime.clock import Now
from bot.services.tables.timing import DAY, HOUR
from db import Database, Transaction, days
from db.reading import Source

# A deal with less time left than this is not worth a post: the next one's is about to come.
LEAST_TIME_LEFT = HOUR
_SETTLE_BATCH = 50


class Plan(NamedTuple):
    """What an admin is told: the schedule, the time of the next post, and why the last one failed."""

    schedule: Schedule
    due_at: float | None = None
    trouble: str = ""


class Calendar:
    def __init__(self, db: Database, now: Now) -> None:
        self._db = db
        self._now = now
        # Told how many seconds remain whenever a closing or a post is set.
        self.wake_in: Callable[[float], None] = lambda seconds: None

    async def today(self, guild_id: int) -> Day:
        """The running day, which is dealt when it is first asked for."""
        if (row := await days.latest(self._db, guild_id)) and row["closes_at"] > self._now():
            return day_from(row)
        async with self._db.transaction() as tx:
            return await self.open_today(tx, guild_id)

    async def open_today(self, tx: Transaction, guild_id: int) -> Day:
        now, last = self._now(), await latest(tx, guild_id)
        if last and last.closes_at > now:
            return last
        schedule = (await plan(tx, guild_id)).schedule
        number, follows, back_at, date = 1, 0, 0.0, schedule.day_at(now)
        if last:
            await scorer.settle(tx, last, now)
            back_at = (await by_id(tx, last.id)).back_at
            # Counted from the last close, so that a change of time zone breaks no streak.
            number = last.number + 1 + (date - schedule.day_at(last.closes_at)).days
            # Days that closed in an outage, or too soon after it for a post, break none either.
            spared = schedule.start(date) < back_at + LEAST_TIME_LEFT
            follows = last.follows if spared else number - 1
            date = max(date, last.date + ONE_DAY)
        closes_at = schedule.start(date + ONE_DAY)
        await days.insert(
            tx,
            {
                "guild_id": guild_id,
                "number": number,
                "follows": follows,
                "back_at": back_at,
                "date": date.isoformat(),
                "month": date.year * 100 + date.month,
                "cards": to_codes(new_deal()),
                "closes_at": closes_at,
            },
        )
        await scorer.drop_lapsed_streaks(tx, guild_id)
        self.wake_in(closes_at - now)
        opened = await latest(tx, guild_id)
        assert opened is not None
        return opened

    async def plan(self, guild_id: int) -> Plan:
        return await plan(self._db, guild_id)

    async def zone(self, guild_id: int) -> str | None:
        """The server's time zone, or None if its admins have set nothing."""
        row = await days.schedule(self._db, guild_id)
        return row["zone"] if row else None

    async def reschedule(self, guild_id: int, new: Schedule) -> Plan:
        """The running day keeps its deal and its results, and no local date gets a second post."""
        async with self._db.transaction() as tx:
            now, old = self._now(), (await plan(tx, guild_id)).schedule
            day = await latest(tx, guild_id)
            if day and day.closes_at > now and (new.minute, new.zone) != (old.minute, old.zone):
                date = max(day.date, new.local_date(day.sent_at) if day.sent_at else new.day_at(now))
                await days.move(tx, day.id, date.isoformat(), max(now, new.start(date + ONE_DAY)))
                day = await latest(tx, guild_id)
            due_at = _first_post(new, day, now) if new.channel_id else None
            await days.set_schedule(tx, guild_id, new.channel_id, new.minute, new.zone, due_at)
        self.wake_in(0)
        return Plan(new, due_at)

    async def settle_due(self) -> float:
        """Declare one batch of the results that are due, and return the seconds until the next."""
        async with self._db.transaction() as tx:
            now = self._now()
            for row in await days.soonest_to_settle(tx, _SETTLE_BATCH):
                if row["settle_at"] <= now:
                    await scorer.settle(tx, day_from(row), now)
                    if row["played"]:
                        # While streaks are alive there is always a running day, whose close shows an outage.
                        await self.open_today(tx, row["guild_id"])
            waiting = await days.soonest_to_settle(tx, 1)
        return float(waiting[0]["settle_at"]) - now if waiting else DAY


async def plan(source: Source, guild_id: int) -> Plan:
    if row := await days.schedule(source, guild_id):
        return Plan(Schedule(row["channel_id"], row["minute"], row["zone"]), row["due_at"], row["trouble"])
    return Plan(Schedule())


async def latest(source: Source, guild_id: int) -> Day | None:
    row = await days.latest(source, guild_id)
    return day_from(row) if row else None


async def by_id(source: Source, day_id: int, guild_id: int | None = None) -> Day:
    """With a `guild_id`, only a day of that server."""
    row = await days.by_id(source, day_id)
    if row is None or guild_id not in (None, row["guild_id"]):
        raise Refused("That daily is no longer stored. `/cribbage daily` plays today's.")
    return day_from(row)


def _first_post(schedule: Schedule, day: Day | None, now: float) -> float:
    """At the chosen time today, or at once if that has passed and today has had no post."""
    running = day if day and day.closes_at > now else None
    if running and running.message_id:
        return running.closes_at
    date = max(schedule.local_date(now), running.date) if running else schedule.local_date(now)
    closes_at = schedule.start(date + ONE_DAY)
    return max(now, schedule.start(date)) if closes_at - now >= LEAST_TIME_LEFT else closes_at
