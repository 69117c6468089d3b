"""A job that says when it next wants to run, and can be woken sooner."""

import asyncio
import contextvars
import logging
import math
import time
from collections.abc import Awaitable, Callable

from discord.utils import utcnow

from bot.services import StorageError

log = logging.getLogger(__name__)

RETRY_SECONDS = 30
# A long wait is broken this often, to see whether the date and time have been changed meanwhile.
LOOK_SECONDS = 15 * 60
JUMP_SECONDS = 5


class RecurringJob:
    """`job` returns the seconds until its next run. A job that raises is logged and tried again.

    Waits are on the monotonic clock. If the wall clock jumps either way, the job is run early, so that it
    can work out its wait afresh.
    """

    def __init__(self, name: str, job: Callable[[], Awaitable[float]]) -> None:
        self._name = name
        self._job = job
        self._started = False
        self._running: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._due = math.inf
        self._offset = 0.0
        self._context = contextvars.copy_context()

    def start(self) -> None:
        """Run the job now, and from then on. Starting twice does nothing."""
        if not self._started:
            self._started, self._context = True, contextvars.copy_context()
            self._running = asyncio.create_task(self._run(), name=self._name)

    def stop(self) -> None:
        self._started = False
        for pending in (self._running, self._timer):
            if pending:
                pending.cancel()

    def wake_in(self, seconds: float) -> None:
        """Run no later than this."""
        if (due := time.monotonic() + seconds) < self._due:
            self._due = due
            if self._started and self._running is None:
                self._wait()

    async def _run(self) -> None:
        self._due, self._offset = math.inf, _clock_offset()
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
        seconds = min(max(self._due - time.monotonic(), 0.001), LOOK_SECONDS)
        # In the job's own context, and not in that of whoever woke it.
        self._timer = self._context.copy().run(asyncio.get_running_loop().call_later, seconds, self._look)

    def _look(self) -> None:
        if time.monotonic() >= self._due or abs(_clock_offset() - self._offset) > JUMP_SECONDS:
            self._running = asyncio.create_task(self._run(), name=self._name)
        else:
            self._wait()


def _clock_offset() -> float:
    return utcnow().timestamp() - time.monotonic()
