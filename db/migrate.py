"""Bringing a database file up to this version, by the numbered files in `migrations/`."""

import logging
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from db import schema
from db.backup import back_up_before_upgrade
from db.errors import StorageError

log = logging.getLogger(__name__)

# A file that is mostly empty pages is shrunk at start-up, if that frees this much.
SHRINK_BYTES = 25 * 2**20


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
        saved = back_up_before_upgrade(path, version) if 0 < version < len(scripts) else None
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
    """Raise unless SQLite can write to the file, and make others beside it."""
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not folder.is_dir():
        raise StorageError(f"Cannot make the database {path}, because {folder} is not a folder.")
    for place in (path, schema.log_of(path), Path(f"{path.resolve()}-shm"), folder):
        if place.exists() and not os.access(place, os.W_OK):
            raise StorageError(f"Cannot write to {place}. Change its permissions, or set CRIBBAGE_DB.")


def _apply(path: Path, scripts: list[schema.Step], version: int) -> None:
    with closing(schema.writable(path)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        if pending := scripts[version:]:
            stamp = f"PRAGMA application_id = {schema.APPLICATION_ID}; PRAGMA user_version = {len(scripts)}"
            connection.execute("BEGIN IMMEDIATE")
            for step in (*pending, stamp):
                if isinstance(step, str):
                    _run_script(connection, step)
                else:
                    step(connection)
            connection.commit()
        free, pages, size = connection.execute(
            "SELECT * FROM pragma_freelist_count, pragma_page_count, pragma_page_size"
        ).fetchone()
        if free > pages / 2 and free * size > SHRINK_BYTES:
            log.info("shrinking the database by %d MB", free * size // 10**6)
            # VACUUM needs room for a copy, and the bot can run without it.
            with suppress(sqlite3.OperationalError):
                connection.execute("VACUUM")


def _run_script(connection: sqlite3.Connection, script: str) -> None:
    """Run a script a statement at a time, because `executescript` would commit the open transaction."""
    statement = ""
    for part in f"{script}\n".split(";"):
        statement += f"{part};"
        if sqlite3.complete_statement(statement):
            connection.execute(statement)
            statement = ""
