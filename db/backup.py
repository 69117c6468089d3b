"""Copies of the database, and putting one back."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from db import schema
from db.errors import StorageError


def backup_name(database: Path, label: str = "", folder: Path | None = None) -> Path:
    """An unused, dated name, by default in `backups` beside the database."""
    folder = folder or database.parent / "backups"
    stem = "-".join(filter(None, (database.stem, f"{datetime.now(UTC):%Y%m%d-%H%M%S}", label)))
    names = (folder / (f"{stem}-{number}.db" if number > 1 else f"{stem}.db") for number in count(1))
    return next(name for name in names if not name.exists())


def back_up(database: Path, target: Path) -> Path:
    """Copy one moment of the database, even while it is being written. Never overwrites."""
    if os.path.lexists(target):
        raise StorageError(f"{target} already exists. Choose another name.")
    with _checked_copy(database, target) as copy:
        # Claims the name, in case another backup has taken it meanwhile.
        target.touch(mode=0o600, exist_ok=False)
        copy.replace(target)
    return target


def restore(backup: Path, database: Path) -> Path | None:
    """Put a copy of the backup in the database's place, and return where the file that was there has gone.

    The bot must be stopped.
    """
    database = database.resolve()
    if backup.resolve() == database:
        raise StorageError(f"{backup} is the database itself. Name a backup.")
    with _checked_copy(backup, database) as copy:
        kept = backup_name(database, "replaced")
        # The old log goes with the old file: SQLite would replay it into the restored one.
        old = [suffix for suffix in ("", "-wal", "-shm") if Path(f"{database}{suffix}").exists()]
        for suffix in old:
            kept.parent.mkdir(mode=0o700, exist_ok=True)
            Path(f"{database}{suffix}").rename(f"{kept}{suffix}")
        copy.replace(database)
    return kept if "" in old else None


@contextmanager
def _checked_copy(source: Path, target: Path) -> Iterator[Path]:
    """A whole and sound copy under a temporary name beside `target`, so no half-made file passes for one."""
    if not schema.examine(source):
        raise StorageError(f"There is no database at {source}.")
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=target.parent) as folder:
            copy = Path(folder) / "copy"
            copy.touch(mode=0o600)
            with closing(schema.read_only(source)) as reader, closing(sqlite3.connect(copy)) as writer:
                reader.backup(writer)
                # One self-contained file.
                writer.execute("PRAGMA journal_mode = DELETE")
            try:
                schema.examine(copy, thorough=True)
            except StorageError as error:
                raise StorageError(str(error).replace(str(copy), str(source))) from error
            yield copy
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise StorageError(f"Cannot copy {source} to {target}: {reason}.") from error
