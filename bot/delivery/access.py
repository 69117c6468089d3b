"""Checks on where a command was used, and what the bot may do there."""

from typing import Any

import discord

from bot.runtime.errors import Refused
from bot.runtime.places import PlaceKind
from bot.runtime.text import listed

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
# What the invite asks for. Beyond posting: finding a post whose arrival was never confirmed, the threads of
# games and events, and an event's entry in the server's calendar.
NEEDED = discord.Permissions(
    **dict.fromkeys(_NAMES, True), read_message_history=True, create_public_threads=True, create_events=True
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=NEEDED)


def place_kind(interaction: discord.Interaction[Any]) -> PlaceKind:
    """What kind of place this is. `TOKENS` is a DM between people, or a server that the bot is not in."""
    if interaction.guild_id is not None:
        return PlaceKind.SERVER if interaction.client.get_guild(interaction.guild_id) else PlaceKind.TOKENS
    shared = interaction.context.private_channel or isinstance(interaction.channel, discord.GroupChannel)
    return PlaceKind.TOKENS if shared else PlaceKind.BOT_DM


def answers_are_hidden(interaction: discord.Interaction[Any]) -> bool:
    """Whether Discord makes every answer private, as a server without the bot may have it do."""
    allowed = interaction.permissions.use_external_apps or interaction.permissions.administrator
    return interaction.guild_id is not None and place_kind(interaction) is PlaceKind.TOKENS and not allowed


def server_of(interaction: discord.Interaction[Any]) -> int:
    """The id of the server, which must be one that the bot is in."""
    if interaction.guild_id is None:
        raise Refused("That works only in a server. Use it in one of the server's channels.")
    if place_kind(interaction) is not PlaceKind.SERVER:
        raise Refused(
            "That works only in a server that I have been added to. "
            f"An admin can [add me to this one](<{invite_link(interaction.application_id)}>). "
            "Until then, you can still play here with `/cribbage start`."
        )
    return interaction.guild_id


def missing(permissions: discord.Permissions, *, thread: bool) -> list[str]:
    """The names of the permissions that the bot lacks for posting in a channel or a thread."""
    if permissions.administrator:
        return []
    unused = "send_messages" if thread else "send_messages_in_threads"
    return [label for name, label in _NAMES.items() if name != unused and not getattr(permissions, name)]


def require_posting(interaction: discord.Interaction[Any]) -> None:
    """Refuse unless the bot can post here. Commands also arrive from channels where it cannot."""
    if place_kind(interaction) is not PlaceKind.SERVER:
        return
    channel = interaction.channel
    if isinstance(channel, discord.Thread) and channel.locked:
        raise Refused("This thread is locked, so I cannot keep a table in it. Use another channel.")
    if shut_out(interaction):
        raise Refused(
            "This thread is private, and I am not in it. "
            f"Send a message here that mentions <@{interaction.application_id}> to add me, and try again."
        )
    if lacking := missing(interaction.app_permissions, thread=isinstance(channel, discord.Thread)):
        raise Refused(
            f"I need {listed([f'**{name}**' for name in lacking])} here. "
            "Ask an admin to allow it, or use another channel."
        )


def shut_out(interaction: discord.Interaction[Any]) -> bool:
    """Whether this is a private thread that the bot is not in. Only those that it has joined are cached."""
    thread, allowed = interaction.channel, interaction.app_permissions
    if not isinstance(thread, discord.Thread) or allowed.manage_threads or allowed.administrator:
        return False
    return thread.is_private() and interaction.client.get_channel(thread.id) is None
