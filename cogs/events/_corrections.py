"""Entering an organiser's ruling on a game."""

from typing import NamedTuple

from bot.app import Interaction
from bot.delivery.reply import person
from bot.events.kinds import format_of
from bot.events.model import Entrant, Event, Points
from bot.runtime.errors import Refused
from cogs.events._panels import stepped


class Ruling(NamedTuple):
    """A game's points by side, or the side that forfeits it, 0 or 1. With neither, it is voided."""

    fixture: int
    points: Points | None = None
    forfeits: int | None = None


async def correct(
    interaction: Interaction, event: Event, ruling: Ruling, *, expect_open: bool
) -> Event | None:
    scorer, by = interaction.client.services.events.scorer, person(interaction.user)
    if event.open and format_of(event).sealed:
        raise Refused("A duplicate's hands are secret until it closes. One can be voided after that.")
    if ruling.points:
        after = await scorer.enter(event.id, ruling.fixture, ruling.points, by)
    elif ruling.forfeits is not None:
        after = await scorer.forfeit(event.id, ruling.fixture, ruling.forfeits, by)
    else:
        after = await scorer.void(event.id, ruling.fixture, by)
    return await stepped(interaction.client, after)


async def put_back(interaction: Interaction, event: Event, entrant: Entrant) -> None:
    raise Refused("The bracket has been drawn, so nobody can join now.")
