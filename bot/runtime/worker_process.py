"""The worker process: it answers pickled calls in one thread for each priority.

It is run as a script, which keeps the rest of `bot.services` out of its memory.
"""

import os
import pickle
import queue
import sys
import threading
from collections.abc import Callable
from enum import IntEnum
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO

from bot.ai.pausing import wait_for_urgent_work
from bot.runtime import allocator

# However much urgent work there is, a paused call takes its next step after this long.
_LONGEST_PAUSE = 0.25


class Priority(IntEnum):
    """The most urgent first. A call pauses at `bot.ai.pausing.give_way` while a more urgent one runs."""

    MOVE = 0
    QUESTION = 1
    BACKGROUND = 2


class _Server:
    def __init__(self, replies: BinaryIO) -> None:
        self._replies = replies
        self._queues = [queue.SimpleQueue[tuple[int, bytes]]() for _ in Priority]
        self._unanswered = [0] * len(Priority)
        self._changed = threading.Condition()
        for priority in Priority:
            threading.Thread(target=self._work, args=(priority,), daemon=True).start()

    def accept(self, number: int, priority: int, request: bytes) -> None:
        with self._changed:
            self._unanswered[priority] += 1
        self._queues[priority].put((number, request))

    def _work(self, priority: int) -> None:
        wait_for_urgent_work.set(partial(self._give_way, priority))
        try:
            while True:
                number, request = self._queues[priority].get()
                reply = _answer(request)
                with self._changed:
                    pickle.dump((number, reply), self._replies)
                    self._replies.flush()
                    self._unanswered[priority] -= 1
                    self._changed.notify_all()
                allocator.trim()
        finally:
            # Without this thread, calls of its priority would never be answered.
            os._exit(1)

    def _give_way(self, priority: int) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not any(self._unanswered[:priority]), _LONGEST_PAUSE)


def _answer(request: bytes) -> bytes:
    function: Callable[..., Any]
    try:
        function, args = pickle.loads(request)
        return pickle.dumps((function(*args), None))
    except StopIteration:
        # An asyncio future cannot hold this one, and whoever awaited it would wait for ever.
        return pickle.dumps((None, RuntimeError("The call raised StopIteration.")))
    except Exception as error:
        return pickle.dumps((None, error))


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the pipes off the standard streams, where a library could read from or write to them.

    On Windows, loading NumPy hangs while another thread is reading standard input (numpy#24290).
    """
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return requests, replies


def _serve() -> None:
    requests, replies = _take_pipes()
    allocator.tune()
    # Loaded before any thread starts, so that two threads never import it at once.
    import_module("numpy")
    # A call that never gives way must still let an urgent one run, which asks for the GIL very often.
    sys.setswitchinterval(0.0005)
    server = _Server(replies)
    try:
        while True:
            server.accept(*pickle.load(requests))
    finally:
        # The pipe closes however the bot ends, even by SIGKILL, and that ends the worker even in mid-call.
        os._exit(0)


if __name__ == "__main__":
    _serve()
