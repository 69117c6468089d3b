"""The format of each kind of event."""

from bot.events.formats.duplicate import Duplicate
from bot.events.formats.format import Format
from bot.events.formats.knockout import Knockout
from bot.events.formats.night import Night
from bot.events.model import Event, EventKind

FORMATS: dict[EventKind, Format] = {
    EventKind.NIGHT: Night(),
    EventKind.KNOCKOUT: Knockout(),
    EventKind.DUPLICATE: Duplicate(),
}


def format_of(event: Event) -> Format:
    return FORMATS[event.plan.kind]
