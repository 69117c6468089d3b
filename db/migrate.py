"""Bringing a database file up to this version, by the numbered files in `migrations/`."""

import sqlite3
from contextlib import closing
from importlib import resources
from pathlib import Path

from db.errors import StorageError


def migrations() -> list[str]:
    """The scripts in order. A file's version is how many of them it has had."""
    files = sorted((resources.files("db") / "migrations").iterdir(), key=lambda file: file.name)
    return [file.read_text(encoding="utf-8") for file in files if file.name.endswith(".sql")]


def prepare(path: Path) -> None:
    """Create the file or upgrade it, each step all or nothing."""
    scripts = migrations()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > len(scripts):
                raise StorageError(f"{path} is from a newer version of cribbage-bot. Upgrade the bot.")
            connection.execute("PRAGMA journal_mode = WAL")
            for number, script in enumerate(scripts[version:], version + 1):
                connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT")
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"Cannot open the database {path}: {error}") from error
