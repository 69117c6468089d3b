"""`/cribbage help`."""

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.home.ui.guide import FIRST_PAGE, help_screen


@app_commands.command(name="help", description="Learn cribbage, and this bot's commands")
async def help_command(interaction: Interaction) -> None:
    await reply(interaction).private(help_screen(FIRST_PAGE))


async def help_page(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).update(help_screen(button.arg))


async def rules(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).private(help_screen(0))


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, help_command)
    bot.router.add(rights.anyone, {"help": help_page, "rules": rules})
