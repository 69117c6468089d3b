"""The format of each kind of event."""

from bot.events.formats.duplicate import Duplicate
from bot.events.formats.format import Format, Honour
from bot.events.formats.knockout import Knockout
from bot.events.formats.night import Night
from bot.events.model import Entrant, Event, EventKind, Stage

FORMATS: dict[EventKind, Format] = {
    EventKind.NIGHT: Night(),
    EventKind.KNOCKOUT: Knockout(),
    EventKind.DUPLICATE: Duplicate(),
}


def format_of(event: Event) -> Format:
    return FORMATS[event.plan.kind]


def has_games_left(event: Event, entrant: Entrant) -> bool:
    return format_of(event).has_games_left(event, event.side_of(entrant))


def final_honours(event: Event) -> list[Honour]:
    """What an event has given its entrants, which is nothing until it has finished."""
    return format_of(event).honours(event) if event.stage is Stage.FINISHED else []
