"""The people and servers that the operator has banned, each as a keyed hash of its id.

A copy is kept beside the database, so that a restore neither lifts a ban nor brings one back.
"""

import asyncio
from pathlib import Path

from db import departures, dm_permissions, erasures, hashing, side_files
from db.database import Database, Row, Transaction
from db.reading import fetch


def hash_of(key: str, banned_id: int) -> str:
    return hashing.keyed_hash(key, "operator ban", banned_id)


async def add(tx: Transaction, banned_id: int) -> bool:
    """Store a ban, and return whether it is new."""
    row = hash_of(await hashing.own_key(tx), banned_id), banned_id
    sql = "INSERT OR IGNORE INTO operator_bans (hash, pending_id) VALUES (?, ?)"
    return (await tx.execute(sql, row)).rowcount > 0


async def remove(tx: Transaction, banned_id: int) -> bool:
    """Lift a ban, and return whether there was one."""
    hashed = hash_of(await hashing.own_key(tx), banned_id)
    return (await tx.execute("DELETE FROM operator_bans WHERE hash = ?", (hashed,))).rowcount > 0


async def save_copy(tx: Transaction, database: Path) -> None:
    """Rewrite the side file, in the transaction that changes a ban. Its first line is the hashes' key."""
    hashes = [row["hash"] for row in await fetch(tx, "SELECT hash FROM operator_bans", ())]
    await asyncio.to_thread(side_files.write, _copy_of(database), [await hashing.own_key(tx), *hashes])


async def take_up_copy(db: Database, tx: Transaction) -> None:
    """Make a restored backup's bans match the side file, unless that belongs to another database."""
    key, lines = await hashing.own_key(tx), await asyncio.to_thread(side_files.read, _copy_of(db.path))
    if lines.split()[:1] != [key]:
        return
    wanted, stored = set(lines.split()[1:]), {row["hash"] for row in await all_stored(db)}
    await tx.executemany(
        "DELETE FROM operator_bans WHERE hash = ?", [(lifted,) for lifted in stored - wanted]
    )
    if added := wanted - stored:
        # The backup has their games as they were before the ban, so it must be enforced again.
        known = [*await erasures.people(db), *await departures.known_servers(db)]
        ids = {hash_of(key, discord_id): discord_id for discord_id in known}
        rows = [(hashed, ids.get(hashed)) for hashed in added]
        await tx.executemany("INSERT INTO operator_bans (hash, pending_id) VALUES (?, ?)", rows)


def _copy_of(database: Path) -> Path:
    return Path(f"{database.resolve()}.banned")


async def all_stored(db: Database) -> list[Row]:
    return await db.fetch("SELECT hash, pending_id FROM operator_bans")


async def mark_enforced(tx: Transaction, hashed: str) -> None:
    await tx.execute("UPDATE operator_bans SET pending_id = NULL WHERE hash = ?", (hashed,))


async def mark_told(tx: Transaction, hashed: str) -> bool:
    """Note that someone was told of their ban. Returns whether this is the first time."""
    sql = "UPDATE operator_bans SET told = 1 WHERE hash = ? AND NOT told"
    return (await tx.execute(sql, (hashed,))).rowcount > 0


async def is_server(db: Database, guild_id: int) -> bool:
    """Whether a server of this id has played, or has set the bot up."""
    tables = ("games", "schedules", "servers", "players", "events")
    found = " OR ".join(f"EXISTS (SELECT 1 FROM {table} WHERE guild_id = ?1)" for table in tables)
    return await db.fetch_one(f"SELECT 1 WHERE {found}", (guild_id,)) is not None


async def name_of(db: Database, user_id: int) -> str | None:
    """The name under which a person last took a seat."""
    sql = "SELECT name FROM seats WHERE user_id = ? ORDER BY game_id DESC LIMIT 1"
    row = await db.fetch_one(sql, (user_id,))
    return row["name"] if row else None


async def is_person(db: Database, user_id: int) -> bool:
    if await dm_permissions.has(db, await hashing.own_key(db), user_id):
        return True
    tables = ("preferences", "seats", "players")
    found = " OR ".join(f"EXISTS (SELECT 1 FROM {table} WHERE user_id = ?1)" for table in tables)
    return await db.fetch_one(f"SELECT 1 WHERE {found}", (user_id,)) is not None
