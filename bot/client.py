"""The bot: its services, its three commands, and the cogs that fill them."""

import hashlib
import json
import logging
import pkgutil
from typing import Any

import discord
import yarl
from discord.ext import commands

import cogs
from bot.config import Settings
from bot.services.services import Services
from bot.services.tables.notices import DeadlineSet
from bot.ui.delivery.alerts import Alerts
from bot.ui.delivery.recurring import RecurringJob
from bot.ui.delivery.router import Group, Router, Tree
from bot.ui.delivery.sender import PacedSender
from bot.ui.displays.table.presenter import TablePresenter
from bot.ui.displays.table.state import TableServices

log = logging.getLogger(__name__)

COGS = tuple(cog.name for cog in pkgutil.iter_modules(cogs.__path__) if not cog.name.startswith("_"))


def now() -> float:
    return discord.utils.utcnow().timestamp()


class CribbageBot(commands.AutoShardedBot):
    """A cog's `setup` adds commands to a group, handlers to `router` and jobs to `jobs`."""

    services: Services
    alerts: Alerts

    def __init__(self, settings: Settings, *, always_sync: bool = False) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True),
            tree_cls=Tree,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
            **({"shard_count": settings.shards} if settings.shards else {}),  # type: ignore[arg-type]
        )
        self.settings = settings
        self._always_sync = always_sync
        self._cut_off: set[int] = set()
        self.router = Router(now)
        self.sender = PacedSender(self, settings.rate_limit)
        self.presenter = TablePresenter(self.sender, self.router.taps)
        self.jobs: list[RecurringJob] = []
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

    @property
    def courier(self) -> PacedSender:
        """The released name of `sender`."""
        return self.sender

    @property
    def alarms(self) -> list[RecurringJob]:
        """The released name of `jobs`."""
        return self.jobs

    async def load_commands(self) -> None:
        """Open the database and load the cogs. This needs no connection to Discord."""
        self.services = await Services.open(self.settings.database, None, now, self.settings.pause)
        self.services.clock.stop()
        self.alerts = Alerts(
            self.sender, self.services.alert_log, self.services.preferences, self.services.notices
        )
        self.jobs.append(RecurringJob("pruning alerts", self.services.alert_log.prune))
        shown_with = TableServices(*(getattr(self.services, name) for name in TableServices._fields))
        self.presenter.connect(shown_with, self.alerts, self.services.notices)
        deadlines = RecurringJob("deadlines", self._sweep_deadlines)
        self.services.notices.subscribe(DeadlineSet, lambda notice: deadlines.wake_in(notice.seconds))
        self.jobs += [deadlines, RecurringJob("catching up", self.presenter.catch_up)]
        for name in COGS:
            await self.load_extension(f"cogs.{name}")
        self.tree.add_command(self.cribbage)
        self.tree.add_command(self.admin)
        self.tree.add_command(self.event_admin)
        await self.services.start()

    async def _sweep_deadlines(self) -> float:
        seconds = await self.services.deadlines.sweep()
        self.services.clock.expect_reading_in(seconds)
        return seconds

    async def setup_hook(self) -> None:
        await self.load_commands()
        await self._sync_if_changed()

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
        for job in self.jobs:
            job.check_clock()

    def _start_clock(self) -> None:
        # A machine that has slept always has to connect again.
        self._check_clocks()
        if not self._cut_off:
            self.services.clock.start()
            self.services.tables.wake_in(0)

    async def on_ready(self) -> None:
        self._start_clock()
        for job in self.jobs:
            job.start()

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        opener = self.services.opener
        opener.newest_id = max(opener.newest_id, interaction.id)
        self._check_clocks()
        await self.router.route(interaction)

    async def close(self) -> None:
        for job in self.jobs:
            job.stop()
        services: Services | None = self.__dict__.get("services")
        if services:
            await self.router.close()
            await services.tables.close()
            await self.presenter.close()
            await self.alerts.close()
        try:
            await super().close()
        finally:
            if services:
                await services.close()

    async def _sync_if_changed(self) -> None:
        definitions = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        described = json.dumps([self.application_id, self.settings.api_base, definitions], sort_keys=True)
        digest = hashlib.sha256(described.encode()).hexdigest()
        if self._always_sync or await self.services.preferences.recall("commands") != digest:
            await self.tree.sync()
            await self.services.preferences.remember("commands", digest)
            log.info("commands synced")


Interaction = discord.Interaction[CribbageBot]
