"""A person's own settings."""

from functools import partial

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import forms, rights
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.home.ui.settings import holiday_form, settings_screen
from bot.players.preferences import HOLIDAY_DAYS_A_YEAR, DirectMessages
from bot.runtime.durations import DAY
from bot.runtime.errors import Refused
from bot.tables import seating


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
    await _change(interaction, dms, auto_play, holiday)


async def _change(
    interaction: Interaction, dms: bool | None, auto_play: bool | None, holiday: int | None
) -> None:
    tables, preferences = interaction.client.services.tables, interaction.client.services.preferences
    user_id, now = interaction.user.id, interaction.client.services.now()
    seated = await tables.finder.seated(user_id)
    if holiday is not None:
        await preferences.take_holiday(user_id, holiday, now)
        pause = partial(seating.set_holiday, user_id=user_id, until=now + holiday * DAY if holiday else None)
        for table in seated:
            if table.can_pause:
                await tables.service.change(table.id, pause)
    if auto_play is not None:
        await preferences.set_auto_play(user_id, auto_play)
        for table in seated:
            await tables.service.change(
                table.id, partial(seating.set_auto_play, user_id=user_id, wanted=auto_play)
            )
    if dms is not None:
        await preferences.set_dms(user_id, DirectMessages.ON if dms else DirectMessages.OFF)
        for table in await tables.finder.seated(user_id) if dms else ():
            await tables.presenter.resume_dms(table, user_id)
    await reply(interaction).update(
        settings_screen(
            await preferences.dms(user_id),
            await preferences.auto_play(user_id),
            await preferences.holiday_until(user_id, now),
            reminded=await interaction.client.services.reminding.reminders.of(user_id) is not None,
        )
    )


async def _switch(interaction: Interaction, button: ButtonId) -> None:
    """Change one setting. The button names the value to set, so a second tap changes nothing."""
    dms, auto_play = (
        None if (value := button.get(name)) is None else bool(value) for name in ("dms", "auto_play")
    )
    await _change(interaction, dms, auto_play, 0 if button.get("back") else None)


async def _ask_holiday(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).open(holiday_form())


async def _take_holiday(interaction: Interaction, button: ButtonId) -> None:
    days = forms.Answers(interaction).text("days")
    if not days.isdecimal():
        raise Refused("Type just the number of days, like 7. Press **Take a holiday** to try again.")
    await _change(interaction, None, None, int(days))


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, settings)
    bot.router.add(
        rights.anyone, {"settings": _switch, "holiday": _ask_holiday, "holiday-days": _take_holiday}
    )
