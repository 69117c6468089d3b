"""The handle of the worker process, which does the bot's thinking. `worker_process` is the other end.

The pipe is our own, because concurrent.futures, pebble and loky cannot pause one call for a more urgent
one. They also pass on the token, add 12 to 30 MB of helper processes, and leave those running after SIGKILL.
"""

import itertools
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

from bot.runtime import worker_process
from bot.runtime.confined import child_environment
from bot.runtime.worker_process import Priority

T = TypeVar("T")


class WorkerLost(Exception):
    """The worker died, could not start or ran out of time."""


class Worker:
    """Starts its process on the first call, and again after losing it. Threads may call it at once."""

    def __init__(self) -> None:
        self._child: _Child | None = None
        self._closed = False
        self._lock = threading.Lock()

    def call(
        self,
        function: Callable[..., T],
        args: tuple[object, ...],
        seconds: float,
        priority: Priority = Priority.QUESTION,
    ) -> T:
        """The function's result, or whatever it raised. After `seconds` the process is ended."""
        request = pickle.dumps((function, args))
        with self._lock:
            if self._closed:
                raise WorkerLost("The worker is closed.")
            if self._child is None or self._child.ended:
                self._child = _Child()
            child = self._child
        result: T
        result, raised = pickle.loads(child.ask(request, priority, seconds))
        if raised is not None:
            raise raised
        return result

    def release(self) -> None:
        """End the process, and with it any call in progress. The next call starts another."""
        with self._lock:
            if self._child is not None:
                self._child.end()

    def close(self) -> None:
        """End the process for good."""
        with self._lock:
            self._closed = True
        self.release()


class _Child:
    """One process, and the calls that it has yet to answer."""

    def __init__(self) -> None:
        self.ended = False
        self._process = _start()
        self._numbers = itertools.count()
        self._waiting: dict[int, Future[bytes]] = {}
        self._sending = threading.Lock()
        threading.Thread(target=self._hand_out_replies, name="worker-replies", daemon=True).start()

    def ask(self, request: bytes, priority: Priority, seconds: float) -> bytes:
        assert self._process.stdin is not None
        reply: Future[bytes] = Future()
        # A timer, because even the write can block on a process that has stopped reading.
        deadline = threading.Timer(seconds, self.end)
        deadline.daemon = True
        deadline.start()
        try:
            with self._sending:
                self._waiting[number := next(self._numbers)] = reply
                pickle.dump((number, int(priority), request), self._process.stdin)
                self._process.stdin.flush()
            return reply.result()
        except (OSError, ValueError) as error:
            self.end()
            raise WorkerLost("The worker died or ran out of time.") from error
        finally:
            deadline.cancel()

    def end(self) -> None:
        self.ended = True
        self._process.kill()
        self._process.wait()

    def _hand_out_replies(self) -> None:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests is not None
        assert replies is not None
        with replies, suppress(OSError, EOFError, pickle.UnpicklingError):
            while True:
                number, reply = pickle.load(replies)
                self._waiting.pop(number).set_result(reply)
        self.end()
        with self._sending:
            # With the pipe closed, a call that comes later fails at its write.
            with suppress(OSError):
                requests.close()
            for unanswered in self._waiting.values():
                unanswered.set_exception(BrokenPipeError())


def _start() -> subprocess.Popen[bytes]:
    # The arrays are small: more threads would only take cores from the bot.
    environment = child_environment() | {"OPENBLAS_NUM_THREADS": "1"}
    try:
        # Its own session keeps Ctrl-C for the bot, which then closes the worker.
        return subprocess.Popen(
            [sys.executable, "-P", worker_process.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            start_new_session=True,
        )
    except OSError as error:
        raise WorkerLost("The worker could not start.") from error
