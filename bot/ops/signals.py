"""Stopping when asked to."""

import asyncio
import logging
import os
import signal
import threading
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

log = logging.getLogger(__name__)

# Under the ten seconds that Docker allows. Every move is on the disk already, so leaving loses none.
PATIENCE_SECONDS = 9


@contextmanager
def stop_requests() -> Iterator[asyncio.Event]:
    """An event that SIGTERM and Ctrl-C set. The loop's own signal handlers do not work on Windows."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def request(*_: object) -> None:
        loop.call_soon_threadsafe(stop.set)
        deadline = threading.Timer(PATIENCE_SECONDS, _leave)
        deadline.daemon = True
        deadline.start()

    before = {number: signal.signal(number, request) for number in (signal.SIGTERM, signal.SIGINT)}
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


async def first_of(*works: Coroutine[Any, Any, object]) -> None:
    """Run them until one ends, then cancel the rest. Raises what that one raised."""
    tasks = [asyncio.create_task(work) for work in works]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    for task in ended:
        task.result()


def exit_on_sigterm() -> None:
    """Exit at once on SIGTERM. For the time before the event loop runs, when there is nothing to finish."""

    def leave(*_: object) -> None:
        raise SystemExit(0)

    signal.signal(signal.SIGTERM, leave)


def _leave() -> None:
    log.warning("stopped without waiting for the last messages; every move is saved")
    os._exit(0)
