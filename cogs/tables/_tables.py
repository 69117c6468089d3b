"""Which table a command or a button is about. Shared by the cogs."""

from bot.app import Interaction
from bot.delivery.access import place_kind
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.screen import Screen
from bot.runtime.places import NO_SERVER, PlaceKind
from bot.tables.model import Table
from bot.tables.policy import Where
from bot.tables.ui.games import chosen_screen, games_screen


def channel_of(interaction: Interaction) -> int | None:
    """The channel in which to look for a person's seat, or None in the bot's DM, which covers them all."""
    return None if place_kind(interaction) is PlaceKind.BOT_DM else interaction.channel_id


def guild_of(interaction: Interaction) -> int:
    """The `guild_id` of the tables here."""
    in_server = place_kind(interaction) is PlaceKind.SERVER
    return interaction.guild_id if interaction.guild_id and in_server else NO_SERVER


def note_opened(interaction: Interaction, table: Table) -> None:
    """Remember this game as the one that the person's typed commands mean."""
    finder = interaction.client.services.tables.finder
    finder.note_opened(interaction.user.id, table.id, channel_of(interaction))


async def close_question(interaction: Interaction, button: ButtonId, table: Table) -> None:
    """Close an answered "which game?" in the bot's DM. Elsewhere the question turns into the hand."""
    if button.get("asked") and table.policy.shown is Where.IN_DMS and reply(interaction).in_bot_dm:
        await reply(interaction).update(chosen_screen(table.id))


async def public_table(interaction: Interaction) -> Table | None:
    """The channel's newest table that anyone may watch."""
    finder, channel_id = interaction.client.services.tables.finder, channel_of(interaction)
    tables = await finder.open_in(guild_of(interaction), channel_id) if channel_id else []
    return next((table for table in tables if table.listed), None)


async def games_list(interaction: Interaction, page: int = 0) -> Screen:
    services, user_id = interaction.client.services, interaction.user.id
    tables = await services.tables.finder.seated(user_id) + await services.tables.finder.invitations(user_id)
    return games_screen(tables, user_id, services.tables.service.deadline, page)
