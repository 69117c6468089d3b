"""Away from the table: help, counting any hand, and a person's settings."""

from discord import app_commands

from bot.client import CribbageBot, Interaction
from bot.rules import Counting, Phase
from bot.rules.scoring import read_hand, score_hand
from bot.services.errors import Refused
from bot.services.preferences import DirectMessages
from bot.ui.delivery.ids import ButtonId
from bot.ui.delivery.reply import reply
from bot.ui.screens.guide import help_screen
from bot.ui.screens.table.counted import score_screen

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


@app_commands.command(description="Count any hand")
@app_commands.describe(
    cards="Four cards and then the starter, like 5c 5d 5s jh 5h",
    crib="Count it as a crib, where a flush needs all five",
    five_card="A hand of the five-card game: three cards and the starter",
)
async def score(interaction: Interaction, cards: str, crib: bool = False, five_card: bool = False) -> None:
    hand, starter = read_hand(cards, 3 if five_card and not crib else 4)
    for table in await interaction.client.services.finder.seated(interaction.user.id):
        uncounted = table.game.phase in (Phase.PLAY, Phase.SHOW, Phase.CRIB, Phase.MUGGINS)
        if uncounted and table.rules.counting is Counting.MUGGINS:
            raise Refused("Not in your muggins game! Ask again when this hand has been counted.")
    await reply(interaction).private(score_screen(hand, starter, score_hand(hand, starter, crib), crib=crib))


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
    bot.cribbage.add_command(score)
    bot.cribbage.add_command(settings)
    bot.router.add({"help": help_page})
