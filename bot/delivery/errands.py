"""Calls that nothing waits for, tried again in the background until Discord takes them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.delivery.faults import Fault, Undelivered
from bot.runtime.errors import StorageError
from bot.runtime.tasks import Tasks

log = logging.getLogger(__name__)

# The waits before each further try, unless Discord asks for longer: about an hour in all.
RETRY_SECONDS = (1, 5, 20, 60, *[300] * 12)
CLOSING_SECONDS = 2

Work = Callable[[], Awaitable[object]]


async def persist(name: str, work: Work) -> None:
    """Run `work` until it gets past every passing fault. Any other fault ends it."""
    for wait in RETRY_SECONDS:
        try:
            await work()
            return
        except Undelivered as failure:
            if failure.fault not in (Fault.PASSING, Fault.DMS_PAUSED):
                level = logging.ERROR if failure.fault is Fault.REJECTED else logging.INFO
                log.log(level, "%s was refused (%s)", name, failure)
                return
            await asyncio.sleep(max(wait, failure.retry_after))
        except StorageError:
            await asyncio.sleep(wait)
    log.warning("%s was given up", name)


class Errands:
    """Background calls. They are lost at a restart, so a caller must store what is still to be done."""

    def __init__(self) -> None:
        self._tasks = Tasks()
        # For each errand under way, the work that is to follow it.
        self._next: dict[str, Work | None] = {}

    def start(self, name: str, work: Work) -> None:
        """Run `work` in the background. If one of this name is running, only the newest waits for it."""
        running, self._next[name] = name in self._next, work
        if not running:
            self._tasks.spawn(self._run(name), name)

    async def close(self) -> None:
        await self._tasks.close(CLOSING_SECONDS)

    async def _run(self, name: str) -> None:
        try:
            while work := self._next[name]:
                self._next[name] = None
                await persist(name, work)
        finally:
            del self._next[name]
