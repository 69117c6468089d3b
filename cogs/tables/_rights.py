"""Who may use a game's buttons and forms."""

import discord

from bot.app import Interaction
from bot.delivery.ids import ButtonId
from bot.delivery.members import can_see, fetch_member
from bot.delivery.reply import reply
from bot.runtime.errors import Refused
from bot.tables import seating
from bot.tables.model import Status, Table
from bot.tables.policy import Where

_AGE_SLACK_SECONDS = 30


async def at_table(interaction: Interaction, button: ButtonId) -> None:
    """The right of a game's players, and of anyone who can see its channel."""
    await require_sight(interaction, await _pressed_table(interaction, button))


async def player(interaction: Interaction, button: ButtonId) -> None:
    """The right of someone who has taken a seat in the game."""
    table = await _pressed_table(interaction, button)
    if table.seat_of(interaction.user.id) is None or table.status is Status.LOBBY:
        seating.require_seat(table, interaction.user.id)


async def may_sit(interaction: Interaction, button: ButtonId) -> None:
    """The right to be dealt in. A DM's buttons still work after their owner has left the table's server."""
    table = await _pressed_table(interaction, button)
    await require_sight(interaction, table)
    await require_present(interaction, table)


async def require_sight(interaction: Interaction, table: Table) -> None:
    if table.seat_of(interaction.user.id) is None and not await _is_present(interaction, table):
        raise Refused(f"Game {table.id} is in a channel that you cannot see.")


async def require_present(interaction: Interaction, table: Table) -> None:
    if table.policy.shown is Where.IN_SERVER and not await _is_present(interaction, table):
        raise Refused(
            f"You are no longer in the server of game {table.id}, or cannot see its channel, "
            "so I cannot deal you in."
        )


async def _is_present(interaction: Interaction, table: Table) -> bool:
    if interaction.channel_id in (table.channel_id, table.place):
        return True
    if table.policy.shown is not Where.IN_SERVER:
        return False
    bot, user = interaction.client, interaction.user
    known = user if isinstance(user, discord.Member) and interaction.guild_id == table.guild_id else None
    member = known or await fetch_member(bot, table.guild_id, user.id)
    return member is not None and await can_see(bot, member, table.channel_id)


async def _pressed_table(interaction: Interaction, button: ButtonId) -> Table:
    # After a restore, or on a new database, the number on an old button can belong to another game.
    table = await interaction.client.services.tables.service.get(button.game)
    if _predates(interaction, table) or not _may_come_from(interaction, table):
        raise Refused("That button is from a game that is no longer stored. `/cribbage games` lists yours.")
    return table


def _predates(interaction: Interaction, table: Table) -> bool:
    """Whether the pressed message was last drawn before the table opened. Only Discord's clock is used."""
    if (message := interaction.message) is None:
        return False
    drawn_at = message.edited_at or message.created_at
    if table.opened_after or not table.policy.paired:
        # A match's next game is drawn on the last one's messages, perhaps in the millisecond that it opened.
        drawn_id = discord.utils.time_snowflake(drawn_at, high=table.takes_over)
        return max(message.id, drawn_id) <= table.opened_after
    # The table was opened by an event before any Discord id had been seen, so compare ages instead.
    table_age = interaction.client.services.now() - table.created_at
    return 0 <= table_age < (interaction.created_at - drawn_at).total_seconds() - _AGE_SLACK_SECONDS


def _may_come_from(interaction: Interaction, table: Table) -> bool:
    """Whether a table's button could be here: a public one only in its place, a private one anywhere."""
    if reply(interaction).from_private_message and table.seat_of(interaction.user.id) is not None:
        return True
    if table.policy.shown is Where.IN_SERVER:
        return interaction.guild_id == table.guild_id
    return interaction.channel_id == table.channel_id
