"""Entries in a server's calendar, which Discord calls scheduled events."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

import discord

from bot.delivery.faults import Fault, Undelivered
from bot.delivery.sender import PacedSender
from bot.runtime.text import clip


class Entry(NamedTuple):
    name: str
    description: str
    # Where it takes place, such as a link to a post. It tells this entry from the bot's others.
    location: str
    starts_at: float
    ends_at: float


class ServerCalendar:
    """A call that fails raises `Undelivered`, and is safe to repeat. Discord takes only a few a minute."""

    def __init__(self, client: discord.Client, sender: PacedSender) -> None:
        self._client = client
        self._sender = sender

    def allowed(self, guild_id: int) -> bool:
        """Whether the bot has Create Events in this server. Manage Events is not enough."""
        guild = self._client.get_guild(guild_id)
        return guild is not None and guild.me.guild_permissions.create_events

    def everyone_sees(self, channel_id: int) -> bool:
        channel = self._client.get_channel(channel_id)
        if isinstance(channel, discord.Thread):
            return not channel.is_private() and self.everyone_sees(channel.parent_id)
        if not isinstance(channel, discord.abc.GuildChannel):
            return False
        hidden_from_some = any(rule.view_channel is False for rule in channel.overwrites.values())
        return channel.permissions_for(channel.guild.default_role).view_channel and not hidden_from_some

    async def add(self, guild_id: int, entry: Entry) -> int:
        """Create an entry and return its id. If an earlier try already made it, return that one's."""
        http, fields = self._client.http, _fields(entry)
        listed: list[Any] = await self._sender.call(lambda: http.get_scheduled_events(guild_id, False))
        for held in listed:
            if all(held.get(key) == fields[key] for key in ("name", "entity_metadata")):
                return int(held["id"])
        made = await self._sender.call(lambda: http.create_guild_scheduled_event(guild_id, **fields))
        return int(made["id"])

    async def change(self, guild_id: int, entry_id: int, entry: Entry) -> None:
        """Raises `Fault.ENTRY_GONE` if someone has deleted it."""
        edit = self._client.http.edit_scheduled_event
        await self._sender.call(lambda: edit(guild_id, entry_id, **_fields(entry)))

    async def remove(self, guild_id: int, entry_id: int) -> None:
        try:
            await self._sender.call(lambda: self._client.http.delete_scheduled_event(guild_id, entry_id))
        except Undelivered as failure:
            if failure.fault is not Fault.ENTRY_GONE:
                raise


def _fields(entry: Entry) -> dict[str, Any]:
    return {
        "name": clip(entry.name, 100),
        "description": clip(entry.description, 1000),
        "privacy_level": discord.PrivacyLevel.guild_only.value,
        "entity_type": discord.EntityType.external.value,
        "entity_metadata": {"location": clip(entry.location, 100)},
        "scheduled_start_time": datetime.fromtimestamp(entry.starts_at, UTC).isoformat(),
        "scheduled_end_time": datetime.fromtimestamp(entry.ends_at, UTC).isoformat(),
    }
