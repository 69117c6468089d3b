"""A job that says when it next wants to run, and can be woken sooner."""

import asyncio
import contextvars
import logging
import math
import time
from collections.abc import Awaitable, Callable

from discord.utils import utcnow

from bot.delivery.timer import Timer, call_later
from bot.runtime.errors import StorageError

log = logging.getLogger(__name__)

RETRY_SECONDS = 30
JUMP_SECONDS = 5


class RecurringJob:
    """`job` returns the seconds until its next run. A job that raises is logged and tried again.

    Waits are on the monotonic clock, so setting the date neither stalls a job nor makes it spin.
    """

    def __init__(self, name: str, job: Callable[[], Awaitable[float]]) -> None:
        self._name = name
        self._job = job
        self._started = False
        self._running: asyncio.Task[None] | None = None
        self._timer: Timer | None = None
        self._due = math.inf
        self._offset = 0.0
        self._context = contextvars.copy_context()

    def start(self) -> None:
        """Run the job now, and from then on. Starting twice does nothing."""
        if not self._started:
            self._started, self._context = True, contextvars.copy_context()
            self._launch()

    def stop(self) -> None:
        self._started = False
        for pending in (self._running, self._timer):
            if pending:
                pending.cancel()

    def wake_in(self, seconds: float) -> None:
        """Make the job run within this many seconds."""
        if (due := time.monotonic() + seconds) < self._due:
            self._due = due
            if self._started and self._running is None:
                self._wait()

    def check_clock(self, offset: float) -> None:
        """If the wall clock has jumped or the machine has slept, run now, to work out the wait afresh.

        `offset` is from `clock_offset`.
        """
        if abs(offset - self._offset) > JUMP_SECONDS:
            self.wake_in(0)

    async def _run(self) -> None:
        self._due, self._offset = math.inf, clock_offset()
        try:
            seconds = await self._job()
        except StorageError as error:
            log.warning("%s will be tried again: %s", self._name, error)
            seconds = RETRY_SECONDS
        except Exception:
            log.exception("%s failed", self._name)
            seconds = RETRY_SECONDS
        self.wake_in(seconds)
        self._running = None
        if self._started:
            self._wait()

    def _wait(self) -> None:
        if self._timer:
            self._timer.cancel()
        seconds = max(self._due - time.monotonic(), 0.001)
        # In the job's own context, and not in that of whoever woke it.
        self._timer = self._context.copy().run(call_later, seconds, self._launch)

    def _launch(self) -> None:
        self._running = asyncio.create_task(self._run(), name=self._name)


def clock_offset() -> float:
    return utcnow().timestamp() - time.monotonic()
