"""Whether people have talked since a message, so that a table which they have buried can move down.

Only the ids of a channel and its newest message are kept, in memory. The words are never read.
"""

from collections.abc import Callable
from typing import Any

import discord
from cachetools import LRUCache

REMEMBERED = 20_000


class Talk:
    """discord.py keeps a channel's `last_message_id` only from the messages that it hears of, counts the
    bot's own, and drops the id that comes with an interaction. So this reads the gateway's events itself."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._newest: LRUCache[int, int] = LRUCache(REMEMBERED)
        self._own: LRUCache[int, None] = LRUCache(REMEMBERED)
        parsers = client._connection.parsers
        self._parse_interaction: Callable[[Any], None] = parsers["INTERACTION_CREATE"]
        parsers["INTERACTION_CREATE"] = self._hear_interaction
        parsers["MESSAGE_CREATE"] = self._hear_message
        # Every edit of a table comes back as one of these, which nothing here needs.
        parsers["MESSAGE_UPDATE"] = lambda message: None

    def since(self, channel_id: int, message_id: int) -> bool:
        newest = self.newest(channel_id)
        return newest > message_id and newest not in self._own

    def newest(self, channel_id: int) -> int:
        """The id of the last message known to have been sent in the channel, or 0."""
        return self._newest.get(channel_id, 0)

    def note_own(self, message_id: int) -> None:
        """Remember one of the bot's own messages. Outside its servers, Discord does not say who wrote one."""
        self._own[message_id] = None

    def _hear_message(self, message: Any) -> None:
        # A bot that answers every post would otherwise chase the table down the channel.
        if not message["author"].get("bot"):
            self._newest[int(message["channel_id"])] = int(message["id"])

    def _hear_interaction(self, interaction: Any) -> None:
        """Note the channel's last message from a tap, since the bot hears no messages outside its servers."""
        channel = interaction.get("channel", {})
        last = int(channel.get("last_message_id") or 0)
        if last and last not in self._own and not self._client.get_guild(int(interaction.get("guild_id", 0))):
            self._newest[int(channel["id"])] = last
        # discord.py would build an object for each part of the pressed message, which nothing here reads.
        interaction.get("message", {}).pop("components", None)
        self._parse_interaction(interaction)
