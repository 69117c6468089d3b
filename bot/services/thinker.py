"""Thinking, kept off the event loop."""

import asyncio
import logging
import queue
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.ai import Level, choose
from bot.rules import Cards, View
from bot.services.worker import Worker, WorkerLost

T = TypeVar("T")
log = logging.getLogger(__name__)


class Thinker:
    """Expert moves have a worker process to themselves, so no review holds up a table. Workers start on use.

    An expert move that has queued or run for `move_seconds` is made by the medium player instead.
    """

    def __init__(self, move_seconds: float = 4, job_seconds: float = 120) -> None:
        self._move_seconds = move_seconds
        self._job_seconds = job_seconds
        self._moves = _Lane(workers=1)
        # Two, so that a hint need not wait for a long search.
        self._jobs = _Lane(workers=2)

    async def choose(self, view: View, level: Level) -> Cards:
        """The computer's discards or card. The game goes on whatever happens to the worker."""
        if level == Level.EXPERT and len(view.legal) > 1:
            try:
                return await self._moves.run(choose, (view, level), self._move_seconds)
            except Exception as error:
                # Only the type: an error's text could name a card.
                log.warning("The expert did not answer (%s), so medium moves for it.", type(error).__name__)
                level = Level.MEDIUM
        return await asyncio.to_thread(choose, view, level)

    async def run(self, function: Callable[..., T], *args: object) -> T:
        """Call a module-level function in a worker. Raises what it raises, or `WorkerLost`."""
        return await self._jobs.run(function, args, self._job_seconds)

    async def close(self) -> None:
        self._moves.close()
        self._jobs.close()


class _Lane:
    """A queue of calls and the workers that serve it, each driven by a thread."""

    def __init__(self, workers: int) -> None:
        self._workers = [Worker() for _ in range(workers)]
        self._threads = ThreadPoolExecutor(workers, thread_name_prefix="thinker")
        # Last in, first out: a second process starts only when the first is busy.
        self._idle: queue.LifoQueue[Worker] = queue.LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)

    async def run(self, function: Callable[..., T], args: tuple[object, ...], seconds: float) -> T:
        queued = time.perf_counter()

        def call() -> T:
            if time.perf_counter() - queued > seconds:
                raise WorkerLost("The workers are too busy.")
            worker = self._idle.get()
            try:
                return worker.call(function, args, seconds)
            finally:
                self._idle.put(worker)

        return await asyncio.get_running_loop().run_in_executor(self._threads, call)

    def close(self) -> None:
        for worker in self._workers:
            worker.close()
        self._threads.shutdown(wait=False)
