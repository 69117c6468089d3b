"""Drawing each event after its steps. A slow edit never keeps anyone waiting for a game."""

from bot.delivery.redrawer import Redrawers
from bot.delivery.reply import Reply
from bot.events.model import Event
from bot.events.scheduling.runner import Runner
from bot.events.scheduling.scheduler import EventStepped, Scheduler
from bot.events.service import EventService
from bot.events.ui.messages import EventMessages
from bot.events.ui.post import post_screen
from bot.events.ui.scenes import Scenes


class EventDriver:
    def __init__(
        self,
        events: EventService,
        runner: Runner,
        scheduler: Scheduler,
        scenes: Scenes,
        messages: EventMessages,
    ) -> None:
        self._events = events
        self._runner = runner
        self._scheduler = scheduler
        self._scenes = scenes
        self._messages = messages
        self._drawings = Redrawers("event", self._draw)
        # The version at which each event's latest step left it. Only that one may be marked as drawn.
        self._stepped: dict[int, int] = {}
        # The events whose post is being sent as the answer to a command.
        self._answering: set[int] = set()

    def stepped(self, notice: EventStepped) -> None:
        if notice.event_id not in self._answering:
            self._stepped[notice.event_id] = notice.version
            self._drawings.refresh(notice.event_id)

    async def answer_with_post(self, reply: Reply, event: Event) -> None:
        self._answering.add(event.id)
        try:
            if message_id := await reply.public(post_screen(await self._scenes.of(event))):
                await self._events.note_messages(event.id, message_id=message_id)
        finally:
            self._answering.discard(event.id)
            self._scheduler.wake(event.id)

    async def close(self) -> None:
        await self._drawings.close()

    async def _draw(self, event_id: int) -> None:
        version, event = self._stepped.get(event_id, 0), await self._events.get(event_id)
        if event.open and event.message_id is None:
            event = await self._messages.post(event)
        await self._messages.draw(event)
        await self._runner.drawn(event_id, version)
        if self._stepped.get(event_id) == version:
            del self._stepped[event_id]
