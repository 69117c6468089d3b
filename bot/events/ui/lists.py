"""Events to choose among."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.delivery.ids import ButtonId
from bot.delivery.screen import Button, Buttons, Screen
from bot.events.listings import Brief, EventStatus
from bot.events.scheduling.series import local_day
from bot.events.ui import words
from bot.runtime.text import cut, day_name

NEW_EVENT = Button("New event", ButtonId("event-new"), ButtonStyle.success)
ALL_EVENTS = Button("Events", ButtonId("event-all"))
HOME = Button("‹ Home", ButtonId("home"))
MOST_SHOWN = 11


def label_of(event: Brief, room: int = 12) -> str:
    """Plain text, which starts with the number on its post."""
    if event.status is EventStatus.TO_COME and event.starts_at:
        state = day_name(local_day(event.starts_at, event.plan.zone))
    elif event.status is EventStatus.FINISHED and event.ended_at:
        state = day_name(local_day(event.ended_at, event.plan.zone)) + ", over"
    else:
        state = event.status.name.lower().replace("just_", "").replace("_", " ")
    return f"{event.id}: {cut(event.plan.name, room)} ({state})"


def players_choice(events: Sequence[Brief]) -> Screen:
    return Screen("### Which event?", *_rows(events, "card"), Buttons(HOME))


def organisers_choice(events: Sequence[Brief]) -> Screen:
    heading = "### Which event?" if events else "No event is open here."
    return Screen(heading, *_rows(events, "organiser"), Buttons(HOME, NEW_EVENT))


def _rows(events: Sequence[Brief], action: str) -> list[Buttons]:
    return [Buttons(words.button(event, label_of(event), action)) for event in events[:MOST_SHOWN]]
