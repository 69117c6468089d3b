"""The layout of each kind of event."""

from bot.events.model import Event, EventKind
from bot.events.ui.duplicate import DuplicateLayout
from bot.events.ui.knockout import KnockoutLayout
from bot.events.ui.layout import EventLayout
from bot.events.ui.night import NightLayout

LAYOUTS: dict[EventKind, EventLayout] = {
    EventKind.NIGHT: NightLayout(),
    EventKind.KNOCKOUT: KnockoutLayout(),
    EventKind.DUPLICATE: DuplicateLayout(),
}


def layout_of(event: Event) -> EventLayout:
    return LAYOUTS[event.plan.kind]
