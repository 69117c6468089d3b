"""Giving up a game, leaving a lobby or declining a challenge."""

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.confirming import confirmed
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.screen import GREY, Screen
from bot.tables import seating
from bot.tables.model import Status, Table
from bot.tables.ui.resigning import resign_question, resigned_screen, which_to_resign
from cogs.tables._tables import at_table, channel_of, guild_of, own_table


@app_commands.command(description="Give up your game, which counts as a loss, or leave a lobby")
async def resign(interaction: Interaction) -> None:
    services, user_id, channel_id = interaction.client.services, interaction.user.id, channel_of(interaction)
    tables = await services.tables.finder.seated(user_id, channel_id)
    if len(tables) > 1:
        await reply(interaction).private(which_to_resign(tables, user_id))
    elif (
        not tables
        and channel_id
        and (
            challenge := await services.tables.lobbies.answering(
                guild_of(interaction), channel_id, user_id, None
            )
        )
    ):
        await services.tables.operations.decline(challenge.id, user_id)
        await reply(interaction).private("You declined the challenge.")
    else:
        await _leave_or_ask(interaction, await own_table(interaction))


async def _leave_or_ask(interaction: Interaction, table: Table) -> None:
    user_id = interaction.user.id
    if table.status is Status.LOBBY:
        await interaction.client.services.tables.operations.leave_lobby(table.id, user_id)
        await reply(interaction).update(Screen("You left the lobby.", accent=GREY))
    else:
        seating.require_playing(table)
        seating.seat_of(table, user_id)
        await reply(interaction).update(resign_question(table))


async def _chosen(interaction: Interaction, button: ButtonId) -> None:
    await _leave_or_ask(interaction, await interaction.client.services.tables.service.get(button.game))


async def _confirmed(interaction: Interaction, button: ButtonId) -> None:
    table = await interaction.client.services.tables.operations.resign(button.game, interaction.user.id)
    await reply(interaction).update(resigned_screen(table))


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, resign)
    bot.router.add(at_table, {"resign-which": _chosen})
    bot.router.add(rights.all_of(at_table, confirmed("/cribbage resign")), {"resign": _confirmed})
