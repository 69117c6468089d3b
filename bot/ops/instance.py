"""One bot to a database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.runtime.errors import Failure
from db import StorageError


def beside(database: Path, suffix: str) -> Path:
    """A file that goes with the database, the same by whatever link the database was named."""
    real = database.resolve()
    return real.with_name(real.name + suffix)


@contextmanager
def storage_failures() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        raise Failure(str(error)) from None


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Hold the database's lock. The system frees it however the process ends, so it is never stale."""
    lock = FileLock(beside(database, ".lock"), mode=0o600)
    try:
        database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise Failure(
            f"Another cribbage-bot is already running on {database}. Stop that one first."
        ) from None
    except OSError as error:
        raise Failure(
            f"Cannot write in {database.parent}: {error.strerror}. Set CRIBBAGE_DB to another place."
        ) from None
    try:
        yield
    finally:
        lock.release()
