"""Thinking, kept off the event loop."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from bot.ai import Level, choose
from bot.rules import Cards, View
from bot.services.runtime.worker import Worker, WorkerLost

T = TypeVar("T")
log = logging.getLogger(__name__)


class WorkerPool:
    """Expert moves have a worker process to themselves, so no review holds up a table. Workers start on use.

    An expert move that has queued or run for `move_seconds` is made by the medium player instead.
    """

    def __init__(self, move_seconds: float = 4, job_seconds: float = 120) -> None:
        # No more than two workers: each may come to hold all the expert's tables.
        self._moves, self._jobs = _Lane(move_seconds), _Lane(job_seconds)
        self._questions: set[asyncio.Future[Any]] = set()
        self._background = asyncio.Lock()

    async def choose(self, view: View, level: Level) -> Cards:
        """The computer's discards or card. The game goes on whatever happens to the worker."""
        if level == Level.EXPERT and len(view.legal) > 1:
            try:
                return await self._moves.run(choose, view, level)
            except Exception as error:
                # Only the type: an error's text could name a card.
                log.warning("The expert did not answer (%s), so medium moves for it.", type(error).__name__)
                level = Level.MEDIUM
        return await asyncio.to_thread(choose, view, level)

    async def run(self, function: Callable[..., T], *args: object) -> T:
        """Call a module-level function in a worker. Raises what it raises, or `WorkerLost`."""
        question = asyncio.ensure_future(self._jobs.run(function, *args))
        self._questions.add(question)
        question.add_done_callback(self._questions.discard)
        return await question

    async def run_in_background(self, function: Callable[..., T], *args: object) -> T:
        """Like `run`, for work that nobody is waiting for. It starts only when no question is waiting."""
        async with self._background:
            while self._questions:
                await asyncio.wait(self._questions)
            return await self._jobs.run(function, *args)

    async def close(self) -> None:
        self._moves.close()
        self._jobs.close()


class _Lane:
    """A worker, and the thread that feeds it one call at a time."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._worker = Worker()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="thinker")

    async def run(self, function: Callable[..., T], *args: object) -> T:
        queued = time.perf_counter()

        def call() -> T:
            if time.perf_counter() - queued > self._seconds:
                raise WorkerLost("The worker is too busy.")
            return self._worker.call(function, args, self._seconds)

        return await asyncio.get_running_loop().run_in_executor(self._thread, call)

    def close(self) -> None:
        self._worker.close()
        self._thread.shutdown(wait=False)
