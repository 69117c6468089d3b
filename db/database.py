"""The two connections: one that writes, behind a lock, and one that reads."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, Self

import aiosqlite

from db.errors import StorageError
from db.migrate import prepare

Row = sqlite3.Row
Transaction = aiosqlite.Connection
Parameters = Sequence[Any] | Mapping[str, Any]

# How long to wait for another program's lock before refusing a move.
BUSY_SECONDS = 1.0


class Database:
    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer = writer
        self._reader = reader
        # Two coroutines on one connection would commit each other's half-done work.
        self._writing = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Create or upgrade the file, then connect."""
        await asyncio.to_thread(prepare, path)
        return cls(await _connect(path), await _connect(path))

    async def close(self) -> None:
        async with self._writing:
            await self._reader.close()
            await self._writer.close()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """All or nothing, and on the disk before the block is left. Never talk to Discord inside one."""
        async with self._writing:
            try:
                yield self._writer
                await self._writer.commit()
            except BaseException as error:
                with suppress(sqlite3.Error):
                    await self._writer.rollback()
                if isinstance(error, sqlite3.Error):
                    raise StorageError(f"cannot write to the database: {error}") from error
                raise

    async def fetch(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        """Committed rows. A read never waits for a write."""
        try:
            return list(await self._reader.execute_fetchall(sql, parameters))
        except sqlite3.Error as error:
            raise StorageError(f"cannot read the database: {error}") from error

    async def fetch_one(self, sql: str, parameters: Parameters = ()) -> Row | None:
        rows = await self.fetch(sql, parameters)
        return rows[0] if rows else None


async def _connect(path: Path) -> aiosqlite.Connection:
    connection = await aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level="IMMEDIATE")
    connection.row_factory = Row
    # secure_delete, so that what `forget-me` erases does not linger in free pages.
    await connection.executescript(
        "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
    )
    return connection
