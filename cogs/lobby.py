"""Getting a game going: `/cribbage start`, the lobby's buttons, and rematches."""

from typing import Literal

import discord
from discord import app_commands

from bot.ai import Level
from bot.client import CribbageBot, Interaction
from bot.services.errors import Refused
from bot.services.tables import seating
from bot.services.tables.model import Presence, Status, Table
from bot.services.tables.setup import Options
from bot.ui.delivery.access import require_posting, server_of
from bot.ui.delivery.ids import ButtonId
from bot.ui.delivery.reply import person, reply
from bot.ui.screens.table.words import link
from cogs import _choices as choices


@app_commands.command(description="Start a game, or accept a challenge")
@app_commands.describe(
    opponent="Challenge someone, or join the table that they opened",
    computer="Fill the other seats with computers of this level, and start",
    hints="A friendly, unrated game with a Hint button",
    **choices.DESCRIPTIONS,
)
async def start(
    interaction: Interaction,
    players: choices.Players | None = None,
    teams: bool | None = None,
    opponent: discord.User | None = None,
    computer: Literal["easy", "medium", "expert"] | None = None,
    target: choices.Target | None = None,
    pace: choices.Pace | None = None,
    counting: choices.Counting | None = None,
    variant: choices.Variant | None = None,
    best_of: choices.BestOf | None = None,
    hints: bool | None = None,
) -> None:
    bot, guild_id, channel_id = interaction.client, server_of(interaction), interaction.channel_id or 0
    lobbies, host = bot.services.lobbies, person(interaction.user)
    level = Level(computer) if computer else None
    if opponent and opponent.bot:
        if opponent != bot.user:
            raise Refused("Other bots do not play cribbage. Use the `computer` option to play me.")
        opponent, level = None, level or Level.MEDIUM
    options = Options(players, teams, target, pace, counting, variant, best_of, hints)
    if not options.chosen() and (table := await _take_part(interaction, opponent, level)):
        await bot.presenter.show_hand(interaction, table)
        return
    require_posting(interaction)
    setup = options.over(await bot.services.preferences.defaults(guild_id)).resolve()
    rival = person(opponent) if opponent else None
    table = await lobbies.open(guild_id, channel_id, host, setup, interaction.id, rival, level)
    await bot.presenter.show_table(interaction, table)


async def _take_part(
    interaction: Interaction, host: discord.User | None, level: Level | None
) -> Table | None:
    """The lobby's buttons as typed commands: accept, join someone's table, or fill your own."""
    services, user = interaction.client.services, person(interaction.user)
    channel_id = interaction.channel_id or 0
    if level is None:
        lobby = await services.lobbies.answering(
            server_of(interaction), channel_id, user.id, host.id if host else None
        )
        return await services.lobbies.join(lobby.id, user, interaction.id) if lobby else None
    for own in await services.finder.seated(user.id, channel_id):
        if host is None and own.status is Status.LOBBY:
            return await services.lobbies.add_computers(
                own.id, user.id, level, len(own.seats), interaction.id
            )
    return None


async def join(interaction: Interaction, button: ButtonId) -> None:
    bot, side = interaction.client, button.arg % 2 if button.action == "join-side" else None
    table = await bot.services.lobbies.join(button.game, person(interaction.user), interaction.id, side)
    await bot.presenter.answer(interaction, table)


async def accept(interaction: Interaction, button: ButtonId) -> None:
    table = await interaction.client.services.tables.get(button.game)
    if table.status is Status.LOBBY:
        _require_invited(table, interaction.user.id)
    await join(interaction, button)


async def add_computer(interaction: Interaction, button: ButtonId) -> None:
    bot = interaction.client
    table = await bot.services.lobbies.add_computers(
        button.game, interaction.user.id, Level.MEDIUM, 1, interaction.id
    )
    await bot.presenter.answer(interaction, table)


async def leave(interaction: Interaction, button: ButtonId) -> None:
    def change(table: Table) -> Table:
        if button.action == "decline":
            _require_invited(table, interaction.user.id)
        return seating.leave_lobby(table, interaction.user.id)

    bot = interaction.client
    await bot.presenter.answer(interaction, await bot.services.tables.change(button.game, change))


async def rematch(interaction: Interaction, button: ButtonId) -> None:
    bot, user = interaction.client, person(interaction.user)
    seated = any(table.follows == button.game for table in await bot.services.finder.seated(user.id))
    table = await bot.services.lobbies.rematch(button.game, user, interaction.id)
    if table.version == 1 and interaction.channel_id == table.place and not seated:
        await bot.presenter.show_table(interaction, table)
    elif table.status is Status.LOBBY:
        await reply(interaction).private(f"You are in. {link(table)} starts when the others have accepted.")
    elif interaction.guild_id:
        await bot.presenter.show_hand(interaction, table)
    if table.status is Status.LOBBY and table.version == 1:
        await bot.presenter.offer_rematch(await bot.services.tables.get(button.game), user.name)


def _require_invited(table: Table, user_id: int) -> None:
    seating.require_lobby(table)
    seat = table.seat_of(user_id)
    if seat is None or table.seat(seat).presence is not Presence.INVITED:
        raise Refused(
            "That button is for whoever was challenged. Open your own table with `/cribbage start`."
        )


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add_command(start)
    bot.router.add(
        {
            "join": join,
            "join-side": join,
            "accept": accept,
            "computer": add_computer,
            "leave": leave,
            "decline": leave,
            "rematch": rematch,
        }
    )
