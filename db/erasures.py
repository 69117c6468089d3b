"""Who has been erased, as keyed hashes. A copy is kept beside the database, where no restore touches it."""

import asyncio
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from db import side_files
from db.database import Database, Transaction
from db.hashing import keyed_hash, own_key

_LINE = re.compile(r"^([0-9a-f]{64}) ([0-9a-f]{64}) (\d{1,9})$", re.MULTILINE)


class Erasure(NamedTuple):
    key: str
    hash: str
    times: int


async def add(tx: Transaction, who: int | str) -> None:
    """Record an erasure. `who` is a person's id, or a text that identifies someone who has none."""
    key = await own_key(tx)
    await tx.execute(
        "INSERT INTO erasures VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET times = times + 1",
        (key, _hash(key, who)),
    )


async def missed(db: Database) -> list[Erasure]:
    """The erasures in the side file that the database lacks, because it was restored from before them."""
    had = {(erasure.key, erasure.hash): erasure.times for erasure in await all_stored(db)}
    text = await asyncio.to_thread(side_files.read, copy_of(db.path))
    copied = [Erasure(key, hashed, int(times)) for key, hashed, times in _LINE.findall(text)]
    return [erasure for erasure in copied if erasure.times > had.get((erasure.key, erasure.hash), 0)]


async def all_stored(db: Database) -> list[Erasure]:
    return [Erasure(*row) for row in await db.fetch("SELECT key, hash, times FROM erasures")]


def matcher(erasures: list[Erasure]) -> Callable[[int | str], bool]:
    """A function that tells whether a person's id, or a text, is among these erasures."""
    hashes, keys = {erasure.hash for erasure in erasures}, {erasure.key for erasure in erasures}
    return lambda who: any(_hash(key, who) in hashes for key in keys)


async def people(db: Database) -> list[int]:
    """Every person's id in the database."""
    columns = await db.fetch(
        """SELECT tables.name, columns.name
           FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
           WHERE tables.type = 'table'
             AND (columns.name GLOB '*user_id' OR columns.name GLOB '*_by')"""
    )
    ids: set[int] = set()
    for table, column in columns:
        ids.update(row[0] for row in await db.fetch(f'SELECT DISTINCT "{column}" FROM "{table}"') if row[0])
    return sorted(ids, key=str)


async def mark_done(tx: Transaction, erasures: Iterable[Erasure]) -> None:
    await tx.executemany("INSERT OR REPLACE INTO erasures VALUES (?, ?, ?)", erasures)


async def save_copy(db: Database) -> None:
    """Rewrite the side file. Call it one at a time, and only once `missed` returns nothing."""
    if stored := await all_stored(db):
        lines = [f"{erasure.key} {erasure.hash} {erasure.times}" for erasure in stored]
        await asyncio.to_thread(side_files.write, copy_of(db.path), lines)


def copy_of(database: Path) -> Path:
    return Path(f"{database.resolve()}.erased")


def _hash(key: str, who: int | str) -> str:
    return keyed_hash(key, "erased", who)
