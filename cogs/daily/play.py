"""`/cribbage daily`, and the buttons that open a daily from anywhere."""

from typing import Literal

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.daily.day import DailyKind
from bot.daily.ui.buttons import kind_in, server_in
from bot.delivery import rights
from bot.delivery.ids import ButtonId
from bot.runtime.places import OPEN_CLUB
from cogs.daily._opening import offer_servers, open_today


@app_commands.command(description="Play today's puzzle: the same cards for everyone, one try each")
@app_commands.describe(puzzle="Cribbage Square (the default), or the daily discard")
async def daily(interaction: Interaction, puzzle: Literal["square", "discard"] | None = None) -> None:
    await open_today(interaction, DailyKind(puzzle) if puzzle else None)


async def _open(interaction: Interaction, button: ButtonId) -> None:
    await open_today(interaction, kind_in(button), server_in(button))


async def _open_club(interaction: Interaction, button: ButtonId) -> None:
    await open_today(interaction, kind_in(button), OPEN_CLUB)


async def _servers(interaction: Interaction, button: ButtonId) -> None:
    await offer_servers(interaction, kind_in(button))


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, daily)
    bot.router.add(rights.anyone, {"daily-of": _open, "daily-open": _open_club, "daily-servers": _servers})
