"""Away from the table: help, and a person's settings."""

from discord import app_commands

from bot.client import CribbageBot, Interaction
from bot.services.preferences import DirectMessages
from bot.ui.delivery.ids import ButtonId
from bot.ui.delivery.reply import reply
from bot.ui.screens.guide import help_screen

_DM_STATES = {
    DirectMessages.ON: "Your hands come **by DM**. To stop that, use `/cribbage settings dms:False`.",
    DirectMessages.OFF: "DMs are **off**, so use **My cards**. To undo that: `/cribbage settings dms:True`.",
    DirectMessages.CLOSED: (
        "Discord would not let me DM you, so press **My cards** at the table. To get DMs, allow them in "
        "this server's Privacy Settings, then use `/cribbage settings dms:True`."
    ),
}


@app_commands.command(name="help", description="Learn cribbage, and this bot's commands")
async def help_command(interaction: Interaction) -> None:
    await reply(interaction).private(help_screen(0))


async def help_page(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).update(help_screen(button.arg))


@app_commands.command(description="Choose whether your hands come by DM")
@app_commands.describe(dms="Send my hands by DM")
async def settings(interaction: Interaction, dms: bool | None = None) -> None:
    bot, user_id = interaction.client, interaction.user.id
    if dms is not None:
        await bot.services.preferences.set_dms(user_id, DirectMessages.ON if dms else DirectMessages.OFF)
        for table in await bot.services.finder.seated(user_id) if dms else ():
            await bot.presenter.resume_dms(table, user_id)
    await reply(interaction).private(_DM_STATES[await bot.services.preferences.dms(user_id)])


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add_command(help_command)
    bot.cribbage.add_command(settings)
    bot.router.add({"help": help_page})
