"""One call in a process of its own, which is stopped if it takes too long or too much memory.

It is for reading a stranger's file. The process ends with the call, so nothing stays in memory afterwards.
"""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

SECONDS = 4.5
# What the call may use, and about what Python takes besides.
MEGABYTES, _PYTHON_MEGABYTES = 85, 35

# Linux refuses a process any memory past its limit. Windows and macOS do not, so there it is watched.
_WATCHED = sys.platform != "linux"
_LOOK_EVERY = 0.01


class TooSlow(Exception):
    """The call was stopped after `SECONDS`."""


class TooBig(Exception):
    """The call was stopped for wanting more than `MEGABYTES`."""


def call_confined(function: Callable[..., T], *args: object) -> T:
    """Call a module-level function, and give its result or raise what it raises. It blocks its thread."""
    deadline = time.monotonic() + SECONDS
    command = [sys.executable, "-P", "-m", __name__, str(0 if _WATCHED else MEGABYTES)]
    pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=nowhere, env=child_environment()) as child,
        ThreadPoolExecutor(1) as thread,
    ):
        talking = thread.submit(child.communicate, pickle.dumps((function, args)))
        try:
            while not wait([talking], _LOOK_EVERY).done:
                if time.monotonic() > deadline:
                    raise TooSlow
                if _WATCHED and _megabytes_used(child.pid) > MEGABYTES + _PYTHON_MEGABYTES:
                    raise TooBig
        finally:
            child.kill()
    reply, _ = talking.result()
    if not reply or child.returncode:
        # Compiled code that is refused memory ends the process on the spot.
        raise TooBig
    result: T
    result, raised = pickle.loads(reply)
    if raised is not None:
        raise TooBig if isinstance(raised, MemoryError) else raised
    return result


def child_environment() -> dict[str, str]:
    """For a process that imports the bot's code, and has no need of its token."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("DISCORD_TOKEN")}
    return environment | {"PYTHONPATH": os.pathsep.join(sys.path)}


def _megabytes_used(pid: int) -> float:
    import psutil  # type: ignore[import-untyped]

    with suppress(psutil.Error):
        # On Windows, a virtual environment's Python starts the real one as its child.
        family = [process := psutil.Process(pid), *process.children(recursive=True)]
        return float(sum(member.memory_info().rss for member in family)) / 2**20
    return 0


def _serve(megabytes: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # In case the bot is killed, and is not there to stop it.
        resource.setrlimit(resource.RLIMIT_CPU, (2 * round(SECONDS),) * 2)
        if megabytes:
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20,) * 2)
    reply: tuple[object, Exception | None]
    try:
        function, args = pickle.load(sys.stdin.buffer)
        reply = function(*args), None
    except Exception as error:
        reply = None, error
    pickle.dump(reply, sys.stdout.buffer)


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
