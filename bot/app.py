"""The bot: its services, its commands, and the cogs that fill them."""

import pkgutil
from typing import Any

import discord
import yarl
from discord.ext import commands

import cogs
from bot.delivery.gate import Gate
from bot.delivery.installing import sync_commands
from bot.delivery.recurring import clock_offset
from bot.delivery.router import Group, Router, Tree
from bot.delivery.sender import PacedSender
from bot.delivery.talk import Talk
from bot.delivery.wiring import Delivery
from bot.runtime.config import Settings
from bot.services import Services

COGS = tuple(
    module.name
    for module in pkgutil.walk_packages(cogs.__path__, "cogs.")
    if not module.ispkg and "._" not in module.name
)


def now() -> float:
    return discord.utils.utcnow().timestamp()


class CribbageBot(commands.AutoShardedBot):
    """A cog's `setup` adds commands to a group, and handlers to `router`."""

    services: Services
    delivery: Delivery
    router: Router

    def __init__(self, settings: Settings, *, always_sync: bool = False) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            # Neither is privileged. The second tells that someone has posted, but not what: see `Talk`.
            intents=discord.Intents(guilds=True, guild_messages=True),
            tree_cls=Tree,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
            **({"shard_count": settings.shards} if settings.shards else {}),  # type: ignore[arg-type]
        )
        self.settings = settings
        self._always_sync = always_sync
        self._cut_off: set[int] = set()
        self.sender = PacedSender(self, settings.rate_limit)
        self.talk = Talk(self)
        self.cribbage = Group(name="cribbage", description="Play cribbage")
        self.admin = Group(
            name="cribbage-admin",
            description="Set up cribbage for this server",
            guild_only=True,
            default_permissions=discord.Permissions(manage_guild=True),
        )
        self.event_admin = Group(
            name="cribbage-event",
            description="Run a club night, a knockout or a duplicate",
            guild_only=True,
            default_permissions=discord.Permissions(manage_events=True),
        )
        self.club_admin = Group(
            name="cribbage-club",
            description="Keep the club's roster, cards and season",
            guild_only=True,
            default_permissions=discord.Permissions(manage_events=True),
        )

    async def load_commands(self) -> None:
        """Open the database and load the cogs. This needs no connection to Discord."""
        self.services = await Services.open(
            self.settings.database, now, self.settings.pause, open_club=self.settings.open_club
        )
        self.services.clock.stop()
        self.router = Router(
            Gate(self.services.bans, self.services.dm_permission, now, self.settings.support_url)
        )
        self.delivery = Delivery(
            self, self.sender, self.router.taps, self.talk, self.services, self.services.preferences
        )
        self.services.connect(self.delivery)
        for name in COGS:
            await self.load_extension(name)
        for group in (self.cribbage, self.admin, self.event_admin, self.club_admin):
            if group.commands:
                self.tree.add_command(group)
        await self.services.start()

    async def setup_hook(self) -> None:
        await self.load_commands()
        await sync_commands(self, self.services.preferences, always=self._always_sync)

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, *, initial: bool = False) -> None:
        # Asked for the number of shards, Discord also names its own gateway, which would go round a proxy.
        await super().launch_shard(yarl.URL(self.settings.gateway_url or gateway), shard_id, initial=initial)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        # Nobody's time runs while some players' taps cannot arrive.
        self._cut_off.add(shard_id)
        self.services.clock.stop()

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._cut_off.discard(shard_id)
        if self.is_ready():
            self._start_clock()

    on_shard_ready = on_shard_resumed

    def _check_clocks(self) -> None:
        offset = clock_offset()
        for job in self.delivery.jobs:
            job.check_clock(offset)

    def _start_clock(self) -> None:
        # Check for a jump in the clock here, since a machine that has slept always reconnects.
        self._check_clocks()
        if not self._cut_off:
            self.services.clock.start()
            self.services.tables.service.wake_in(0)

    async def on_ready(self) -> None:
        self._start_clock()
        for job in self.delivery.jobs:
            job.start()

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        opener = self.services.tables.opener
        opener.newest_id = max(opener.newest_id, interaction.id)
        self._check_clocks()
        await self.router.route(interaction)

    async def close(self) -> None:
        services: Services | None = self.__dict__.get("services")
        if services:
            for job in self.delivery.jobs:
                job.stop()
            await self.router.close()
            await self.delivery.close()
        try:
            await super().close()
        finally:
            if services:
                await services.close()


Interaction = discord.Interaction[CribbageBot]
