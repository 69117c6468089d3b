"""`/cribbage-club standings`, the season as any member sees it, and the club's panel."""

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.club.ui.season import panel_screen, season_post, season_screen
from bot.delivery import rights
from bot.delivery.access import server_of
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.screen import Screen
from bot.runtime.errors import Refused
from cogs._limits import download_turn
from cogs.club._panels import club_of, show
from cogs.events._options import season_choices


@app_commands.command(description="The season's table, as a picture to print and a CSV")
@app_commands.describe(season="The newest that has cards if left out")
@app_commands.autocomplete(season=season_choices)
async def standings(interaction: Interaction, season: app_commands.Range[int, 1, 9999] | None = None) -> None:
    await reply(interaction).private(await _season(interaction, ButtonId.of("", season=season or 0)))


async def _season(interaction: Interaction, button: ButtonId) -> Screen:
    async with download_turn(interaction):
        season = await club_of(interaction).seasons.get(server_of(interaction), button.get("season"))
    organiser, page = rights.is_organiser(interaction.permissions), button.get("page") or 0
    return season_screen(season, _club_name(interaction), interaction.user.id, page, organiser=organiser)


def _club_name(interaction: Interaction) -> str:
    return interaction.guild.name if interaction.guild else ""


async def _open_season(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).private(await _season(interaction, button))


async def _turn_season(interaction: Interaction, button: ButtonId) -> None:
    await show(interaction, await _season(interaction, button))


async def _post(interaction: Interaction, button: ButtonId) -> None:
    season = await club_of(interaction).seasons.get(server_of(interaction), button.get("season"))
    if not season.standings:
        raise Refused("That season no longer has any cards, so there is nothing to post.")
    await reply(interaction).public(season_post(season, _club_name(interaction)))


async def _panel(interaction: Interaction) -> Screen:
    club, guild_id = club_of(interaction), server_of(interaction)
    return panel_screen(len(await club.roster.players(guild_id)), await club.seasons.get(guild_id))


async def _open_panel(interaction: Interaction, _: ButtonId) -> None:
    await reply(interaction).private(await _panel(interaction))


async def _back_to_panel(interaction: Interaction, _: ButtonId) -> None:
    await show(interaction, await _panel(interaction))


async def setup(bot: CribbageBot) -> None:
    bot.club_admin.add(rights.organiser, standings)
    bot.router.add(rights.member, {"club-season": _open_season, "club-table": _turn_season})
    bot.router.add(rights.organiser, {"club": _open_panel, "club-panel": _back_to_panel, "club-post": _post})
