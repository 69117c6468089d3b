"""Keeping events going: each takes its next step when it is woken, and its messages follow."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.delivery.faults import Undelivered
from bot.delivery.recurring import RETRY_SECONDS, RecurringJob
from bot.delivery.reply import Reply
from bot.events.kinds import format_of
from bot.events.model import Event, Stage, State
from bot.events.runner import Runner
from bot.events.service import EventService
from bot.events.store import EventTouched
from bot.events.ui.messages import EventMessages
from bot.events.ui.post import post_screen
from bot.events.ui.scenes import Scenes
from bot.runtime.clock import Now, TableClock
from bot.runtime.errors import Refused, StorageError
from bot.runtime.tasks import Tasks
from bot.standings.reports import ReportChanged
from bot.tables.notices import TableBroken, TableChanged
from bot.tables.setup import Pace

log = logging.getLogger(__name__)

# By then the first hands have been tried, and it is known whom no DM reaches.
CALL_AFTER_SECONDS = 8
CLOSING_SECONDS = 2


class _OneAtATime:
    """Does a piece of work for each event, merging the requests that come while it is under way."""

    def __init__(
        self, tasks: Tasks, work: Callable[[int], Awaitable[None]], failed: Callable[[int], None]
    ) -> None:
        self._tasks = tasks
        self._work = work
        self._failed = failed
        # The events that are being worked on, each with whether it has been asked for again.
        self._wanted: dict[int, bool] = {}

    def ask(self, event_id: int) -> None:
        if event_id not in self._wanted:
            self._tasks.spawn(self._run(event_id), f"event {event_id}")
        self._wanted[event_id] = True

    async def _run(self, event_id: int) -> None:
        try:
            while self._wanted[event_id]:
                self._wanted[event_id] = False
                await self._work(event_id)
        except Refused as gone:
            log.info("event %d was left as it is: %s", event_id, gone)
        except (Undelivered, StorageError) as failure:
            log.warning("event %d will be tried again: %s", event_id, failure)
            self._failed(event_id)
        except Exception:
            log.exception("event %d failed, and will be tried again", event_id)
            self._failed(event_id)
        finally:
            del self._wanted[event_id]


class EventDriver:
    """Steps and drawings run apart, so that a slow edit never keeps anyone waiting for a game."""

    def __init__(
        self,
        events: EventService,
        runner: Runner,
        scenes: Scenes,
        messages: EventMessages,
        clock: TableClock,
        now: Now,
    ) -> None:
        self._events = events
        self._runner = runner
        self._scenes = scenes
        self._messages = messages
        self._clock = clock
        self._now = now
        self._tasks = Tasks()
        self._steps = _OneAtATime(self._tasks, self._step, self._retry)
        self._drawings = _OneAtATime(self._tasks, self._draw, self._retry)
        # The version at which each event's latest step left it. Only that one may be marked as drawn.
        self._stepped: dict[int, int] = {}
        # The events whose post is being sent as the answer to a command.
        self._answering: set[int] = set()
        self._failed: set[int] = set()
        self._caught_up = False
        self.job = RecurringJob("events", self._sweep)

    def touched(self, notice: EventTouched) -> None:
        self._steps.ask(notice.event_id)

    async def answer_with_post(self, reply: Reply, event: Event) -> None:
        self._answering.add(event.id)
        try:
            if message_id := await reply.public(post_screen(await self._scenes.of(event))):
                await self._events.note_messages(event.id, message_id=message_id)
        finally:
            self._answering.discard(event.id)
            self._steps.ask(event.id)

    async def close(self) -> None:
        await self._tasks.close(CLOSING_SECONDS)

    async def _sweep(self) -> float:
        due, seconds = await self._runner.due()
        if not self._caught_up:
            due += await self._runner.interrupted()
            self._caught_up = True
        for event_id in {*due, *self._failed}:
            self._steps.ask(event_id)
        self._failed.clear()
        return seconds

    def _retry(self, event_id: int) -> None:
        self._failed.add(event_id)
        self.job.wake_in(RETRY_SECONDS)

    def table_changed(self, notice: TableChanged) -> None:
        before, table = notice
        if before and table.origin and table.open:
            turned = table.setup.pace is Pace.RELAXED and table.awaited != before.awaited
            if turned or table.lateness != before.lateness:
                self._steps.ask(table.origin.event_id)

    def table_broken(self, _: TableBroken) -> None:
        self._caught_up = False
        self.job.wake_in(0)

    def report_changed(self, change: ReportChanged) -> None:
        if change.report.event:
            self._steps.ask(change.report.event.event_id)

    async def _step(self, event_id: int) -> None:
        if event_id in self._answering:
            return
        event = await self._runner.advance(event_id)
        if event.open and event.message_id is None:
            event = await self._messages.post(event)
        if any(fixture.state is State.PAIRED for fixture in event.fixtures):
            together = format_of(event).together
            event = await self._messages.open_thread(event) if together else event
            await self._runner.open_games(event_id)
            if together and not event.thread_id and event.call_id is None:
                self._tasks.spawn(self._call_soon(event_id), f"event {event_id}: the call")
        if event.due_on is not None:
            self.job.wake_in(event.due_on - self._clock.read())
        if event.stage is Stage.ENTRY and event.starts_at and event.overdue_on is None:
            self.job.wake_in(min(event.starts_at - self._now(), RETRY_SECONDS))
        self._stepped[event_id] = event.version
        self._drawings.ask(event_id)

    async def _draw(self, event_id: int) -> None:
        version, event = self._stepped.pop(event_id), await self._events.get(event_id)
        await self._messages.draw(event)
        await self._runner.drawn(event_id, version)
        if event.next_id and (await self._events.get(event.next_id)).message_id is None:
            self._steps.ask(event.next_id)

    async def _call_soon(self, event_id: int) -> None:
        await asyncio.sleep(CALL_AFTER_SECONDS)
        with suppress(Refused, StorageError, Undelivered):
            await self._messages.call(await self._events.get(event_id))
