"""The two connections: one that writes, behind a lock, and one that reads."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

import aiosqlite

from db import schema
from db.errors import StorageError
from db.migrate import prepare

Row = sqlite3.Row
Transaction = aiosqlite.Connection
Parameters = Sequence[Any] | Mapping[str, Any]
# The writing connection as its own thread sees it. Work that is given one must not keep it.
Writer = sqlite3.Connection

_T = TypeVar("_T")
_Work = Callable[[Writer], Any]

# How long to wait for another program's lock before refusing a move.
BUSY_SECONDS = 1.0
# A command beside the running bot waits longer, for a gap between its moves.
_JOINED_BUSY_SECONDS = 30.0


class Database:
    def __init__(self, path: Path, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self.path = path
        self._writer = writer
        self._reader = reader
        # Two coroutines on one connection would commit each other's half-done work.
        self._writing = asyncio.Lock()
        self._lockouts = 0
        self._after_commit: list[Callable[[], object]] = []
        self._queued: list[tuple[_Work, asyncio.Future[Any]]] = []
        self._committing: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Create or upgrade the file, then connect."""
        await asyncio.to_thread(prepare, path)
        return cls(path, await _connect(path, BUSY_SECONDS), await _connect(path, BUSY_SECONDS))

    @classmethod
    async def join(cls, path: Path) -> Self:
        """Connect to a file that a bot may be running on. It is neither made nor upgraded."""
        version = await asyncio.to_thread(schema.examine, path)
        if version == 0:
            raise StorageError(f"There is no database at {path}. Set CRIBBAGE_DB as it is for the bot.")
        if version < len(schema.migrations()):
            raise StorageError(f"{path} is from an older version. Restart the bot, which upgrades it.")
        return cls(
            path, await _connect(path, _JOINED_BUSY_SECONDS), await _connect(path, _JOINED_BUSY_SECONDS)
        )

    async def close(self) -> None:
        if self._committing:
            await self._committing
        async with self._writing:
            await self._reader.close()
            await self._writer.close()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """A transaction, which is on the disk before the block is left. Never talk to Discord inside one."""
        lockouts = self._lockouts
        async with self._writing:
            if lockouts != self._lockouts:
                # Another program has locked the file. Fail now, or each queued write would wait for it.
                raise StorageError("cannot write to the database: database is locked")
            self._after_commit = []
            try:
                yield self._writer
                if self._writer.in_transaction:
                    await self._writer.commit()
            except BaseException as error:
                with suppress(sqlite3.Error):
                    await self._writer.rollback()
                if isinstance(error, sqlite3.Error):
                    self._lockouts += getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
                    raise _unwritten(error) from error
                raise
            for call in self._after_commit:
                call()

    def after_commit(self, call: Callable[[], object]) -> None:
        """From inside a transaction: call this once it is on the disk, and never if it is undone."""
        self._after_commit.append(call)

    async def write(self, work: Callable[[Writer], _T]) -> _T:
        """A transaction for work that awaits nothing. Writes that come together share one disk sync."""
        done: asyncio.Future[_T] = asyncio.get_running_loop().create_future()
        self._queued.append((work, done))
        if self._committing is None:
            self._committing = asyncio.create_task(self._commit_queued())
        return await done

    async def fetch(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        """Committed rows. A read never waits for a write."""
        try:
            return list(await self._reader.execute_fetchall(sql, parameters))
        except sqlite3.Error as error:
            raise StorageError(f"cannot read the database: {error}") from error

    async def fetch_one(self, sql: str, parameters: Parameters = ()) -> Row | None:
        rows = await self.fetch(sql, parameters)
        return rows[0] if rows else None

    async def _commit_queued(self) -> None:
        while self._queued:
            batch, self._queued = self._queued, []
            try:
                async with self.transaction() as tx:
                    outcomes = await within(tx, partial(_commit_together, [work for work, _ in batch]))
            except Exception as error:
                outcomes = [error] * len(batch)
            for (_, done), outcome in zip(batch, outcomes, strict=True):
                if done.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    done.set_exception(outcome)
                else:
                    done.set_result(outcome)
        self._committing = None


async def within(tx: Transaction, work: Callable[[Writer], _T]) -> _T:
    """Do several statements of an open transaction in one visit to the connection's thread."""
    done: _T = await tx._execute(work, tx._conn)  # type: ignore[no-untyped-call]
    return done


def _commit_together(batch: list[_Work], writer: Writer) -> list[object]:
    """Each work's result, or its exception. One that fails is undone alone, unless the disk has failed."""
    outcomes: list[object] = []
    writer.execute("BEGIN IMMEDIATE")
    for work in batch:
        writer.execute("SAVEPOINT work")
        try:
            outcomes.append(work(writer))
        except Exception as error:
            if not writer.in_transaction:
                raise
            writer.execute("ROLLBACK TO work")
            outcomes.append(_unwritten(error) if isinstance(error, sqlite3.Error) else error)
        writer.execute("RELEASE work")
    writer.commit()
    return outcomes


def _unwritten(error: sqlite3.Error) -> StorageError:
    return StorageError(f"cannot write to the database: {error}")


async def _connect(path: Path, busy_seconds: float) -> aiosqlite.Connection:
    connection = await aiosqlite.connect(path, timeout=busy_seconds, isolation_level="IMMEDIATE")
    connection.row_factory = Row
    # secure_delete, so that what `forget-me` erases does not linger in free pages.
    await connection.executescript(f"{schema.DURABLE}; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
    # A small cache, in kilobytes. The system caches the file anyway, in memory that it can take back.
    await connection.execute("PRAGMA cache_size = -512")
    return connection
