"""A job that says when it next wants to run, and can be woken sooner."""

import logging
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

from discord.ext import tasks
from discord.utils import utcnow

from bot.services import StorageError

log = logging.getLogger(__name__)

RETRY_SECONDS = 30


class RecurringJob:
    """`job` returns the seconds until its next run. A job that raises is logged and tried again."""

    def __init__(self, name: str, job: Callable[[], Awaitable[float]]) -> None:
        self._name = name
        self._job = job
        self._loop = tasks.loop(seconds=RETRY_SECONDS, name=name)(self._ring)
        self._ringing = True
        self._wanted: datetime | None = None

    def start(self) -> None:
        """Run the job now, and from then on. Starting twice does nothing."""
        if not self._loop.is_running():
            self._loop.start()

    def stop(self) -> None:
        self._loop.cancel()

    def wake_in(self, seconds: float) -> None:
        """Run no later than this."""
        when = utcnow() + timedelta(seconds=max(seconds, 0))
        if self._wanted is None or when < self._wanted:
            self._wanted = when
            if not self._ringing:
                self._set(when)

    async def _ring(self) -> None:
        self._ringing, self._wanted = True, None
        try:
            seconds = await self._job()
        except StorageError as error:
            log.warning("%s will be tried again: %s", self._name, error)
            seconds = RETRY_SECONDS
        except Exception:
            log.exception("%s failed", self._name)
            seconds = RETRY_SECONDS
        self.wake_in(seconds)
        self._ringing = False
        assert self._wanted is not None
        self._set(self._wanted)

    def _set(self, when: datetime) -> None:
        # A loop's interval counts from its last run, which is known only through its next.
        if planned := self._loop.next_iteration:
            interval = (self._loop.seconds or 0) + (when - planned).total_seconds()
            self._loop.change_interval(seconds=max(interval, 0.001))
