"""Bringing a database file up to this version, by the numbered files in `migrations/`."""

import logging
import os
import sqlite3
from contextlib import closing
from pathlib import Path

from db import schema
from db.backup import back_up, backup_name
from db.errors import StorageError

log = logging.getLogger(__name__)


def prepare(path: Path) -> None:
    """Create the file, or back it up and upgrade it, all or nothing. A refused file is not changed."""
    version, scripts = schema.examine(path), schema.migrations()
    with schema.explained(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        require_writable(path)
        if version == 0:
            # SQLite gives its log the same permissions.
            path.touch(mode=0o600)
            path.chmod(0o600)
        saved = back_up(path, backup_name(path, f"version-{version}")) if 0 < version < len(scripts) else None
        try:
            _apply(path, scripts, version)
        except sqlite3.Error:
            # The file is as it was, and a supervisor that retries must not fill the disk with copies.
            if saved:
                saved.unlink()
            raise
    if saved:
        log.info("upgraded the database to version %d; the old one is saved as %s", len(scripts), saved)


def require_writable(path: Path) -> None:
    """SQLite needs to write to the file and to make others beside it."""
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not folder.is_dir():
        raise StorageError(f"Cannot make the database {path}, because {folder} is not a folder.")
    for place in (path, schema.log_of(path), Path(f"{path.resolve()}-shm"), folder):
        if place.exists() and not os.access(place, os.W_OK):
            raise StorageError(f"Cannot write to {place}. Change its permissions, or set CRIBBAGE_DB.")


def _apply(path: Path, scripts: list[str], version: int) -> None:
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        if pending := scripts[version:]:
            stamp = f"PRAGMA application_id = {schema.APPLICATION_ID}; PRAGMA user_version = {len(scripts)}"
            connection.executescript("\n;".join(["BEGIN IMMEDIATE", *pending, stamp, "COMMIT"]))
