"""The format of each kind of event."""

from bot.events.duplicate import Duplicate
from bot.events.format import Format
from bot.events.knockout import Knockout
from bot.events.model import Event, EventKind
from bot.events.night import Night

FORMATS: dict[EventKind, Format] = {
    EventKind.NIGHT: Night(),
    EventKind.KNOCKOUT: Knockout(),
    EventKind.DUPLICATE: Duplicate(),
}


def format_of(event: Event) -> Format:
    return FORMATS[event.plan.kind]
