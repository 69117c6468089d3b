"""What this version's database looks like, and whether a file is one. Nothing here writes to the file."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache, partial
from importlib import import_module, resources
from pathlib import Path

from db.errors import StorageError

# "Crib", in the header field that SQLite keeps for saying whose file it is.
APPLICATION_ID = 0x43726962
# Start-up reads every page of a file up to this size. Of a larger one it reads the ends of each table.
SMALL_FILE_BYTES = 4 * 1024 * 1024
# The first version with RETURNING.
OLDEST_SQLITE = (3, 35)
# On macOS an ordinary sync stops at the drive's cache, which a power cut empties.
DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON"

# A script, or a function that moves rows and leaves the schema as it is.
Step = str | Callable[[sqlite3.Connection], None]


def migrations() -> list[Step]:
    """The steps in order. A file's version is how many of them it has had."""
    steps: list[Step] = []
    for file in sorted((resources.files("db") / "migrations").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".sql"):
            steps.append(file.read_text(encoding="utf-8"))
        elif file.name[0].isdigit():
            steps.append(partial(_move_rows, file.name.removesuffix(".py")))
    return steps


def _move_rows(name: str, connection: sqlite3.Connection) -> None:
    import_module(f"db.migrations.{name}").upgrade(connection)


def examine(path: Path, *, thorough: bool = False) -> int:
    """The file's version, or 0 if it is missing or blank.

    Raises `StorageError` for a file that is damaged, another program's, or from a newer version.
    """
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StorageError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs "
            f"{OLDEST_SQLITE[0]}.{OLDEST_SQLITE[1]} or newer. Use a newer Python or system, or Docker."
        )
    with explained(path):
        if not path.exists() or path.stat().st_size == 0:
            # Refuse, or SQLite would delete the log, which may be all that is left.
            if _has_log(path) and log_of(path).stat().st_size:
                raise _damaged(path, f"it is missing or empty, but {log_of(path).name} is not")
            return 0
        # With no log, nobody has the file open, and `immutable` keeps SQLite from making files beside it.
        with closing(read_only(path, immutable=not _has_log(path) and not thorough)) as connection:
            version = _version(connection, path)
            if version:
                _check(connection, path, version, thorough)
            return version


def read_only(path: Path, *, immutable: bool = False) -> sqlite3.Connection:
    """A read-only connection, which does not fold the log into the file when it closes."""
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro&immutable={immutable:d}", uri=True)


def writable(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path)
    connection.executescript(DURABLE)
    return connection


def log_of(path: Path) -> Path:
    """The write-ahead log, which holds the newest moves while the bot runs and after it is killed."""
    return Path(f"{path.resolve()}-wal")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"Cannot use the database {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise _damaged(path, "its schema is not text") from error
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise _damaged(path, str(error)) from error
        raise StorageError(f"Cannot use the database {path}: {error}.") from error


def _has_log(path: Path) -> bool:
    return log_of(path).exists()


def _version(connection: sqlite3.Connection, path: Path) -> int:
    (owner,) = connection.execute("PRAGMA application_id").fetchone()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if owner == version == 0 and not _objects(connection):
        return 0
    if owner != APPLICATION_ID or version < 1:
        raise StorageError(
            f"{path} is not a cribbage-bot database, and has not been changed. Point CRIBBAGE_DB elsewhere."
        )
    if version > len(migrations()):
        raise StorageError(
            f"{path} is from a newer version of cribbage-bot, and has not been changed. "
            "Upgrade the bot, or restore the backup made before that upgrade."
        )
    return int(version)


def _check(connection: sqlite3.Connection, path: Path, version: int, thorough: bool) -> None:
    expected = _objects_made_by(";".join(step for step in migrations()[:version] if isinstance(step, str)))
    if missing := expected - _objects(connection):
        raise _damaged(path, "it has no {} named {}".format(*min(missing)))
    connection.text_factory = bytes
    if thorough or path.stat().st_size <= SMALL_FILE_BYTES:
        # Skip CHECK constraints: a bad value in one row should stop only that game.
        connection.execute("PRAGMA ignore_check_constraints = ON")
        (verdict,) = connection.execute(f"PRAGMA {'integrity' if thorough else 'quick'}_check(1)").fetchone()
        if verdict != b"ok":
            raise _damaged(path, verdict.decode(errors="replace").splitlines()[-1])
        return
    for table in (name for kind, name in expected if kind == "table"):
        columns = connection.execute("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", (table,))
        key = [f'"{name.decode()}"' for (name,) in columns] or ["rowid"]
        for direction in ("ASC", "DESC"):
            order = ", ".join(f"{column} {direction}" for column in key)
            connection.execute(f'SELECT * FROM "{table}" ORDER BY {order} LIMIT 1').fetchall()


@cache
def _objects_made_by(script: str) -> set[tuple[str, str]]:
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript(script)
        return _objects(model)


def _objects(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    return set(connection.execute("SELECT type, name FROM sqlite_master WHERE name NOT GLOB 'sqlite_*'"))


def _damaged(path: Path, detail: str) -> StorageError:
    return StorageError(
        f"{path} is damaged ({detail}), and has not been changed. "
        "Restore a backup with `cribbage-bot backup --restore FILE`."
    )
