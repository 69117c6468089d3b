"""An event in its channel: its post, the call at its start, and its podium."""

import logging
from functools import partial

from cachetools import LRUCache

from bot.delivery.faults import Fault, Undelivered
from bot.delivery.screen import Screen
from bot.delivery.wiring import Delivery
from bot.events.formats.kinds import format_of
from bot.events.model import Event, Stage
from bot.events.service import EventService
from bot.events.ui import post
from bot.events.ui.errands import EventErrands
from bot.events.ui.scenes import Scenes
from bot.events.ui.telling import Teller, key_of
from bot.players.preferences import DirectMessages, Preferences
from bot.runtime.clock import Now

log = logging.getLogger(__name__)

# After this long the first tables have woken an archived thread, and it is known whom no DM reaches.
_GATHER_AFTER_SECONDS = 8


class EventMessages:
    """Sends and edits an event's messages. Only passing faults are raised; the rest are dealt with here."""

    def __init__(
        self, delivery: Delivery, events: EventService, scenes: Scenes, preferences: Preferences, now: Now
    ) -> None:
        self._sender, self._dms = delivery.sender, delivery.dms
        self._events = events
        self._scenes = scenes
        self._preferences = preferences
        self._teller = Teller(delivery, now)
        self._errands = EventErrands(delivery, events, now)
        # The hash of what each post and podium shows.
        self._shown: LRUCache[int, int] = LRUCache(1024)

    async def post(self, event: Event) -> Event:
        """Send the post, or send it again. Where the bot may not, the event goes on by DM."""
        screen = post.post_screen(await self._scenes.of(event))
        message_id = await self._send(event, screen, f"post:{event.message_id}")
        return await self._events.note_messages(event.id, message_id=message_id)

    async def _call(self, event: Event) -> None:
        """Ping once in the channel those whom neither a DM nor the thread will reach soon."""
        if event.call_id is not None or not event.open:
            return
        members = (entrant.user_id for entrant in event.present if entrant.user_id)
        if unreached := [user_id for user_id in members if await self._unreached(event, user_id)]:
            call_id = await self._send(event, post.call_screen(event, unreached), "call")
            await self._events.note_messages(event.id, call_id=call_id)

    async def _unreached(self, event: Event, user_id: int) -> bool:
        """Whether their games will reach them neither by DM nor, for one who has DMs off, in the thread.

        A thread takes about one mention a second, which is too slow for a crowd whose DMs are not open yet.
        """
        if await self._preferences.dms(user_id) is DirectMessages.ON:
            return not await self._dms.is_open(user_id)
        return not event.thread_id

    async def draw(self, event: Event) -> None:
        scene = await self._scenes.of(event)
        self._teller.tell(scene)
        self._errands.start(event)
        if event.under_way and format_of(event).together:
            self._errands.later(
                f"event {event.id}: its players", _GATHER_AFTER_SECONDS, partial(self._gather, event.id)
            )
        deleted = event.message_id and not await self._edit(event, event.message_id, post.post_screen(scene))
        if deleted and event.open:
            await self.post(event)
        if event.podium_id:
            await self._edit(event, event.podium_id, post.podium_screen(event))
        elif event.podium_id is None and event.stage is Stage.FINISHED:
            podium_id = await self._send(event, post.podium_screen(event), "podium")
            await self._events.note_messages(event.id, podium_id=podium_id)

    async def _gather(self, event_id: int) -> None:
        await self._call(await self._events.get(event_id))
        await self._mention_players(await self._events.get(event_id))

    async def _mention_players(self, event: Event) -> None:
        """Mention the players in one message of the thread. A late arrival is added by editing it."""
        screen = post.roll_screen(event)
        if not (event.thread_id and event.open and screen.pings):
            return
        roll_id = event.roll_id
        try:
            if roll_id is None:
                roll_id = await self._sender.send(
                    event.thread_id, screen, key_of(event, "roll"), background=True
                )
                await self._events.note_messages(event.id, roll_id=roll_id)
            elif self._shown.get(roll_id) != hash(screen):
                await self._sender.edit(event.thread_id, roll_id, screen, background=True)
            self._shown[roll_id] = hash(screen)
        except Undelivered as failure:
            if failure.fault is Fault.PASSING:
                raise

    async def _send(self, event: Event, screen: Screen, key: str) -> int:
        """The message's id, or 0 if the channel will not take it."""
        try:
            return await self._sender.send(event.channel_id, screen, key_of(event, key))
        except Undelivered as failure:
            await self._give_up(event, failure)
            return 0

    async def _edit(self, event: Event, message_id: int, screen: Screen) -> bool:
        """False if the message has been deleted."""
        if self._shown.pop(message_id, None) != hash(screen):
            try:
                await self._sender.edit(event.channel_id, message_id, screen)
            except Undelivered as failure:
                if failure.fault is Fault.MESSAGE_GONE:
                    return False
                await self._give_up(event, failure)
                if not event.open:
                    # It is drawn again if the bot is invited back.
                    return True
        self._shown[message_id] = hash(screen)
        return True

    async def _give_up(self, event: Event, failure: Undelivered) -> None:
        if failure.fault is Fault.PASSING:
            raise failure
        level = logging.ERROR if failure.fault is Fault.REJECTED else logging.INFO
        log.log(level, "event %d cannot use its channel (%s)", event.id, failure)
        if failure.fault is Fault.CHANNEL_GONE:
            await self._events.lose_place(event.guild_id, event.channel_id)
