"""Copies of the database, and putting one back."""

import os
import re
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import BinaryIO, cast

from db import schema
from db.errors import StorageError

try:
    from isal import igzip as gzip
    from isal import isal_zlib as zlib
except ModuleNotFoundError:
    # Windows on ARM has no isal.
    import gzip  # type: ignore[no-redef]
    import zlib  # type: ignore[no-redef]

STAMP = "%Y%m%d-%H%M%S"
_DRAFTS = ".unfinished-"
# Before an upgrade, a file larger than this is saved compressed, which is far quicker than a checked copy.
PACK_OVER_BYTES = 100 * 2**20
_PACKED = ".gz"
# isal has no type hints for these.
_gzip: Callable[..., BinaryIO] = gzip.open
_BadData = cast(type[Exception], zlib.error)


def backups_folder(database: Path) -> Path:
    return database.parent / "backups"


def backup_name(database: Path, label: str = "", folder: Path | None = None) -> Path:
    """An unused, dated name, by default in `backups` beside the database."""
    folder = folder or backups_folder(database)
    stem = "-".join(filter(None, (database.stem, f"{datetime.now(UTC):{STAMP}}", label)))
    names = (folder / (f"{stem}-{number}.db" if number > 1 else f"{stem}.db") for number in count(1))
    return next(name for name in names if not name.exists())


def back_up(database: Path, target: Path, drafts: str = _DRAFTS) -> Path:
    """Copy one moment of the database, even while it is being written. Never overwrites.

    Until it is whole, the copy is in a folder whose name starts with `drafts`.
    """
    if os.path.lexists(target):
        raise StorageError(f"{target} already exists. Choose another name.")
    with _checked_copy(database, target, drafts) as copy:
        # Claims the name, in case another backup has taken it meanwhile.
        target.touch(mode=0o600, exist_ok=False)
        copy.replace(target)
    return target


def back_up_before_upgrade(database: Path, version: int) -> Path:
    """Save a copy named for the old version, and return its path. The bot must be stopped."""
    target = backup_name(database, f"version-{version}")
    if database.stat().st_size <= PACK_OVER_BYTES:
        return back_up(database, target)
    target = target.with_name(target.name + _PACKED)
    with _draft(database, target, _DRAFTS) as copy:
        with closing(schema.writable(database)) as connection:
            busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if busy:
            raise StorageError(f"Another program is using {database}. Stop it, and start the bot again.")
        with database.open("rb") as reader, copy.open("wb") as file:
            with _gzip(file, "wb", compresslevel=1) as writer:
                shutil.copyfileobj(reader, writer, 2**20)
            file.flush()
            os.fsync(file.fileno())
        copy.replace(target)
    return target


def automatic_copy_time(database: Path, path: Path) -> datetime | None:
    """When the bot saved this file, if it is a copy from before an upgrade or a restore. Otherwise None."""
    label = r"(version-\d+|replaced)(-\d+)?\.db(\.gz|-wal|-shm)?"
    if found := re.fullmatch(rf"{re.escape(database.stem)}-(\d{{8}}-\d{{6}})-{label}", path.name):
        with suppress(ValueError):
            return datetime.strptime(found[1], STAMP).replace(tzinfo=UTC)
    return None


def restore(backup: Path, database: Path) -> Path | None:
    """Put a copy of the backup in the database's place, and return where the file that was there has gone.

    The bot must be stopped.
    """
    database = database.resolve()
    if backup.resolve() == database:
        raise StorageError(f"{backup} is the database itself. Name a backup.")
    with _checked_copy(backup, database, _DRAFTS) as copy:
        _carry_counters(database, copy)
        kept = backup_name(database, "replaced")
        # The old log goes with the old file: SQLite would replay it into the restored one.
        old = [suffix for suffix in ("", "-wal", "-shm") if Path(f"{database}{suffix}").exists()]
        for suffix in old:
            kept.parent.mkdir(mode=0o700, exist_ok=True)
            Path(f"{database}{suffix}").rename(f"{kept}{suffix}")
        copy.replace(database)
    return kept if "" in old else None


def _carry_counters(old: Path, copy: Path) -> None:
    """Copy the old file's id counters, so that no id that a button in Discord names is used again."""
    counters = []
    immutable = not schema.log_of(old).exists()
    # The old file may be damaged or gone, which is often the reason for a restore.
    with suppress(sqlite3.Error, UnicodeError), closing(schema.read_only(old, immutable=immutable)) as reader:
        counters = list(reader.execute("SELECT name, seq FROM sqlite_sequence WHERE typeof(seq) = 'integer'"))
    with closing(schema.writable(copy)) as writer, writer:
        own = dict(writer.execute("SELECT name, seq FROM sqlite_sequence"))
        for name, used in counters:
            writer.execute("DELETE FROM sqlite_sequence WHERE name = ?", (name,))
            writer.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (name, max(used, own.get(name, 0))))


@contextmanager
def _checked_copy(source: Path, target: Path, drafts: str) -> Iterator[Path]:
    """A whole and sound copy under a temporary name beside `target`, so no half-made file passes for one."""
    packed = source.suffix == _PACKED
    if not (source.is_file() if packed else schema.examine(source)):
        raise StorageError(f"There is no database at {source}.")
    with _draft(source, target, drafts) as copy:
        if packed:
            with _gzip(source, "rb") as reader, copy.open("wb") as unpacked:
                shutil.copyfileobj(reader, unpacked)
        with closing(schema.writable(copy)) as writer:
            if not packed:
                with closing(schema.read_only(source)) as original:
                    original.backup(writer)
            # Without a write-ahead log, the copy is one self-contained file.
            writer.execute("PRAGMA journal_mode = DELETE")
        try:
            if not schema.examine(copy, thorough=True):
                raise StorageError(f"There is no database at {source}.")
        except StorageError as error:
            raise StorageError(str(error).replace(str(copy), str(source))) from error
        with closing(schema.writable(copy)) as writer, writer:
            # Mark the copy, so that however it is put back the bot knows that its cards may have been seen.
            writer.execute("INSERT OR REPLACE INTO meta (key, value) VALUES ('restored', '1')")
        yield copy


@contextmanager
def _draft(source: Path, target: Path, drafts: str) -> Iterator[Path]:
    """An empty file that only its owner can read, in a temporary folder beside `target`."""
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=drafts, dir=target.parent) as folder:
            copy = Path(folder) / "copy"
            copy.touch(mode=0o600)
            yield copy
    except (OSError, EOFError, _BadData, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise StorageError(f"Cannot copy {source} to {target}: {reason}.") from error
