"""An event's thread, its entry in the calendar, and the check of its members. Nothing waits for these."""

import logging
from contextlib import suppress
from functools import partial

import discord

from bot.delivery.calendar import Entry
from bot.delivery.errands import Work
from bot.delivery.faults import Fault, Undelivered
from bot.delivery.members import Asker
from bot.delivery.wiring import Delivery
from bot.events.formats.kinds import format_of
from bot.events.model import Event, Stage
from bot.events.service import EventService
from bot.events.ui import post
from bot.events.ui.members import drop_outsiders
from bot.runtime.clock import Now
from bot.runtime.durations import DAY, HOUR, MINUTE
from bot.runtime.errors import Refused

log = logging.getLogger(__name__)

# The calendar wants an end. A night of nine games takes about this long.
_CALENDAR_SECONDS = 3 * HOUR
# This long before a start, those who have left the server since they joined are taken out.
_CHECK_SECONDS = MINUTE


class EventErrands:
    def __init__(self, delivery: Delivery, events: EventService, now: Now) -> None:
        self._delivery = delivery
        self._events = events
        self._now = now
        # The errands that are due later, by name, each with its time.
        self._waiting: dict[str, tuple[float, Work]] = {}
        self._job = delivery.add_job("events' errands", self._run_due)

    def start(self, event: Event) -> None:
        """Start the errands that the event needs. Each loads the event again, as it may run much later."""
        if self._wants_thread(event):
            self._run(f"event {event.id}: its thread", partial(self._open_thread, event.id))
        if self._calendar_is_stale(event):
            self._run(f"event {event.id}: its calendar entry", partial(self._keep_calendar, event.id))
        self._waiting.pop(name := f"event {event.id}: its members", None)
        if event.stage is Stage.ENTRY and (wait := (event.starts_at or 0) - _CHECK_SECONDS - self._now()) > 0:
            self.later(name, wait, partial(self._check_members, event.id))

    def later(self, name: str, seconds: float, work: Work) -> None:
        """Run an errand after a wait, unless one of this name is already waiting."""
        if name not in self._waiting:
            self._waiting[name] = self._now() + seconds, work
            self._job.wake_in(seconds)

    async def _run_due(self) -> float:
        for name in [name for name, (at, _) in self._waiting.items() if at <= self._now()]:
            self._run(name, self._waiting.pop(name)[1])
        return min((at - self._now() for at, _ in self._waiting.values()), default=DAY)

    def _run(self, name: str, work: Work) -> None:
        async def while_stored() -> None:
            with suppress(Refused):
                await work()

        self._delivery.errands.start(name, while_stored)

    async def _check_members(self, event_id: int) -> None:
        asker = Asker(self._delivery.sender, self._delivery.client.get_guild)
        if (event := await self._events.get(event_id)).stage is Stage.ENTRY:
            await drop_outsiders(asker, self._events, event, _CHECK_SECONDS)

    def _wants_thread(self, event: Event) -> bool:
        """Whether to open the thread now. It opens once two have entered, to be ready for the first table."""
        has_tables = format_of(event).together and not event.plan.real_boards
        ready = event.open and bool(event.message_id) and len(event.present) > 1
        return has_tables and ready and event.thread_id is None

    async def _open_thread(self, event_id: int) -> None:
        event, thread_id = await self._events.get(event_id), 0
        if not self._wants_thread(event):
            return
        channel = self._delivery.client.get_channel(event.channel_id)
        if isinstance(channel, discord.TextChannel):
            allowed = channel.permissions_for(channel.guild.me)
            if allowed.create_public_threads and allowed.send_messages_in_threads:
                try:
                    thread_id = await self._delivery.sender.open_thread(
                        event.channel_id, event.message_id or 0, event.plan.name
                    )
                except Undelivered as failure:
                    if failure.fault is Fault.PASSING:
                        raise
                    log.info("event %d has no thread (%s)", event.id, failure)
        await self._events.note_messages(event.id, thread_id=thread_id)

    def _is_ahead(self, event: Event) -> bool:
        return (event.starts_at or 0) > self._now() + MINUTE

    def _calendar_is_stale(self, event: Event) -> bool:
        """Whether the calendar entry needs making, changing or removing. One that has begun is left alone."""
        wanted = self._wants_entry(event)
        if event.scheduled_id:
            return event.calendar_shows != event.revised_at or (self._is_ahead(event) and not wanted)
        return wanted and bool(event.message_id) and self._delivery.calendar.allowed(event.guild_id)

    def _wants_entry(self, event: Event) -> bool:
        """Whether the event belongs in the calendar. All can read that, so private channels stay out."""
        waiting = event.stage is Stage.ENTRY and self._is_ahead(event)
        return waiting and self._delivery.calendar.everyone_sees(event.channel_id)

    async def _keep_calendar(self, event_id: int) -> None:
        event, calendar = await self._events.get(event_id), self._delivery.calendar
        if not self._calendar_is_stale(event):
            return
        entry = _calendar_entry(event) if self._wants_entry(event) else None
        entry_id = event.scheduled_id
        if entry_id and not (entry and await self._update_entry(event, entry_id, entry)):
            await calendar.remove(event.guild_id, entry_id)
            entry_id = None
        if entry and not entry_id:
            entry_id = await calendar.add(event.guild_id, entry)
        await self._events.note_messages(event.id, scheduled_id=entry_id, calendar_shows=event.revised_at)

    async def _update_entry(self, event: Event, entry_id: int, entry: Entry) -> bool:
        """Update a calendar entry. Returns False if it cannot be, because it has begun or been deleted."""
        try:
            await self._delivery.calendar.change(event.guild_id, entry_id, entry)
        except Undelivered as failure:
            if failure.fault is Fault.PASSING:
                raise
            return False
        return True


def _calendar_entry(event: Event) -> Entry:
    assert event.starts_at is not None
    link = f"https://discord.com/channels/{event.guild_id}/{event.channel_id}/{event.message_id}"
    description = f"{post.describe(event)}. To play, press Join on its post: {link}"
    return Entry(event.plan.name, description, link, event.starts_at, event.starts_at + _CALENDAR_SECONDS)
