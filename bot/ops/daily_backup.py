"""The backup that the running bot takes each day, and the deleting of all its own old ones."""

import glob
import logging
import re
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from db import StorageError
from db.backup import STAMP, automatic_copy_time, back_up, backups_folder

log = logging.getLogger(__name__)

DAY = timedelta(days=1)
HOUR = timedelta(hours=1)
# How long the file from before an upgrade or a restore is kept. It holds people who have since been erased.
KEPT_AFTER_CHANGE = timedelta(days=30)
_STOP_SECONDS = 2


class _Taken(NamedTuple):
    """A daily backup. They are ordered by number, because the clock may have been wrong for any of them."""

    number: int
    at: datetime
    path: Path


def is_own(database: Path, path: Path) -> bool:
    """Whether a file is where the bot puts its own backups, and named as they are."""
    named_so = _parsed(database, path) or automatic_copy_time(database, path)
    return path.parent.resolve() == backups_folder(database).resolve() and bool(named_so)


def back_up_if_due(database: Path, keep: int, now: datetime) -> timedelta:
    """Take the day's backup, keep the newest `keep`, and return how long to wait before asking again.

    Old ones go by count and only after a new one is safe, so no date can leave fewer than `keep`.
    """
    folder = backups_folder(database)
    found = (_parsed(database, path) for path in folder.glob("*.db"))
    taken = sorted(filter(None, found))
    if taken and abs(now - taken[-1].at) < DAY:
        _expire(database, taken[-1].at, now)
        return min(taken[-1].at + DAY - now, HOUR)
    # What a bot that was killed in mid-backup left behind.
    drafts = f".unfinished-daily-{database.name}-"
    for draft in folder.glob(glob.escape(drafts) + "*"):
        shutil.rmtree(draft)
    if shutil.disk_usage(database.parent).free < 2 * database.stat().st_size:
        raise StorageError("the disk is nearly full, and the games need the room")
    number = taken[-1].number + 1 if taken else 1
    saved = back_up(database, folder / f"{database.stem}-{now:{STAMP}}-daily-{number}.db", drafts)
    log.info("saved the daily backup as %s", saved)
    for old in taken[: max(len(taken) + 1 - keep, 0)]:
        old.path.unlink(missing_ok=True)
    _expire(database, now, now)
    return DAY


@contextmanager
def daily_backups(database: Path, keep: int) -> Iterator[None]:
    """Take daily backups while the block runs, in a daemon thread that cannot delay a stop."""
    stop = threading.Event()

    def work() -> None:
        wait = timedelta()
        while keep and not stop.wait(wait.total_seconds()):
            try:
                wait = back_up_if_due(database, keep, datetime.now(UTC))
            except (StorageError, OSError) as error:
                log.warning("the daily backup failed, and will be tried again in an hour: %s", error)
                wait = HOUR

    thread = threading.Thread(target=work, name="daily backup", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(_STOP_SECONDS)


def _expire(database: Path, checked_at: datetime, now: datetime) -> None:
    """Delete old upgrade and restore copies that predate the newest daily backup, at `checked_at`."""
    for path in backups_folder(database).iterdir():
        if (saved_at := automatic_copy_time(database, path)) and saved_at < min(
            checked_at, now - KEPT_AFTER_CHANGE
        ):
            path.unlink(missing_ok=True)
            log.info("deleted %s, which is over %d days old", path, KEPT_AFTER_CHANGE.days)


def _parsed(database: Path, path: Path) -> _Taken | None:
    if found := re.fullmatch(rf"{re.escape(database.stem)}-(\d{{8}}-\d{{6}})-daily-(\d+)\.db", path.name):
        with suppress(ValueError):
            return _Taken(int(found[2]), datetime.strptime(found[1], STAMP).replace(tzinfo=UTC), path)
    return None
