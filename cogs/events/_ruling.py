"""What the cogs that correct an event share: who is correcting it, and putting someone back in a bracket."""

from bot.app import Interaction
from bot.delivery import rights
from bot.delivery.reply import person
from bot.events.model import Entrant, Event
from bot.events.results.correcting import Official, UndoesMore
from bot.events.results.rulings import Ruling as Ruling
from bot.events.ui import consequences
from bot.runtime.text import escape
from cogs.events._access import events_of
from cogs.events._panels import show


def official(interaction: Interaction) -> Official:
    return Official(person(interaction.user), rights.is_admin(interaction.permissions))


async def put_back(
    interaction: Interaction, event: Event, entrant: Entrant, agreed: int | None = None
) -> None:
    """Return someone to a knockout's bracket, and answer."""
    service = events_of(interaction).corrections
    try:
        outcome = await service.put_back(event.id, entrant.number, official(interaction), agreed=agreed)
    except UndoesMore as more:
        await show(interaction, consequences.ask_put_back(more.outcome, entrant))
    else:
        await show(interaction, consequences.done(outcome, f"{escape(entrant.name)} is back in the bracket."))
