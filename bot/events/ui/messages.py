"""An event on Discord: its post, thread, podium and alerts, and its entry in the server's calendar."""

import logging
from collections import defaultdict
from datetime import UTC, datetime
from typing import Any

import discord

from bot.delivery.faults import Fault, Undelivered
from bot.delivery.screen import Screen
from bot.delivery.wiring import Delivery
from bot.events.model import Event, Stage
from bot.events.service import EventService
from bot.events.ui import alerts, post
from bot.events.ui.scenes import Scenes
from bot.events.ui.words import Scene
from bot.players.preferences import DirectMessages, Preferences
from bot.runtime.clock import Now
from bot.runtime.durations import DAY, HOUR, MINUTE

log = logging.getLogger(__name__)

# The calendar wants an end. A night of nine games takes about this long.
_CALENDAR_SECONDS = 3 * HOUR


class EventMessages:
    """Each method raises `Undelivered` only for a passing fault. Any other is dealt with here."""

    def __init__(
        self, delivery: Delivery, events: EventService, scenes: Scenes, preferences: Preferences, now: Now
    ) -> None:
        self._client, self._sender, self._alerts = delivery.client, delivery.sender, delivery.alerts
        self._events = events
        self._scenes = scenes
        self._preferences = preferences
        self._now = now
        # For each open event, the hash of what its post shows, and the alerts that have been handed over.
        self._shown: dict[int, int] = {}
        self._told: defaultdict[int, set[tuple[int, str]]] = defaultdict(set)

    async def post(self, event: Event) -> Event:
        """Send the post, or send it again. Where the bot may not, the event goes on by DM."""
        screen = post.post_screen(await self._scenes.of(event))
        message_id = await self._send(event, screen, f"post:{event.message_id}")
        return await self._events.note_messages(event.id, message_id=message_id)

    async def open_thread(self, event: Event) -> Event:
        """One try for each round of pairings: a game does not wait for a thread."""
        if event.thread_id is not None or not event.message_id:
            return event
        channel = self._client.get_channel(event.channel_id)
        thread_id = 0
        if isinstance(channel, discord.TextChannel):
            allowed = channel.permissions_for(channel.guild.me)
            if allowed.create_public_threads and allowed.send_messages_in_threads:
                try:
                    thread_id = await self._sender.open_thread(
                        event.channel_id, event.message_id, event.plan.name
                    )
                except Undelivered as failure:
                    log.info("event %d has no thread (%s)", event.id, failure)
                    if failure.fault is Fault.PASSING:
                        return event
        return await self._events.note_messages(event.id, thread_id=thread_id)

    async def call(self, event: Event) -> None:
        """With no thread, those whom no DM reaches are named once in the channel."""
        if event.call_id is not None or not event.open:
            return
        members, dms = (one.user_id for one in event.present if one.user_id), self._preferences.dms
        if unreached := [user_id for user_id in members if await dms(user_id) is not DirectMessages.ON]:
            call_id = await self._send(event, post.call_screen(event, unreached), "call")
            await self._events.note_messages(event.id, call_id=call_id)

    async def draw(self, event: Event) -> None:
        scene = await self._scenes.of(event)
        # Its ending is told once, and not again when a result is corrected months later.
        if event.open or self._now() - (event.ended_at or 0) < DAY:
            self._tell(scene)
        await self._keep_calendar(event)
        screen = post.post_screen(scene)
        if event.message_id and self._shown.get(event.id) != hash(screen):
            self._shown.pop(event.id, None)
            if await self._edit(event, event.message_id, screen):
                self._shown[event.id] = hash(screen)
            elif event.open:
                await self.post(event)
        if event.stage is Stage.FINISHED:
            if event.podium_id is None:
                podium_id = await self._send(event, post.podium_screen(event), "podium")
                await self._events.note_messages(event.id, podium_id=podium_id)
            elif event.podium_id:
                await self._edit(event, event.podium_id, post.podium_screen(event))
        if not event.open:
            self._shown.pop(event.id, None)
            self._told.pop(event.id, None)

    def _tell(self, scene: Scene) -> None:
        event, told = scene.event, self._told[scene.event.id]
        for user_id, screen, key in alerts.news(scene):
            # The entrant's number stands for them here, so that no id stays behind after an erasure.
            if (entrant := event.entrant_of(user_id)) and (entrant.number, key) not in told:
                told.add((entrant.number, key))
                self._alerts.tell(user_id, screen, key, event.thread_id or None)

    async def _send(self, event: Event, screen: Screen, key: str) -> int:
        """The message's id, or 0 if the channel will not take it."""
        try:
            return await self._sender.send(event.channel_id, screen, f"event:{event.id}:{event.tag}:{key}")
        except Undelivered as failure:
            await self._give_up(event, failure)
            return 0

    async def _edit(self, event: Event, message_id: int, screen: Screen) -> bool:
        """False if the message has been deleted."""
        try:
            await self._sender.edit(event.channel_id, message_id, screen)
        except Undelivered as failure:
            if failure.fault is Fault.MESSAGE_GONE:
                return False
            await self._give_up(event, failure)
        return True

    async def _give_up(self, event: Event, failure: Undelivered) -> None:
        if failure.fault is Fault.PASSING:
            raise failure
        level = logging.ERROR if failure.fault is Fault.REJECTED else logging.INFO
        log.log(level, "event %d cannot use its channel (%s)", event.id, failure)
        if failure.fault is Fault.CHANNEL_GONE:
            await self._events.lose_place(event.guild_id, event.channel_id)

    async def _keep_calendar(self, event: Event) -> None:
        """Add the event while it is to come, and take it out if it starts early or is called off."""
        http, guild = self._client.http, self._client.get_guild(event.guild_id)
        if guild is None or event.starts_at is None or event.starts_at < self._now() + MINUTE:
            return
        allowed, scheduled_id = guild.me.guild_permissions, event.scheduled_id
        waiting = event.stage is Stage.ENTRY
        wanted = scheduled_id is None and (allowed.create_events or allowed.manage_events)
        if not (wanted if waiting else scheduled_id):
            return
        # Noted first, so that a kill can lose the entry but never double it.
        await self._events.note_messages(event.id, scheduled_id=0)
        try:
            if waiting:
                made = await self._sender.call(
                    lambda: http.create_guild_scheduled_event(guild.id, **_calendar_entry(event))
                )
                await self._events.note_messages(event.id, scheduled_id=int(made["id"]))
            else:
                await self._sender.call(lambda: http.delete_scheduled_event(guild.id, scheduled_id or 0))
        except Undelivered as failure:
            log.info("the calendar entry of event %d was left as it is (%s)", event.id, failure)


def _calendar_entry(event: Event) -> dict[str, Any]:
    assert event.starts_at is not None
    start, end = (
        datetime.fromtimestamp(event.starts_at + s, UTC).isoformat() for s in (0, _CALENDAR_SECONDS)
    )
    link = f"https://discord.com/channels/{event.guild_id}/{event.channel_id}/{event.message_id}"
    return {
        "name": event.plan.name,
        "description": f"{post.describe(event)}. To play, press Join on its post: {link}",
        "privacy_level": discord.PrivacyLevel.guild_only.value,
        "entity_type": discord.EntityType.external.value,
        "entity_metadata": {"location": link},
        "scheduled_start_time": start,
        "scheduled_end_time": end,
    }
