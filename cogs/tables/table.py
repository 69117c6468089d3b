"""At the table: your hand, the board, absent players, and the record afterwards."""

import discord
from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.access import require_posting
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.screen import Download, Screen
from bot.rules.record import write_record
from bot.runtime.errors import SeveralGames
from bot.tables.model import Table
from cogs.tables._tables import at_table, games_list, guild_of, own_table, watched_table


@app_commands.command(description="See your cards, privately")
async def hand(interaction: Interaction) -> None:
    try:
        table = await own_table(interaction)
    except SeveralGames:
        await reply(interaction).private(await games_list(interaction))
    else:
        await my_cards(interaction, ButtonId("cards", table.id))


async def my_cards(interaction: Interaction, button: ButtonId) -> None:
    bot, user_id = interaction.client, interaction.user.id
    table = await bot.services.tables.operations.come_back(button.game, user_id)
    await bot.services.tables.presenter.show_hand(interaction, table)


@app_commands.command(description="Bring the table to the bottom of the channel")
async def board(interaction: Interaction) -> None:
    table = await watched_table(interaction)
    if interaction.channel_id == table.place:
        require_posting(interaction)
    await interaction.client.services.tables.presenter.show_table(interaction, table)


async def cover(interaction: Interaction, button: ButtonId) -> None:
    bot, user_id = interaction.client, interaction.user.id
    table = await bot.services.tables.operations.cover(button.game, user_id)
    await bot.services.tables.presenter.answer(interaction, table)


@app_commands.command(description="Get the record of a finished game, with the seed that proves its deals")
@app_commands.describe(game="The number on the table message. Your latest game if left out")
async def export(interaction: Interaction, game: app_commands.Range[int, 1] | None = None) -> None:
    await export_button(interaction, ButtonId("export", game or 0))


async def export_button(interaction: Interaction, button: ButtonId) -> None:
    finder = interaction.client.services.tables.finder
    table = await finder.finished(interaction.user.id, guild_of(interaction), button.game)
    await reply(interaction).private(_record_screen(table))


def _record_screen(table: Table) -> Screen:
    record = write_record(
        table.game, table.shoe, [seat.name for seat in table.taken.values()], forfeited=table.forfeited
    )
    return Screen(
        f"### The record of game {table.id}\nEvery card, and the seed that the lobby's seal promised.",
        Download(record.encode(), f"cribbage-{table.id}.json"),
        "-# `cribbage-bot replay` tells the game again and checks each deal against the seed.",
    )


async def setup(bot: CribbageBot) -> None:
    async def channel_deleted(channel: discord.abc.GuildChannel) -> None:
        await close_tables(channel.guild.id, channel.id)

    async def thread_deleted(event: discord.RawThreadDeleteEvent) -> None:
        await close_tables(event.guild_id, event.thread_id)

    async def close_tables(guild_id: int, channel_id: int) -> None:
        for table in await bot.services.tables.finder.open_in(guild_id, channel_id):
            await bot.services.tables.operations.lose_place(table.id, channel_id)

    async def permissions_changed(
        _: object, now: discord.abc.GuildChannel | discord.Role | discord.Thread
    ) -> None:
        bot.services.tables.presenter.permissions_changed(now.guild.id)

    bot.cribbage.add(rights.anyone, hand, board, export)
    bot.router.add(at_table, {"cards": my_cards, "cover": cover, "export": export_button})
    bot.add_listener(channel_deleted, "on_guild_channel_delete")
    bot.add_listener(thread_deleted, "on_raw_thread_delete")
    for event in ("on_guild_channel_update", "on_guild_role_update", "on_thread_update"):
        bot.add_listener(permissions_changed, event)
