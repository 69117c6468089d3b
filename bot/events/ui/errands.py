"""An event's thread and its entry in the server's calendar. Nothing waits for either."""

import logging
from collections import defaultdict
from functools import partial

import discord

from bot.delivery.calendar import Entry
from bot.delivery.faults import Fault, Undelivered
from bot.delivery.wiring import Delivery
from bot.events.kinds import format_of
from bot.events.model import Event, Stage
from bot.events.service import EventService
from bot.events.ui import post
from bot.runtime.clock import Now
from bot.runtime.durations import HOUR, MINUTE

log = logging.getLogger(__name__)

# The calendar wants an end. A night of nine games takes about this long.
_CALENDAR_SECONDS = 3 * HOUR


class EventErrands:
    def __init__(self, delivery: Delivery, events: EventService, now: Now) -> None:
        self._delivery = delivery
        self._events = events
        self._now = now
        # For each running event, the numbers of the entrants who have been added to its thread.
        self._added: defaultdict[int, set[int]] = defaultdict(set)

    def start(self, event: Event) -> None:
        """Begin whatever the event is owed. Each errand reads it afresh, as it may run much later."""
        start = self._delivery.errands.start
        if self._wants_thread(event):
            start(f"event {event.id}: its thread", partial(self._open_thread, event.id))
        if self._calendar_is_stale(event):
            start(f"event {event.id}: its calendar entry", partial(self._keep_calendar, event.id))
        if not event.open:
            self._added.pop(event.id, None)

    async def add_players(self, event_id: int) -> None:
        """Only then does Discord list the thread for them."""
        event = await self._events.get(event_id)
        if event.thread_id and event.open:
            added = self._added[event_id]
            for entrant in event.present:
                if entrant.user_id and entrant.number not in added:
                    await self._delivery.sender.add_to_thread(event.thread_id, entrant.user_id)
                    added.add(entrant.number)

    def _wants_thread(self, event: Event) -> bool:
        """It is opened as soon as there could be a game, so that it is there before the first table."""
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
        """An entry whose time has come is left, as Discord shows that it is on."""
        waiting = event.stage is Stage.ENTRY and self._is_ahead(event)
        if event.scheduled_id:
            return event.calendar_shows != event.revised_at or (self._is_ahead(event) and not waiting)
        return waiting and bool(event.message_id) and self._delivery.calendar.allowed(event.guild_id)

    async def _keep_calendar(self, event_id: int) -> None:
        event, calendar = await self._events.get(event_id), self._delivery.calendar
        if not self._calendar_is_stale(event):
            return
        entry = _calendar_entry(event) if event.stage is Stage.ENTRY and self._is_ahead(event) else None
        entry_id = event.scheduled_id
        if entry_id and not (entry and await self._changed(event, entry_id, entry)):
            await calendar.remove(event.guild_id, entry_id)
            entry_id = None
        if entry and not entry_id:
            entry_id = await calendar.add(event.guild_id, entry)
        await self._events.note_messages(event.id, scheduled_id=entry_id, calendar_shows=event.revised_at)

    async def _changed(self, event: Event, entry_id: int, entry: Entry) -> bool:
        """An entry that has begun or been deleted cannot be moved."""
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
