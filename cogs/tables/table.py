"""At the table: your hand, the board, absent players, and the record afterwards."""

from functools import partial

import discord
from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.access import require_posting
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.screen import Download, Screen
from bot.rules.record import write_record
from bot.runtime.errors import Refused
from bot.tables import seating
from bot.tables.model import Table
from bot.tables.setup import Pace
from bot.tables.ui.games import chosen_screen, which_game_screen
from bot.tables.ui.seal import seal_screen
from cogs._limits import download_turn
from cogs.tables._rights import at_table, player, require_sight
from cogs.tables._tables import channel_of, close_question, games_list, guild_of, note_opened, public_table


@app_commands.command(description="See your cards, privately")
async def hand(interaction: Interaction) -> None:
    finder, user_id = interaction.client.services.tables.finder, interaction.user.id
    tables = await finder.require_at_hand(user_id, channel_of(interaction))
    last = finder.last_opened(user_id, tables)
    # A slow game that waits for someone else gives way to one that waits for this person.
    stays = last and (last.awaits(user_id) or (last.game.deal and last.setup.pace is Pace.LIVE))
    waiting = [] if stays else [table for table in tables if table.awaits(user_id)]
    meant = waiting or ([last] if last else tables)
    if len(meant) > 1:
        await reply(interaction).private(await games_list(interaction))
    else:
        await my_cards(interaction, ButtonId("cards", meant[0].id))


async def my_cards(interaction: Interaction, button: ButtonId) -> None:
    tables = interaction.client.services.tables
    table = await tables.service.change(button.game, partial(seating.come_back, user_id=interaction.user.id))
    note_opened(interaction, table)
    await close_question(interaction, button, table)
    await tables.presenter.show_hand(interaction, table)


@app_commands.command(description="Bring the table to the bottom of the channel")
async def board(interaction: Interaction) -> None:
    finder, user_id = interaction.client.services.tables.finder, interaction.user.id
    if not await finder.at_hand(user_id, channel_of(interaction)) and (
        table := await public_table(interaction)
    ):
        await _show_board(interaction, table)
        return
    tables = await finder.require_at_hand(user_id, channel_of(interaction))
    if len(tables) > 1 and not finder.last_opened(user_id, tables):
        await reply(interaction).private(which_game_screen("Which board?", tables, user_id, "board"))
    else:
        await _show_board(interaction, tables[0])


async def _board_chosen(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).update(chosen_screen(button.game))
    await _show_board(interaction, await interaction.client.services.tables.service.get(button.game))


async def _show_board(interaction: Interaction, table: Table) -> None:
    if interaction.channel_id == table.place:
        require_posting(interaction)
    note_opened(interaction, table)
    await interaction.client.services.tables.presenter.show_table(interaction, table)


async def cover(interaction: Interaction, button: ButtonId) -> None:
    tables, user_id, turn = interaction.client.services.tables, interaction.user.id, button.get("turn")
    try:
        table = await tables.service.change(button.game, lambda late: seating.cover(late, user_id, turn))
    except Refused as refusal:
        table = await tables.service.get(button.game)
        await tables.presenter.show_hand(interaction, table, f"⚠️ {refusal}" if table.open else "")
    else:
        await tables.presenter.answer(interaction, table)


@app_commands.command(description="Get the record of a finished game, with the seed that proves its deals")
@app_commands.describe(game="The number on the table message. Your latest game if left out")
async def export(interaction: Interaction, game: app_commands.Range[int, 1] | None = None) -> None:
    await export_button(interaction, ButtonId("export", game or 0))


async def export_button(interaction: Interaction, button: ButtonId) -> None:
    finder = interaction.client.services.tables.finder
    table = await finder.finished(interaction.user.id, guild_of(interaction), button.game)
    await require_sight(interaction, table)
    async with download_turn(interaction):
        screen = _record_screen(table)
    await reply(interaction).private(screen)


async def _seal(interaction: Interaction, button: ButtonId) -> None:
    table = await interaction.client.services.tables.service.get(button.game)
    await reply(interaction).private(seal_screen(table))


def _record_screen(table: Table) -> Screen:
    record = write_record(
        table.game, table.shoe, [seat.name for seat in table.taken.values()], forfeited=table.forfeited
    )
    return Screen(
        f"### The record of game {table.id}\nEvery card, and the seed that the seal promised.",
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
            await bot.services.tables.service.change(
                table.id, partial(seating.lose_place, channel_id=channel_id)
            )

    async def permissions_changed(
        _: object, now: discord.abc.GuildChannel | discord.Role | discord.Thread
    ) -> None:
        bot.services.tables.presenter.permissions_changed(now.guild.id)

    bot.cribbage.add(rights.anyone, hand, board, export)
    bot.router.add(player, {"cards": my_cards, "cover": cover, "board": _board_chosen})
    bot.router.add(at_table, {"export": export_button, "seal": _seal})
    bot.add_listener(channel_deleted, "on_guild_channel_delete")
    bot.add_listener(thread_deleted, "on_raw_thread_delete")
    for event in ("on_guild_channel_update", "on_guild_role_update", "on_thread_update"):
        bot.add_listener(permissions_changed, event)
