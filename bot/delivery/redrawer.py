"""Keeping something on Discord up to date, by one task that always draws its newest state."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from functools import partial
from weakref import WeakValueDictionary

from bot.delivery.faults import Fault, Undelivered
from bot.runtime.errors import Refused, StorageError
from bot.runtime.tasks import Tasks

log = logging.getLogger(__name__)

# The last of these is repeated for as long as an outage lasts.
RETRY_SECONDS = (0.5, 2, 6, 15, 30)
CLOSING_SECONDS = 2
_PASSING = (Fault.PASSING, Fault.DMS_PAUSED)


class Redrawer(ABC):
    """Changes that come during a drawing merge into the next. A passing fault is tried until it passes."""

    def __init__(self, name: str, tasks: Tasks) -> None:
        self.name = name
        self.stale = False
        self.retrying = False
        self._tasks = tasks
        self._failures = 0
        self._drawing: asyncio.Task[None] | None = None

    @property
    def busy(self) -> bool:
        return self._drawing is not None

    def refresh(self) -> None:
        """Ask for a redraw, without waiting for it."""
        self.stale = True
        if not self.busy:
            self._drawing = self._tasks.spawn(self._run(), f"{self.name}: drawing")

    async def wait(self) -> None:
        """Wait until the drawings under way have ended, whether or not they succeeded."""
        if self._drawing:
            await asyncio.wait([self._drawing])

    @abstractmethod
    async def _draw(self) -> None:
        """Read the newest state and send it. Raises `Refused` if there is no longer anything to draw."""

    def _rested(self) -> None:  # noqa: B027
        """Called whenever the drawings stop."""

    async def _run(self) -> None:
        try:
            while self.stale and await self._take_turn():
                self.stale = False
                await self._draw()
                self._failures = 0
        except Refused as gone:
            log.info("%s was left as it is: %s", self.name, gone)
        except (Undelivered, StorageError) as failure:
            self._failed(failure)
        finally:
            self._drawing = None
            self._rested()

    async def _take_turn(self) -> bool:
        """Wait until a drawing may start. False to leave it until the next `refresh`."""
        return True

    def _failed(self, failure: Undelivered | StorageError) -> None:
        self.stale = True
        self._failures += 1
        wait, final = RETRY_SECONDS[min(self._failures, len(RETRY_SECONDS)) - 1], False
        if isinstance(failure, Undelivered):
            wait, final = max(wait, failure.retry_after), failure.fault not in _PASSING
        if final or self._failures <= len(RETRY_SECONDS):
            level = logging.ERROR if final else logging.WARNING
            log.log(level, "%s: a message was not delivered (%s)", self.name, failure)
        if not final and not self.retrying:
            self.retrying = True
            self._tasks.spawn(self._retry(wait), f"{self.name}: drawing again")

    async def _retry(self, wait: float) -> None:
        await asyncio.sleep(wait)
        self.retrying = False
        if self.stale:
            self.refresh()


class Redrawers:
    """A redrawer for each of many numbered things, such as events. `draw` is given the number."""

    def __init__(self, name: str, draw: Callable[[int], Awaitable[None]]) -> None:
        self._name = name
        self._draw = draw
        self._tasks = Tasks()
        # Held weakly: a redrawer is dropped once none of its tasks is running.
        self._working: WeakValueDictionary[int, Redrawer] = WeakValueDictionary()

    def refresh(self, number: int) -> Redrawer:
        """Start redrawing one thing, and return its redrawer, which can be waited for."""
        redrawer = self._working.get(number)
        if redrawer is None:
            redrawer = _Calling(f"{self._name} {number}", self._tasks, partial(self._draw, number))
            self._working[number] = redrawer
        redrawer.refresh()
        return redrawer

    async def close(self) -> None:
        await self._tasks.close(CLOSING_SECONDS)


class _Calling(Redrawer):
    def __init__(self, name: str, tasks: Tasks, draw: Callable[[], Awaitable[None]]) -> None:
        super().__init__(name, tasks)
        self._call = draw

    async def _draw(self) -> None:
        await self._call()
