"""The **Play** button of a duplicate."""

from bot.client import CribbageBot, Interaction
from bot.services.tournaments.model import Tournament
from bot.ui.delivery.reply import person
from cogs._events import add_handlers, show_hand_or_panel


async def _play(interaction: Interaction, event: Tournament, _: int) -> None:
    events = interaction.client.services.tournaments
    await events.join(event.id, *person(interaction.user))
    # The driver would deal it in a moment, but this tap's answer should be the hand.
    await events.runner.advance(event.id)
    await events.runner.open_games(event.id)
    await show_hand_or_panel(interaction, await events.get(event.id))


async def setup(bot: CribbageBot) -> None:
    add_handlers(bot, {"play": _play})
