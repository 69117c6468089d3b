"""A child process that runs pickled calls, one at a time, and the handle that drives it."""

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")


class WorkerLost(Exception):
    """The worker died, could not start or ran out of time."""


class Worker:
    """Starts its process on the first call, and again after losing it. For one thread at a time."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._lock = threading.Lock()

    def call(self, function: Callable[..., T], args: tuple[object, ...], seconds: float) -> T:
        """The function's result, or whatever it raised."""
        request = pickle.dumps((function, args))
        process = self._running()
        assert process.stdin is not None
        assert process.stdout is not None
        deadline = threading.Timer(seconds, process.kill)
        deadline.daemon = True
        deadline.start()
        try:
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            reply = pickle.load(process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            _stop(process)
            raise WorkerLost("The worker died or ran out of time.") from error
        finally:
            deadline.cancel()
        result: T
        result, raised = pickle.loads(reply)
        if raised is not None:
            raise raised
        return result

    def close(self) -> None:
        """End the process, and with it any call in progress."""
        with self._lock:
            self._closed = True
        if self._process is not None:
            _stop(self._process)

    def _running(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise WorkerLost("The worker is closed.")
            if self._process is not None and self._process.poll() is not None:
                _stop(self._process)
                self._process = None
            if self._process is None:
                self._process = _start()
            return self._process


def _start() -> subprocess.Popen[bytes]:
    environment = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    # The arrays are small: more threads would only take cores from the bot.
    environment.update(OPENBLAS_NUM_THREADS="1", PYTHONPATH=os.pathsep.join(sys.path))
    try:
        # Its own session keeps Ctrl-C for the bot, which then closes the worker.
        return subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            start_new_session=True,
        )
    except OSError as error:
        raise WorkerLost("The worker could not start.") from error


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()


def _listen(requests: queue.SimpleQueue[bytes]) -> None:
    """The pipe closes however the bot ends, even by SIGKILL, and that ends the worker even in mid-call."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _answer(request: bytes) -> bytes:
    function: Callable[..., Any]
    try:
        function, args = pickle.loads(request)
        return pickle.dumps((function(*args), None))
    except Exception as error:
        return pickle.dumps((None, error))


def _serve() -> None:
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    while True:
        pickle.dump(_answer(requests.get()), replies)
        replies.flush()


if __name__ == "__main__":
    _serve()
