"""Giving up a game, leaving a lobby or declining a challenge."""

from functools import partial

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.confirming import confirmed
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.screen import GREY, Screen
from bot.tables import seating
from bot.tables.model import Status, Table
from bot.tables.ui.games import which_game_screen
from bot.tables.ui.resigning import resign_question, resigned_screen
from cogs.tables._rights import player
from cogs.tables._tables import channel_of, guild_of


@app_commands.command(description="Give up your game, which counts as a loss, or leave a lobby")
async def resign(interaction: Interaction) -> None:
    tables, user_id, channel_id = (
        interaction.client.services.tables,
        interaction.user.id,
        channel_of(interaction),
    )
    if channel_id and not await tables.finder.at_hand(user_id, channel_id):
        challenges = await tables.lobbies.answering(guild_of(interaction), channel_id, user_id, None)
        if len(challenges) > 1:
            await reply(interaction).private(
                which_game_screen("Which challenge?", challenges, user_id, "challenge")
            )
            return
        if challenges:
            await tables.service.change(challenges[0].id, partial(seating.decline, user_id=user_id))
            await reply(interaction).private(f"You declined the challenge of game {challenges[0].id}.")
            return
    own = await tables.finder.require_at_hand(user_id, channel_id)
    if len(own) > 1:
        await reply(interaction).private(which_game_screen("Leave which game?", own, user_id, "resign-which"))
    else:
        await _leave_or_ask(interaction, own[0])


async def _leave_or_ask(interaction: Interaction, table: Table) -> None:
    user_id = interaction.user.id
    if table.status is Status.LOBBY:
        leave = partial(seating.leave_lobby, user_id=user_id)
        await interaction.client.services.tables.service.change(table.id, leave)
        await reply(interaction).update(Screen(f"You left the lobby of game {table.id}.", accent=GREY))
    else:
        seating.require_playing(table)
        seating.require_seat(table, user_id)
        await reply(interaction).update(resign_question(table, interaction.user.id))


async def _chosen(interaction: Interaction, button: ButtonId) -> None:
    await _leave_or_ask(interaction, await interaction.client.services.tables.service.get(button.game))


async def _confirmed(interaction: Interaction, button: ButtonId) -> None:
    give_up = partial(seating.resign, user_id=interaction.user.id)
    table = await interaction.client.services.tables.service.change(button.game, give_up)
    await reply(interaction).update(resigned_screen(table))


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, resign)
    bot.router.add(player, {"resign-which": _chosen})
    bot.router.add(rights.all_of(player, confirmed("/cribbage resign")), {"resign": _confirmed})
