"""The **Play** button of a duplicate, and what its server's members may not ask the coach."""

from functools import partial

from bot.client import CribbageBot, Interaction
from bot.rules import Cards
from bot.services.errors import Refused
from bot.services.tournaments.model import Tournament
from bot.services.tournaments.secrecy import WITHHELD
from bot.ui.delivery.reply import person
from cogs._daily import member_of
from cogs._events import add_handlers, show_hand_or_panel


async def _play(interaction: Interaction, event: Tournament, _: int) -> None:
    events = interaction.client.services.tournaments
    await events.join(event.id, *person(interaction.user))
    # The driver would deal it in a moment, but this tap's answer should be the hand.
    await events.runner.advance(event.id)
    await events.runner.open_games(event.id)
    await show_hand_or_panel(interaction, await events.get(event.id))


async def _withhold_advice(bot: CribbageBot, user_id: int, cards: Cards) -> None:
    """Only from that server's members: among many servers, most ranks would be in somebody's duplicate."""
    for guild_id in await bot.services.tournaments.secrecy.servers_dealing(cards):
        if await member_of(bot, guild_id, user_id):
            raise Refused(WITHHELD)


async def setup(bot: CribbageBot) -> None:
    bot.services.coach.guards.append(partial(_withhold_advice, bot))
    add_handlers(bot, {"play": _play})
