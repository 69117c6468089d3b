"""Sending an event's alerts, and marking those that have gone out of date."""

from collections import defaultdict
from functools import partial

from bot.delivery.alert_log import Told
from bot.delivery.faults import Fault, Undelivered
from bot.delivery.screen import Screen
from bot.delivery.wiring import Delivery
from bot.events.model import Entrant, Event
from bot.events.ui import alerts
from bot.events.ui.words import Scene
from bot.runtime.clock import Now
from bot.runtime.durations import HOUR

# An entrant's number and a topic. The number stands for them, so that no id stays behind after an erasure.
_Told = tuple[int, str]
# In place of an entrant's number.
_ORGANISERS = 0


class Teller:
    def __init__(self, delivery: Delivery, now: Now) -> None:
        self._delivery = delivery
        self._now = now
        # For each open event, the alerts that have been handed over, and the hash of what each now says.
        self._told: defaultdict[int, dict[_Told, int]] = defaultdict(dict)

    def tell(self, scene: Scene) -> None:
        """Send the event's new alerts, in the background."""
        event, told = scene.event, self._told[scene.event.id]
        for entrant, screen, topic in alerts.news(scene, self._now()):
            if entrant.user_id and (entrant.number, topic) not in told:
                told[entrant.number, topic] = 0
                # They forfeit unless they answer a no-show, so with no thread it may go to the channel.
                where = event.thread_id or (event.channel_id if topic.startswith("absent:") else None)
                self._delivery.alerts.tell(entrant.user_id, screen, key_of(event, topic), where)
        for fixture in event.fixtures:
            topic = f"disputed:{fixture.number}"
            if fixture.report.disputed and fixture.for_organiser and (_ORGANISERS, topic) not in told:
                told[_ORGANISERS, topic] = 0
                for user_id in event.organisers:
                    screen = alerts.dispute(event, fixture)
                    self._delivery.alerts.tell(user_id, screen, key_of(event, topic), event.channel_id)
        changed = event.corrections or event.revised_at or event.stopped
        if event.plan.real_boards or event.plan.for_qualifiers or changed:
            self._delivery.errands.start(f"event {event.id}: old alerts", partial(self._mark, scene, told))
        if not event.open:
            del self._told[event.id]

    async def _mark(self, scene: Scene, told: dict[_Told, int]) -> None:
        event, prefix = scene.event, key_of(scene.event, "")
        for (user_id, key), message in (await self._delivery.alerts.log.sent(prefix)).items():
            entrant, topic = event.entrant_of(user_id), key.removeprefix(prefix)
            if topic.startswith("disputed:"):
                await self._mark_dispute(event, topic, message, told)
                continue
            if not (entrant and message.message_id and (screen := alerts.outdated(scene, entrant, topic))):
                continue
            # `told` is lost in a restart. Take such an alert as edited already, unless the change is recent.
            # When an event was counted after an accident is not stored, so that is always taken as recent.
            recent = topic.startswith("accident") or self._just_changed(event, entrant)
            assumed = 0 if recent else hash(screen)
            shown = told.get((entrant.number, topic), assumed)
            if shown != hash(screen):
                await self._edit(message, screen)
            told[entrant.number, topic] = hash(screen)

    async def _mark_dispute(self, event: Event, topic: str, message: Told, told: dict[_Told, int]) -> None:
        # A restore can take back a game that was disputed.
        for fixture in event.fixtures[int(topic.partition(":")[2]) - 1 :][:1]:
            screen, key = alerts.dispute(event, fixture), (_ORGANISERS, f"{topic}:{message.message_id}")
            if message.message_id and not screen.alert and told.get(key) != hash(screen):
                await self._edit(message, screen)
                told[key] = hash(screen)

    async def _edit(self, message: Told, screen: Screen) -> None:
        try:
            await self._delivery.sender.edit(
                message.channel_id, message.message_id, screen, background=True, dm=message.direct
            )
        except Undelivered as failure:
            if failure.fault is Fault.PASSING:
                raise

    def _just_changed(self, event: Event, entrant: Entrant) -> bool:
        since = self._now() - HOUR
        return (event.revised_at or 0) > since or alerts.corrected_since(event, entrant, since)


def key_of(event: Event, topic: str) -> str:
    return f"event:{event.id}:{event.tag}:{topic}"
