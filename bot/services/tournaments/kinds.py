"""The format of each kind of event."""

from bot.services.tournaments.duplicate import Duplicate
from bot.services.tournaments.format import Format
from bot.services.tournaments.knockout import Knockout
from bot.services.tournaments.model import Kind, Tournament
from bot.services.tournaments.night import Night

FORMATS: dict[Kind, Format] = {Kind.NIGHT: Night(), Kind.KNOCKOUT: Knockout(), Kind.DUPLICATE: Duplicate()}


def format_of(event: Tournament) -> Format:
    return FORMATS[event.plan.kind]
