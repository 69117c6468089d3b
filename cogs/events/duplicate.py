"""The **Play** button of a duplicate, and what its server's members may not ask the coach."""

from functools import partial

from bot.app import CribbageBot, Interaction
from bot.delivery.reply import person
from bot.events.model import Event
from bot.events.secrecy import WITHHELD
from bot.rules import Cards
from bot.runtime.errors import Refused
from cogs.daily._opening import member_of
from cogs.events._panels import add_handlers, sees_event, show_hand_or_panel


async def _play(interaction: Interaction, event: Event, _: int) -> None:
    events = interaction.client.services.events
    await events.service.join(event.id, *person(interaction.user))
    # The driver would deal it in a moment, but this tap's answer should be the hand.
    await events.runner.advance(event.id)
    await events.runner.open_games(event.id)
    await show_hand_or_panel(interaction, await events.service.get(event.id))


async def _withhold_advice(bot: CribbageBot, user_id: int, cards: Cards) -> None:
    """Only from that server's members: among many servers, most ranks would be in somebody's duplicate."""
    for guild_id in await bot.services.events.secrecy.servers_dealing(cards):
        if await member_of(bot, guild_id, user_id):
            raise Refused(WITHHELD)


async def setup(bot: CribbageBot) -> None:
    bot.services.coaching.coach.guards.append(partial(_withhold_advice, bot))
    add_handlers(bot, sees_event, {"play": _play})
