"""What a feature needs to reach Discord, and to work in the background."""

import asyncio
from collections.abc import Awaitable, Callable

import discord

from bot.delivery.alert_log import AlertLog
from bot.delivery.alerts import Alerts
from bot.delivery.calendar import ServerCalendar
from bot.delivery.direct_channels import DirectChannels
from bot.delivery.errands import Errands
from bot.delivery.recurring import RecurringJob
from bot.delivery.sender import PacedSender
from bot.delivery.talk import Talk
from bot.delivery.taps import Taps
from bot.players.preferences import Preferences
from bot.runtime.wiring import Runtime


class Delivery:
    def __init__(
        self,
        client: discord.Client,
        sender: PacedSender,
        taps: Taps,
        talk: Talk,
        runtime: Runtime,
        preferences: Preferences,
    ) -> None:
        self.client = client
        self.sender = sender
        self.taps = taps
        self.talk = talk
        self.jobs: list[RecurringJob] = []
        # Called in order as the bot stops, while Discord and the database are still open.
        self.on_close: list[Callable[[], Awaitable[None]]] = []
        self.errands = Errands()
        self.calendar = ServerCalendar(client, sender)
        self.dms = DirectChannels(sender, runtime.db, preferences, runtime.erasers)
        told = AlertLog(runtime.db, runtime.erasers, runtime.now)
        self.alerts = Alerts(
            sender, self.dms, told, preferences, runtime.notices, runtime.erasers, runtime.bans
        )
        self.add_job("pruning alerts", told.prune)

    def add_job(self, name: str, work: Callable[[], Awaitable[float]]) -> RecurringJob:
        """`work` returns the seconds until its next run."""
        self.jobs.append(job := RecurringJob(name, work))
        return job

    async def close(self) -> None:
        for close in self.on_close:
            await close()
        await asyncio.gather(self.alerts.close(), self.errands.close())
        await self.dms.close()
