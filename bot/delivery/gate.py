"""Who is turned away before any handler runs: the banned, and those who send too much."""

from contextlib import suppress
from typing import Any

import discord
from cachetools import LRUCache

from bot.delivery.confirming import CANCEL
from bot.delivery.ids import parse_id
from bot.players.dm_permission import DmPermission
from bot.runtime.bans import Bans
from bot.runtime.clock import Now
from bot.runtime.errors import StorageError
from bot.runtime.limits import REMEMBERED_PEOPLE, Throttle

# The name of `/cribbage forget-me` and its buttons' actions. A ban does not stop these, and using them does
# not count as agreeing to DMs.
_ERASING = ("forget-me", "forget", "forget-not", CANCEL)


class Gate:
    def __init__(self, bans: Bans, dm_permission: DmPermission, now: Now, support_url: str | None) -> None:
        self._bans = bans
        self._dm_permission = dm_permission
        self._appeal = (
            f"If that is a mistake, [ask for support](<{support_url}>)."
            if support_url
            else "If that is a mistake, tell them."
        )
        self._people = Throttle(now, burst=60, seconds_each=1)
        # Enough for everyone in the largest event to open the standings every seven seconds.
        self._servers = Throttle(now, burst=600, seconds_each=1 / 20)
        # Where each person's latest request came from.
        self._latest_server: LRUCache[int, int | None] = LRUCache(REMEMBERED_PEOPLE)
        # Discord asks for suggestions at each letter that is typed.
        self._suggestions = Throttle(now, burst=200, seconds_each=1 / 5)

    def refund_tap(self, user_id: int) -> None:
        """An accepted move does not count towards the limits on flooding, however fast someone plays."""
        self._people.forgive(user_id)
        if guild_id := self._latest_server.pop(user_id, None):
            self._servers.refund(guild_id)

    def allows_suggestions(self, interaction: discord.Interaction[Any]) -> bool:
        banned = self._bans.has(interaction.user.id) or self._bans.has(interaction.guild_id)
        return not banned and not self._suggestions.charge(interaction.user.id)

    async def let_in(self, interaction: discord.Interaction[Any]) -> str | None:
        """None if a command, a button or a form may run, or else what to answer in its place."""
        user_id, guild_id = interaction.user.id, interaction.guild_id
        if wait := self._people.charge(user_id):
            return f"That is too many requests at once. Wait {wait} s and try again."
        if _asked_for(interaction) in _ERASING:
            return None
        if self._bans.has(user_id):
            return await self._tell_of_ban(user_id)
        if self._bans.has(guild_id):
            return (
                f"Whoever runs this bot has closed it to this server. {self._appeal} "
                "You can still play elsewhere, or in a DM with me."
            )
        if guild_id and (wait := self._servers.charge(guild_id)):
            return f"This server is sending me too many requests at once. Wait {wait} s and try again."
        self._latest_server[user_id] = guild_id
        await self._dm_permission.note_use(user_id)
        return None

    async def _tell_of_ban(self, user_id: int) -> str:
        """The reply to a banned person: in full the first time, and one line after that."""
        with suppress(StorageError):
            if not await self._bans.mark_told(user_id):
                return "You cannot use this bot."
        return (
            f"Whoever runs this bot has banned you from it, and you have left your games. {self._appeal} "
            "`/cribbage forget-me` still erases your data."
        )


def _asked_for(interaction: discord.Interaction[Any]) -> str | None:
    """The name of a command, or the action of a button or a form."""
    if interaction.command:
        return interaction.command.name
    data: Any = interaction.data or {}
    button = parse_id(str(data.get("custom_id")))
    return button.action if button else None
