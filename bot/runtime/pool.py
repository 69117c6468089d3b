"""Thinking, kept off the event loop."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.ai import Level, choose
from bot.ai.levels import playing_level
from bot.rules import Cards, View
from bot.runtime.worker import Worker, WorkerLost
from bot.runtime.worker_process import Priority

T = TypeVar("T")
log = logging.getLogger(__name__)

# A worker that is only slow to start is not ended for one late move, but one that is this late is stuck.
_STUCK_AFTER_MOVES = 5


class WorkerPool:
    """One worker process, in which moves come before questions and questions before background work. It
    starts on use and ends after `idle_seconds` without any. If the expert takes over `move_seconds`, the
    medium player moves instead."""

    def __init__(self, move_seconds: float = 4, job_seconds: float = 120, idle_seconds: float = 120) -> None:
        self._move_seconds, self._job_seconds, self._idle_seconds = move_seconds, job_seconds, idle_seconds
        self._worker = Worker()
        # Each feeds the worker the calls of one priority, one at a time.
        self._threads = {
            priority: ThreadPoolExecutor(1, thread_name_prefix="worker") for priority in Priority
        }
        self._calls = 0
        self._idle: asyncio.TimerHandle | None = None

    async def choose(self, view: View, level: Level) -> Cards:
        """The computer's discards or card. The game goes on whatever happens to the worker."""
        if playing_level(view.rules, level) is Level.EXPERT and len(view.legal) > 1:
            try:
                async with asyncio.timeout(self._move_seconds):
                    stuck = _STUCK_AFTER_MOVES * self._move_seconds
                    return await self._call(Priority.MOVE, stuck, choose, view, level)
            except Exception as error:
                # Only the type: an error's text could name a card.
                log.warning("The expert did not answer (%s), so medium moves for it.", type(error).__name__)
                level = Level.MEDIUM
        return await asyncio.to_thread(choose, view, level)

    async def run(self, function: Callable[..., T], *args: object) -> T:
        """Call a module-level function in the worker. Raises what it raises, or `WorkerLost`."""
        return await self._call(Priority.QUESTION, self._job_seconds, function, *args)

    async def run_in_background(self, function: Callable[..., T], *args: object) -> T:
        """Like `run`, for work that nobody is waiting for. It may queue for any length of time."""
        return await self._call(Priority.BACKGROUND, self._job_seconds, function, *args)

    async def close(self) -> None:
        if self._idle:
            self._idle.cancel()
        self._worker.close()
        for thread in self._threads.values():
            thread.shutdown(wait=False)

    async def _call(self, priority: Priority, seconds: float, function: Callable[..., T], *args: object) -> T:
        loop, queued = asyncio.get_running_loop(), time.perf_counter()

        def call() -> T:
            if priority is not Priority.BACKGROUND and time.perf_counter() - queued > seconds:
                raise WorkerLost("The worker is too busy.")
            return self._worker.call(function, args, seconds, priority)

        if self._idle:
            self._idle.cancel()
        self._calls += 1
        try:
            return await loop.run_in_executor(self._threads[priority], call)
        finally:
            self._calls -= 1
            if not self._calls:
                self._idle = loop.call_later(self._idle_seconds, self._worker.release)
