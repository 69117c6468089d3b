"""A server's run of days: opening each, closing it, and moving the hour at which they turn."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import NamedTuple, Protocol

from bot.daily import scorer
from bot.daily.day import DailyKind, Day, day_from, month_of
from bot.daily.notices import DailyDue
from bot.daily.square import new_deal
from bot.rules.cards import to_codes
from bot.runtime.clock import Now
from bot.runtime.durations import DAY, HOUR
from bot.runtime.errors import Refused
from bot.runtime.limits import Throttle
from bot.runtime.notices import Notices
from bot.runtime.schedule import ONE_DAY, Schedule
from db import Database, Transaction, settings
from db.daily import days
from db.daily.attempts import Attempts
from db.reading import Source

# A deal with less time left than this is not worth a post: the next one's is about to come.
LEAST_TIME_LEFT = HOUR
# A day that closes further off than this must have been opened by a clock that was ahead.
FURTHEST_CLOSE = 3 * DAY
# After being cut off from Discord for this long, the days that were running are excused.
LONG_OUTAGE = 12 * HOUR
_CUT_OFF_AT = "daily_cut_off_at"
_SETTLE_BATCH = 50


class Plan(NamedTuple):
    """What an admin is told: the schedule, the next post, why the last failed, and what is on offer."""

    schedule: Schedule
    due_at: float | None = None
    trouble: str = ""
    offered: tuple[DailyKind, ...] = tuple(DailyKind)


class DayChallenge(Protocol):
    """What the calendar asks of a `Challenge`."""

    @property
    def attempts(self) -> Attempts: ...
    async def recount(self, tx: Transaction, day: Day, user_id: int) -> None: ...
    async def end_streaks(self, tx: Transaction, today: Day) -> None: ...
    async def erase(self, tx: Transaction, user_id: int) -> None: ...


class Calendar:
    def __init__(self, db: Database, now: Now, notices: Notices | None = None) -> None:
        self._db = db
        self._now = now
        self._server_lists = Throttle(now, burst=5, seconds_each=20)
        self.notices = notices or Notices()
        self.challenges: dict[DailyKind, DayChallenge] = {}

    def wake_in(self, seconds: float) -> None:
        """Announce that a closing or a post is due."""
        self.notices.publish(DailyDue(seconds))

    def _wake_after_commit(self, seconds: float) -> None:
        self._db.after_commit(lambda: self.wake_in(seconds))

    async def stored(self, guild_id: int, day_id: int) -> Day:
        return await by_id(self._db, day_id, guild_id)

    async def today(self, guild_id: int) -> Day:
        """The running day, which is dealt when it is first asked for."""
        row = await days.latest(self._db, guild_id)
        if row and row["settle_at"] and 0 < row["closes_at"] - self._now() <= FURTHEST_CLOSE:
            return day_from(row)
        async with self._db.transaction() as tx:
            return await self.open_today(tx, guild_id)

    async def open_today(self, tx: Transaction, guild_id: int) -> Day:
        now, last = self._now(), await self._latest(tx, guild_id)
        if last and last.closes_at > now:
            return last
        schedule = (await plan(tx, guild_id)).schedule
        number, follows, back_at, today = 1, 0, 0.0, schedule.day_at(now)
        if last:
            await scorer.settle(tx, last, now)
            back_at = min((await by_id(tx, last.id)).back_at, now)
            # Counted from the last close, so that a change of time zone breaks no streak.
            number = last.number + 1 + (today - schedule.day_at(last.closes_at)).days
            # Nor do days that closed in an outage, or too soon after one for a post, break a streak.
            spared = schedule.start(today) < back_at + LEAST_TIME_LEFT
            follows = last.follows if spared or (last.excused and number == last.number + 1) else number - 1
            today = max(today, last.date + ONE_DAY)
        closes_at = schedule.start(today + ONE_DAY)
        await days.insert(
            tx,
            {
                "guild_id": guild_id,
                "number": number,
                "follows": follows,
                "back_at": back_at,
                "date": today.isoformat(),
                "month": month_of(today),
                "cards": to_codes(new_deal()),
                "closes_at": closes_at,
            },
        )
        opened = await latest(tx, guild_id)
        assert opened is not None
        for challenge in self.challenges.values():
            await challenge.end_streaks(tx, opened)
        self._wake_after_commit(closes_at - now)
        return opened

    async def plan(self, guild_id: int) -> Plan:
        return await plan(self._db, guild_id)

    async def zone(self, guild_id: int) -> str | None:
        """The server's time zone, or None if its admins have set nothing."""
        row = await days.schedule(self._db, guild_id)
        return row["zone"] if row else None

    async def servers_of(self, user_id: int) -> list[int]:
        """The servers where a person has played. Each costs a call to Discord, so the asking is limited."""
        if wait := self._server_lists.charge(user_id):
            raise Refused(f"You have just asked for your servers several times. Try again in {wait} seconds.")
        return await days.servers_of(self._db, user_id)

    async def reschedule(
        self, guild_id: int, new: Schedule, switches: Mapping[DailyKind, bool] | None = None
    ) -> Plan:
        """Change the schedule. The running day keeps its deal and results, and no date gets a second post."""
        async with self._db.transaction() as tx:
            now, old = self._now(), (await plan(tx, guild_id)).schedule
            day = await self._latest(tx, guild_id)
            if day and day.closes_at > now and (new.minute, new.zone) != (old.minute, old.zone):
                day = await self._move(tx, day, *await _moved_to(tx, day, new, now))
            for kind, offered in (switches or {}).items():
                await days.set_offered(tx, guild_id, kind, offered=offered)
            if day and switches:
                await days.touch(tx, guild_id, day.number)
            due_at = _first_post(new, day, now) if new.channel_id else None
            await days.set_schedule(tx, guild_id, new.channel_id, new.minute, new.zone, due_at)
            planned = await plan(tx, guild_id)
        self.wake_in(0)
        return planned

    async def settle_due(self) -> float:
        """Declare one batch of the results that are due, and return the seconds until the next."""
        async with self._db.transaction() as tx:
            now = self._now()
            for row in await days.soonest_to_settle(tx, _SETTLE_BATCH):
                if row["settle_at"] <= now:
                    await scorer.settle(tx, day_from(row), now)
                    if row["attempted"]:
                        # Keep a day running while streaks are alive, so that an outage shows as a missed
                        # close.
                        await self.open_today(tx, row["guild_id"])
            waiting = await days.soonest_to_settle(tx, 1)
        return float(waiting[0]["settle_at"]) - now if waiting else DAY

    async def note_connection(self, *, connected: bool) -> None:
        """Say whether players can reach the bot. The start of an outage is stored, to outlast a restart."""
        now, since = self._now(), await settings.meta(self._db, _CUT_OFF_AT)
        if connected == (since is None):
            return
        async with self._db.transaction() as tx:
            if since is None:
                await settings.set_meta(tx, _CUT_OFF_AT, repr(now))
                return
            if now - float(since) >= LONG_OUTAGE:
                await days.excuse_open(tx, float(since))
            await settings.drop_meta(tx, _CUT_OFF_AT)

    async def mend_clock(self) -> None:
        """Undo what a clock that was ahead has left, also in servers where nobody is playing."""
        while ahead := await days.due_after(self._db, self._now() + FURTHEST_CLOSE, _SETTLE_BATCH):
            async with self._db.transaction() as tx:
                for guild_id in ahead:
                    await self._bring_back(tx, guild_id)

    async def boards_changed(self, tx: Transaction, guild_id: int) -> None:
        """Have the newest post redrawn."""
        if day := await latest(tx, guild_id):
            await days.touch(tx, guild_id, day.number)
            self._wake_after_commit(0)

    async def take_up_backup(self, tx: Transaction) -> None:
        """After a restore, stop ranking attempts at the open days, whose cards anyone may have seen."""
        await days.set_restored(tx, self._now() - DAY)

    async def erase_person(self, tx: Transaction, user_id: int) -> None:
        for challenge in self.challenges.values():
            await challenge.erase(tx, user_id)

    async def erase_server(self, tx: Transaction, guild_id: int) -> None:
        await days.erase_server(tx, guild_id)

    async def _latest(self, tx: Transaction, guild_id: int) -> Day | None:
        day = await latest(tx, guild_id)
        # A day that is settled before its close was also settled by a clock that was ahead.
        if day and day.closes_at > self._now() + (0 if day.settled else FURTHEST_CLOSE):
            await self._bring_back(tx, guild_id)
            return await latest(tx, guild_id)
        return day

    async def _bring_back(self, tx: Transaction, guild_id: int) -> None:
        """Make a day that was opened while the clock was ahead into today's. Nothing played is lost."""
        now, schedule, day = self._now(), (await plan(tx, guild_id)).schedule, await latest(tx, guild_id)
        await days.bring_back(tx, guild_id, now)
        if day and day.closes_at > now:
            today = schedule.day_at(now)
            await self._move(tx, day, today, schedule.start(today + ONE_DAY))
        await days.set_due(tx, guild_id, now)
        self._wake_after_commit(0)

    async def _move(self, tx: Transaction, day: Day, to: date, closes_at: float) -> Day:
        await days.move(tx, day.id, to.isoformat(), closes_at)
        if month_of(to) != day.month:
            await days.set_month(tx, day.id, month_of(to))
            for challenge in self.challenges.values():
                for user_id in await challenge.attempts.players(tx, day.id, ranked=True):
                    await challenge.recount(tx, day, user_id)
                    await challenge.recount(tx, replace(day, month=month_of(to)), user_id)
        return await by_id(tx, day.id)


async def plan(source: Source, guild_id: int) -> Plan:
    if (row := await days.schedule(source, guild_id)) is None:
        return Plan(Schedule())
    off = await days.challenges_off(source, guild_id)
    schedule = Schedule(row["channel_id"], row["minute"], row["zone"])
    return Plan(schedule, row["due_at"], row["trouble"], tuple(kind for kind in DailyKind if kind not in off))


async def latest(source: Source, guild_id: int) -> Day | None:
    row = await days.latest(source, guild_id)
    return day_from(row) if row else None


async def by_id(source: Source, day_id: int, guild_id: int | None = None, tag: int | None = None) -> Day:
    """A day by its id. Refused if it does not match a given `guild_id`, or a button's `tag`."""
    row = await days.by_id(source, day_id)
    if row is None or guild_id not in (None, row["guild_id"]) or tag not in (None, row["tag"]):
        raise Refused("That daily is no longer stored. `/cribbage daily` plays today's.")
    return day_from(row)


async def _moved_to(tx: Transaction, day: Day, new: Schedule, now: float) -> tuple[date, float]:
    """The running day's date and close under a new schedule."""
    to = max(day.date, new.local_date(day.sent_at) if day.sent_at else new.day_at(now))
    # Never tomorrow's date, unless the day before this one has had today's.
    to = min(to, new.local_date(now))
    if before := await days.latest(tx, day.guild_id, day.number):
        to = max(to, min(day_from(before).date + ONE_DAY, day.date))
    closes_at = new.start(to + ONE_DAY)
    # A day is not ended on the spot, so that an admin who chose the wrong zone can take it back.
    return to, closes_at if closes_at > now else min(day.closes_at, now + LEAST_TIME_LEFT)


def _first_post(schedule: Schedule, day: Day | None, now: float) -> float:
    """When the first post is due: at today's chosen time, or at once if that has passed with no post."""
    running = day if day and day.closes_at > now else None
    if running and running.message_id:
        return running.closes_at
    today = max(schedule.local_date(now), running.date) if running else schedule.local_date(now)
    closes_at = schedule.start(today + ONE_DAY)
    return max(now, schedule.start(today)) if closes_at - now >= LEAST_TIME_LEFT else closes_at
