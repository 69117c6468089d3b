"""Who is in a server, and which of its channels they see. The bot is sent no member lists, so it asks."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, Protocol, TypeVar

import discord

from bot.delivery.faults import Fault, Undelivered
from bot.delivery.reply import person
from bot.delivery.rights import is_admin
from bot.delivery.sender import PacedSender
from bot.players.people import Person
from bot.runtime.errors import Refused

_T = TypeVar("_T")


class Client(Protocol):
    @property
    def sender(self) -> PacedSender: ...
    @property
    def get_guild(self) -> Callable[[int], discord.Guild | None]: ...


class Asker(NamedTuple):
    """What these lookups need of a `Client`, for callers that are not given the bot."""

    sender: PacedSender
    get_guild: Callable[[int], discord.Guild | None]


async def fetch_member(bot: Client, guild_id: int, user_id: int) -> discord.Member | None:
    """None if they or the bot are not in the server."""
    guild = bot.get_guild(guild_id)
    return await _found(bot, lambda: guild.fetch_member(user_id)) if guild else None


async def member_of(bot: Client, guild_id: int, user_id: int) -> Person | None:
    """The person under their name in a server."""
    member = await fetch_member(bot, guild_id, user_id)
    return person(member) if member else None


async def can_see(bot: Client, member: discord.Member, channel_id: int) -> bool:
    """Whether the member can view a channel or thread. For a deleted one, only admins can."""
    guild = member.guild
    # An archived thread is not in the cache.
    channel = guild.get_channel_or_thread(channel_id) or await _found(
        bot, lambda: guild.fetch_channel(channel_id)
    )
    if channel is None:
        return is_admin(member.guild_permissions)
    if not isinstance(channel, discord.Thread):
        return channel.permissions_for(member).view_channel
    thread = channel
    if thread.parent is None or not (allowed := thread.parent.permissions_for(member)).view_channel:
        return False
    if not thread.is_private() or allowed.manage_threads:
        return True
    return await _found(bot, lambda: thread.fetch_member(member.id)) is not None


async def _found(bot: Client, call: Callable[[], Awaitable[_T]]) -> _T | None:
    try:
        return await bot.sender.call(call, urgent=True)
    except Undelivered as failure:
        if failure.fault is Fault.PASSING:
            raise Refused("Discord did not say who is in that server. Try again in a moment.") from None
        return None
