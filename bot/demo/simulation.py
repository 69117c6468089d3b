"""simcord, made to run like a live server. It is built for tests, where time stands still between steps.

This is the only module that leans on simcord's private names, and the reason that its version is pinned.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

import discord
from simcord import ChannelHandle, Env, InteractionResult, MemberActor, RoleHandle, UserHandle
from simcord._clock import Clock
from simcord.actors import _component_interaction
from simcord.backend.models import Interaction, Message

# How often an interaction is looked at until the bot answers it, and for how long.
TICK_SECONDS = 0.01
SETTLE_SECONDS = 30

_asked: ContextVar[Interaction | None] = ContextVar("asked", default=None)


class _WallClock(Clock):
    def now(self) -> datetime:
        return datetime.now(UTC)


class LiveEnv(Env):
    """A simulated Discord. Its clock is fixed until `running`, so set-up always gives the same ids."""

    def __init__(self, bot: discord.Client) -> None:
        super().__init__(bot, shard_count=1)
        self.backend.bot_user.name = "Cribbage"

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Env]:
        self.backend.clock = _WallClock()
        await self.start()
        try:
            await self.bot.wait_until_ready()
            yield self
        finally:
            await self.shutdown()

    @contextmanager
    def _bot_scope(self) -> Iterator[None]:
        """Work outside this scope is not tracked, and sleeps by the real clock."""
        yield

    def _begin_operation(self, label: str) -> None:
        """Do nothing, so that several people may tap at the same moment."""

    def _notify_dispatch_observers(self, interaction: Any) -> None:
        # The server shares the bot's thread, so a stall would otherwise cost a tap.
        interaction.initial_response_deadline = None
        _asked.set(interaction)

    async def _settle_internal(self, **how: Any) -> None:
        """Wait only until the tap is answered, since a live bot is never at rest for long."""
        asked, limit = _asked.get(), time.monotonic() + SETTLE_SECONDS
        _asked.set(None)
        await asyncio.sleep(0)
        while asked and not asked.responded and time.monotonic() < limit:  # noqa: ASYNC110 - it sets no event
            await asyncio.sleep(TICK_SECONDS)


@asynccontextmanager
async def simulated_discord(bot: discord.Client) -> AsyncIterator[Env]:
    async with LiveEnv(bot).running() as env:
        yield env


def acting(member: MemberActor, channel_id: int) -> MemberActor | UserHandle:
    return member.user if channel_id == member.user.dm_channel.id else member


def channel_handle(member: MemberActor, channel_id: int) -> ChannelHandle:
    return ChannelHandle(member._env, member.guild, member._env.backend.get_channel(channel_id))


def member_handles(member: MemberActor) -> list[MemberActor]:
    """Everyone whom a member could name, the bot included."""
    env, guild = member._env, member._env.backend.get_guild(member.guild.id)
    users = (
        UserHandle(env, env.backend.get_user(user_id))
        for user_id in guild.members
        if user_id != guild.owner_id
    )
    return [MemberActor(env, member.guild, user) for user in users]


def channel_handles(member: MemberActor) -> list[ChannelHandle]:
    return [
        channel_handle(member, channel_id)
        for channel_id in member._env.backend.get_guild(member.guild.id).channel_ids
    ]


def role_handles(member: MemberActor) -> list[RoleHandle]:
    roles = member._env.backend.get_guild(member.guild.id).roles
    return [RoleHandle(member._env, member.guild, role) for role in roles.values()]


async def press(member: MemberActor, message: Message, custom_id: str) -> InteractionResult:
    """Press a button. As on Discord, the tap arrives even if an edit has just taken the button away."""
    data = {"custom_id": custom_id, "component_type": discord.ComponentType.button.value}
    return await _component_interaction(acting(member, message.channel_id), message, data)


def take_activity(env: Env) -> bool:
    """Whether anything has happened since the last call. Drops what only a test would want kept."""
    backend = env.backend
    if not backend.transcript:
        return False
    backend.transcript.clear()
    backend.http_requests.clear()
    messages = (message for place in backend.messages.values() for message in place.values())
    shown = {file["url"] for message in messages for file in message.attachments}
    # Only pictures pile up. A file that someone uploaded is on no message, and may be yet to be read.
    for url in [url for url in backend.cdn._blobs.keys() - shown if url.endswith(".png")]:
        del backend.cdn._blobs[url]
    return True
