"""Which table a command or a button is about. Shared by the cogs."""

from bot.app import Interaction
from bot.delivery.access import place_kind
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.screen import Screen
from bot.runtime.errors import Refused
from bot.runtime.places import NO_SERVER, PlaceKind
from bot.tables.model import Table
from bot.tables.ui.games import games_screen

_AGE_SLACK_SECONDS = 30


def channel_of(interaction: Interaction) -> int | None:
    """Where to look for a person's seat. The bot's DM stands for every channel."""
    return None if place_kind(interaction) is PlaceKind.BOT_DM else interaction.channel_id


def guild_of(interaction: Interaction) -> int:
    """The `guild_id` of the tables here."""
    in_server = place_kind(interaction) is PlaceKind.SERVER
    return interaction.guild_id if interaction.guild_id and in_server else NO_SERVER


async def own_table(interaction: Interaction) -> Table:
    return await interaction.client.services.tables.finder.own(interaction.user.id, channel_of(interaction))


async def watched_table(interaction: Interaction) -> Table:
    """A person's own table here, or else the channel's newest."""
    finder, channel_id = interaction.client.services.tables.finder, channel_of(interaction)
    if own := await finder.seated(interaction.user.id, channel_id):
        return max(own, key=lambda table: table.awaits(interaction.user.id))
    if channel_id:
        for table in await finder.open_in(guild_of(interaction), channel_id):
            if table.listed:
                return table
    return await own_table(interaction)


async def games_list(interaction: Interaction, page: int = 0) -> Screen:
    services, user_id = interaction.client.services, interaction.user.id
    tables = await services.tables.finder.seated(user_id) + await services.tables.finder.invitations(user_id)
    return games_screen(tables, user_id, services.tables.service.deadline, page)


async def at_table(interaction: Interaction, button: ButtonId) -> None:
    """The right to a game's buttons: they were made for that game, and are pressed where it can be seen."""
    # After a restore, or on a new database, the number on an old button can belong to another game.
    table = await interaction.client.services.tables.service.get(button.game)
    if _predates(interaction, table) or not _may_come_from(interaction, table):
        raise Refused("That button is from a game that is no longer stored. `/cribbage games` lists yours.")


def _predates(interaction: Interaction, table: Table) -> bool:
    """Whether the pressed message is older than the table. No clock of ours is compared with Discord's."""
    if (message := interaction.message) is None:
        return False
    if table.opened_after or table.origin is None:
        return message.id <= table.opened_after
    # An event opened it before any id had come from Discord, so compare their ages.
    table_age = interaction.client.services.now() - table.created_at
    return 0 <= table_age < (interaction.created_at - message.created_at).total_seconds() - _AGE_SLACK_SECONDS


def _may_come_from(interaction: Interaction, table: Table) -> bool:
    """A table's public buttons are in its own place. Its players' private ones may be anywhere."""
    if reply(interaction).from_private_message and table.seat_of(interaction.user.id) is not None:
        return True
    if table.place_kind is PlaceKind.SERVER:
        return interaction.guild_id == table.guild_id
    return interaction.channel_id == table.channel_id
