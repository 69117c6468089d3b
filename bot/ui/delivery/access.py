"""Checks on where a command was used, by whom, and what the bot may do there."""

from typing import Any

import discord

from bot.services.errors import Refused
from bot.ui.text import listed

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
NEEDED = discord.Permissions(**dict.fromkeys(_NAMES, True))


def server_of(interaction: discord.Interaction[Any]) -> int:
    if interaction.guild_id is None:
        raise Refused("That works only in a server. Use it in one of the server's channels.")
    return interaction.guild_id


def require_admin(interaction: discord.Interaction[Any]) -> int:
    """The server's id. Servers can hand the admin command to anyone, so the permission is checked again."""
    guild_id = server_of(interaction)
    if not (interaction.permissions.manage_guild or interaction.permissions.administrator):
        raise Refused("That needs the Manage Server permission. Ask an admin to do it.")
    return guild_id


def missing(permissions: discord.Permissions, *, thread: bool) -> list[str]:
    """The names of the permissions that the bot lacks for posting in a channel or a thread."""
    if permissions.administrator:
        return []
    unused = "send_messages" if thread else "send_messages_in_threads"
    return [label for name, label in _NAMES.items() if name != unused and not getattr(permissions, name)]


def require_posting(interaction: discord.Interaction[Any]) -> None:
    """A command can arrive from where the bot cannot post."""
    channel = interaction.channel
    if isinstance(channel, discord.Thread) and channel.locked:
        raise Refused("This thread is locked, so I cannot keep a table in it. Use another channel.")
    if lacking := missing(interaction.app_permissions, thread=isinstance(channel, discord.Thread)):
        raise Refused(
            f"I need {listed([f'**{name}**' for name in lacking])} here. "
            "Ask an admin to allow it, or use another channel."
        )
