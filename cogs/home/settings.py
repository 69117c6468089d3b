"""A person's own settings."""

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.reply import reply
from bot.home.ui.settings import settings_screen
from bot.players.preferences import HOLIDAY_DAYS_A_YEAR, DirectMessages
from bot.runtime.durations import DAY


@app_commands.command(description="Hands by DM, forced cards, and holidays from relaxed games")
@app_commands.describe(
    dms="Send my hands by DM",
    auto_play="Play for me when only one rank is legal. That tells the others that I had no choice",
    holiday="Pause my relaxed games for this many days, or 0 to come back",
)
async def settings(
    interaction: Interaction,
    dms: bool | None = None,
    auto_play: bool | None = None,
    holiday: app_commands.Range[int, 0, HOLIDAY_DAYS_A_YEAR] | None = None,
) -> None:
    bot, user_id = interaction.client, interaction.user.id
    preferences, operations, now = (
        bot.services.preferences,
        bot.services.tables.operations,
        bot.services.now(),
    )
    if holiday is not None:
        await preferences.take_holiday(user_id, holiday, now)
        await operations.set_holiday(user_id, now + holiday * DAY if holiday else None)
    if auto_play is not None:
        await preferences.set_auto_play(user_id, auto_play)
        await operations.set_auto_play(user_id, auto_play)
    if dms is not None:
        await preferences.set_dms(user_id, DirectMessages.ON if dms else DirectMessages.OFF)
        for table in await bot.services.tables.finder.seated(user_id) if dms else ():
            await bot.services.tables.presenter.resume_dms(table, user_id)
    await reply(interaction).private(
        settings_screen(
            await preferences.dms(user_id),
            await preferences.auto_play(user_id),
            await preferences.holiday_until(user_id, now),
        )
    )


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, settings)
