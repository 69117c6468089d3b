"""Using `cribbage-bot` as an operator does, in a folder with none of this machine's settings."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

from db.migrate import prepare

PROGRAM = (sys.executable, "-m", "bot")


def environment(folder, **settings):
    kept = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT", "PYTHONPATH") if name in os.environ}
    database = str(folder / "cribbage.db")
    return {
        **kept,
        "HOME": str(folder),
        "TMPDIR": str(folder),
        "LANG": "C.UTF-8",
        "CRIBBAGE_DB": database,
    } | settings


def cribbage_bot(folder, *words, program=PROGRAM, **settings):
    assert "DISCORD_TOKEN" not in settings or "127.0.0.1" in settings["DISCORD_API_BASE"]
    return subprocess.run(
        [*program, *words],
        cwd=folder,
        env=environment(folder, **settings),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


def refusal(done):
    """The one line that a failed command prints."""
    assert done.returncode == 1, done.stderr
    (line,) = done.stderr.splitlines()
    return line


def sql(path, statement, *parameters):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, parameters).fetchall()


def database_with_notes(path, notes=1, size=100):
    prepare(path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executemany("INSERT INTO servers VALUES (?, ?)", ((n, "x" * size) for n in range(notes)))
    return path
