"""Leaderboards and stats, and what admins do with them."""

from typing import Literal

import discord
from discord import ButtonStyle, app_commands

from bot.client import CribbageBot, Interaction
from bot.services.errors import Refused
from bot.services.standings.entries import Board
from bot.services.standings.export import MOST_ROWS
from bot.ui.delivery.access import require_admin, server_of
from bot.ui.delivery.confirming import require_confirmation
from bot.ui.delivery.ids import ButtonId
from bot.ui.delivery.reply import person, reply
from bot.ui.delivery.screen import GREY, Button, Buttons, Download, Screen
from bot.ui.screens.standings.boards import BOARDS, board_screen
from bot.ui.screens.standings.stats import stats_screen
from bot.ui.screens.table.words import lines
from bot.ui.text import plural

_SEASON = "An earlier season, by its number"


@app_commands.command(description="See who leads this server")
@app_commands.describe(board="Which board to open first", season=_SEASON)
async def leaderboard(
    interaction: Interaction,
    board: Literal["rating", "wins", "pairs", "daily", "month", "streaks", "hands"] = "rating",
    season: app_commands.Range[int, 1] | None = None,
) -> None:
    records = interaction.client.services.records
    found = await records.leaderboard(server_of(interaction), Board(board), interaction.user.id, 0, season)
    await reply(interaction).public(board_screen(found))


async def _board(interaction: Interaction, button: ButtonId) -> Screen:
    if button.arg >= len(BOARDS):
        raise Refused("I don't know that board. `/cribbage leaderboard` has them all.")
    found = await interaction.client.services.records.leaderboard(
        server_of(interaction), BOARDS[button.arg], interaction.user.id, button.deal, button.game
    )
    return board_screen(found)


async def _open_board(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).private(await _board(interaction, button))


async def _turn_board(interaction: Interaction, button: ButtonId) -> None:
    """A board marks its reader's row, so anyone but the person who asked for it gets a copy of their own."""
    answer, screen = reply(interaction), await _board(interaction, button)
    asked = interaction.message and interaction.message.interaction_metadata
    if answer.from_private_message or (asked and asked.user.id == interaction.user.id):
        await answer.update(screen)
    else:
        await answer.private(screen)


@app_commands.command(description="See a player's record, averages and rating")
@app_commands.describe(user="Whose stats, if not your own", season=_SEASON)
async def stats(
    interaction: Interaction,
    user: discord.User | None = None,
    season: app_commands.Range[int, 1] | None = None,
) -> None:
    player, records = person(user or interaction.user), interaction.client.services.records
    found = await records.stats(server_of(interaction), player.id, interaction.user.id, season)
    await reply(interaction).public(await stats_screen(found, player.name))


@app_commands.command(description="Download this server's results as CSV")
async def export(interaction: Interaction) -> None:
    for sheet in await interaction.client.services.records.export(require_admin(interaction)):
        which = (
            f"The newest {MOST_ROWS:,} results" if sheet.rows >= MOST_ROWS else plural(sheet.rows, "result")
        )
        await reply(interaction).private(
            Screen(f"{which}, one row for each player, newest first.", Download(sheet.data, sheet.filename))
        )


@app_commands.command(description="Start a new season of the leaderboards, keeping the old one")
async def reset(interaction: Interaction) -> None:
    season = await interaction.client.services.records.season(require_admin(interaction))
    await reply(interaction).private(
        Screen(
            lines(
                f"### End season {season}?",
                "Ratings, wins, partnerships, best hands and stats start afresh, and games under way count "
                "for the new season. Dailies and streaks run on.",
            ),
            f"Season {season} is kept: `/cribbage leaderboard season:{season}` will show it.",
            Buttons(
                Button(f"Start season {season + 1}", ButtonId("season-end", arg=season), ButtonStyle.danger),
                Button("Cancel", ButtonId("season-keep")),
            ),
        )
    )


async def _end_season(interaction: Interaction, button: ButtonId) -> None:
    require_confirmation(interaction, "/cribbage-admin reset")
    await interaction.client.services.records.end_season(require_admin(interaction), button.arg)
    await reply(interaction).update(
        Screen(
            f"Season {button.arg + 1} has begun. `/cribbage leaderboard season:{button.arg}` shows the last."
        )
    )


async def _keep_season(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).update(Screen("Cancelled. The season goes on.", accent=GREY))


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add_command(leaderboard)
    bot.cribbage.add_command(stats)
    bot.admin.add_command(export)
    bot.admin.add_command(reset)
    bot.router.add(
        {
            "leaders": _open_board,
            "leaders-tab": _turn_board,
            "leaders-page": _turn_board,
            "season-end": _end_season,
            "season-keep": _keep_season,
        }
    )
