"""`/cribbage games`: every game of a person's, wherever it is."""

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from cogs.tables._tables import games_list


@app_commands.command(description="List your games, with those that wait for you first")
async def games(interaction: Interaction) -> None:
    await _page(interaction, ButtonId("games"))


async def _page(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).update(await games_list(interaction, button.arg))


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, games)
    bot.router.add(rights.anyone, {"games": _page})
