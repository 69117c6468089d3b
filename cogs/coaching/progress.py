"""The progress page, which opens from a person's stats."""

from bot.app import CribbageBot, Interaction
from bot.coaching.progress import Private
from bot.coaching.ui.progress import private_screen, progress_screen
from bot.delivery import rights
from bot.delivery.access import server_of
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.screen import Screen
from bot.pictures.drawing_thread import in_drawing_thread
from bot.standings.ui.buttons import person_of
from cogs.tables._tables import guild_of


async def _page(interaction: Interaction, user_id: int, season: int) -> Screen:
    reader_id, guild_id = interaction.user.id, guild_of(interaction)
    try:
        page = await interaction.client.services.coaching.progress.page(user_id, reader_id, guild_id, season)
    except Private as refusal:
        return private_screen(str(refusal))
    return await in_drawing_thread(progress_screen, page, own=user_id == reader_id)


async def _open(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).private(await _page(interaction, person_of(button), button.arg))


async def _open_own(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).private(await _page(interaction, interaction.user.id, 0))


async def _refresh(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).update(await _page(interaction, interaction.user.id, button.arg))


async def _share(interaction: Interaction, button: ButtonId) -> None:
    progress = interaction.client.services.coaching.progress
    await progress.share(interaction.user.id, server_of(interaction), bool(button.deal))
    await _refresh(interaction, button)


async def setup(bot: CribbageBot) -> None:
    bot.router.add(
        rights.anyone,
        {
            "progress": _open,
            "progress-own": _open_own,
            "progress-refresh": _refresh,
        },
    )
    bot.router.add(rights.member, {"progress-share": _share})
