"""When each event takes its next step: after every change, when its time comes, and after a restart."""

import asyncio
import logging
from typing import NamedTuple

from bot.events.model import Stage
from bot.events.scheduling import progress
from bot.events.scheduling.runner import Runner
from bot.events.store import EventChanged
from bot.runtime.clock import Now, TableClock
from bot.runtime.durations import DAY, MINUTE
from bot.runtime.errors import Refused
from bot.runtime.notices import Notices
from bot.runtime.tasks import Tasks
from bot.tables.notices import TableBroken, TableChanged
from bot.tables.setup import Pace
from db import Database, StorageError, events

log = logging.getLogger(__name__)

RETRY_SECONDS = 30
_CLOSING_SECONDS = 2


class EventStepped(NamedTuple):
    """An event has taken every step that it had at this version, and can be drawn."""

    event_id: int
    version: int


class SweepDue(NamedTuple):
    """`Scheduler.sweep` should run within this many seconds."""

    seconds: float


class Scheduler:
    def __init__(self, db: Database, runner: Runner, notices: Notices, clock: TableClock, now: Now) -> None:
        self._db = db
        self._runner = runner
        self._notices = notices
        self._clock = clock
        self._now = now
        self._tasks = Tasks()
        # The events that wait for a step, in the order that they were woken.
        self._woken: dict[int, None] = {}
        self._stepping: asyncio.Task[None] | None = None
        self._failed: set[int] = set()
        self._caught_up = False
        notices.subscribe(EventChanged, lambda changed: self.wake(changed.event_id))
        notices.subscribe(TableChanged, self._table_changed)
        notices.subscribe(TableBroken, self._table_broken)

    def wake(self, event_id: int) -> None:
        """Queue an event's next steps, without waiting for them."""
        self._woken[event_id] = None
        if self._stepping is None:
            self._stepping = self._tasks.spawn(self._step_all(), "events: steps")

    async def wake_for_qualifiers(self, guild_id: int) -> None:
        """Wake the knockouts whose qualifiers depend on a night's results or a season's cards."""
        for event_id in await events.waiting_for_qualifiers(self._db, guild_id):
            self.wake(event_id)

    async def at_rest(self) -> None:
        """Returns once no event has a step to take."""
        while self._stepping:
            await asyncio.wait([self._stepping])

    async def sweep(self) -> float:
        """Wake the events whose time has come. Returns the seconds until it is worth asking again."""
        now, clock, timers = self._now(), self._clock.read(), await events.timers(self._db)
        due, self._failed, waits = self._failed, set(), {}
        if not self._caught_up:
            due |= {*(row["id"] for row in timers), *await events.undrawn(self._db)}
            self._caught_up = True
        for row in timers:
            wait = DAY if row["due_on"] is None else row["due_on"] - clock
            if row["stage"] == Stage.ENTRY and row["starts_at"] is not None:
                if progress.misdated(row["first_at"], row["starts_at"], now):
                    wait = 0
                elif row["overdue_on"] is None:
                    wait = row["starts_at"] - now
                elif row["starts_at"] > now:
                    wait = 0
            waits[row["id"]] = wait
        for event_id in sorted(due | {event_id for event_id, wait in waits.items() if wait <= 0}):
            self.wake(event_id)
        gap = min((wait for wait in waits.values() if wait > 0), default=DAY)
        # A long wait is taken in steps, in case the date is put right or the machine sleeps meanwhile.
        return min(gap, max(MINUTE, gap / 10))

    async def close(self) -> None:
        await self._tasks.close(_CLOSING_SECONDS)

    async def _step_all(self) -> None:
        try:
            while self._woken:
                del self._woken[event_id := next(iter(self._woken))]
                try:
                    await self._step(event_id)
                except Refused as gone:
                    log.info("event %d was left as it is: %s", event_id, gone)
                except StorageError as failure:
                    log.warning("event %d will be tried again: %s", event_id, failure)
                    self._retry(event_id)
                except Exception:
                    log.exception("event %d failed, and will be tried again", event_id)
                    self._retry(event_id)
        finally:
            self._stepping = None

    async def _step(self, event_id: int) -> None:
        event = await self._runner.step(event_id)
        if event.due_on is not None:
            self._notices.publish(SweepDue(event.due_on - self._clock.read()))
        if event.stage is Stage.ENTRY and event.starts_at and event.overdue_on is None:
            self._notices.publish(SweepDue(min(event.starts_at - self._now(), RETRY_SECONDS)))
        self._notices.publish(EventStepped(event_id, event.version))
        if event.stage is Stage.FINISHED:
            await self.wake_for_qualifiers(event.guild_id)
        if event.next_id and event.next_id in await events.undrawn(self._db):
            self.wake(event.next_id)

    def _retry(self, event_id: int) -> None:
        self._failed.add(event_id)
        self._notices.publish(SweepDue(RETRY_SECONDS))

    def _table_changed(self, notice: TableChanged) -> None:
        before, table = notice
        if before and table.origin and table.open:
            turned = table.setup.pace is Pace.RELAXED and table.awaited != before.awaited
            if turned or table.lateness != before.lateness:
                self.wake(table.origin.event_id)

    def _table_broken(self, _: TableBroken) -> None:
        self._caught_up = False
        self._notices.publish(SweepDue(0))
