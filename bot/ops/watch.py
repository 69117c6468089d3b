"""The bot's check on itself, for the log, the health command and the metrics."""

import asyncio
import logging
import time
from contextlib import suppress

from bot.app import CribbageBot
from bot.delivery.sender import QUARANTINE
from bot.ops.health import BEAT_SECONDS, CONNECTING, WELL, Pulse
from db import StorageError

log = logging.getLogger(__name__)

# How long the bot may be unwell before the log says so, and how often it then says so again.
_GRACE_SECONDS = 15
_REPEAT_SECONDS = 300


class Watch:
    def __init__(self, bot: CribbageBot) -> None:
        self._bot = bot
        self._pulse = Pulse(bot.settings.database)
        self.well = False
        self.lag = 0.0
        self._unwell_since: float | None = None
        self._warnings = 0

    async def keep(self) -> None:
        """Check the bot's state and write its pulse, until cancelled."""
        try:
            while True:
                state = await self.state()
                self.well = state == WELL
                self.note(state, time.monotonic())
                await asyncio.to_thread(self._pulse.beat, state)
                await self._rest()
        finally:
            self._pulse.stop()

    def note(self, state: str, now: float) -> None:
        """Log a trouble that lasts, for as long as it does."""
        if state == WELL:
            if self._warnings:
                log.info("the bot is well again")
            self._unwell_since, self._warnings = None, 0
        elif self._unwell_since is None:
            self._unwell_since = now
        elif (lasted := now - self._unwell_since) >= _GRACE_SECONDS + self._warnings * _REPEAT_SECONDS:
            self._warnings += 1
            log.warning("for %.0f s the bot has been %s", lasted, state)

    async def _rest(self) -> None:
        if self._bot.is_ready():
            due = time.monotonic() + BEAT_SECONDS
            await asyncio.sleep(BEAT_SECONDS)
            self.lag = max(0, time.monotonic() - due)
        else:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._bot.wait_until_ready(), BEAT_SECONDS)

    async def state(self) -> str:
        """`WELL`, or words that finish "The bot is"."""
        if not self._bot.is_ready():
            return CONNECTING
        if any(shard.is_closed() for shard in self._bot.shards.values()):
            return "cut off from Discord, and reconnecting"
        try:
            # A real write: a full or locked disk still answers reads.
            await self._bot.services.tables.deadlines.checkpoint()
        except StorageError as error:
            return f"refusing moves: {error}"
        return QUARANTINE if self._bot.sender.quarantined else WELL
