"""The **Play** button of a duplicate."""

from bot.app import CribbageBot, Interaction
from bot.delivery.ids import ButtonId
from bot.delivery.reply import person
from bot.events.model import Event
from cogs.events._access import events_of, sees_event
from cogs.events._panels import add_handlers, show_hand_or_panel


async def _play(interaction: Interaction, event: Event, _: ButtonId) -> None:
    events = events_of(interaction)
    await events.service.join(event.id, *person(interaction.user))
    # It would be dealt in a moment, but this tap's answer should be the hand.
    await events.runner.advance(event.id)
    await events.runner.open_games(event.id)
    await show_hand_or_panel(interaction, await events.service.get(event.id))


async def setup(bot: CribbageBot) -> None:
    add_handlers(bot, sees_event, {"play": _play})
