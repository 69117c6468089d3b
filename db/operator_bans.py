"""The people and servers that the operator has banned, each as a keyed hash of its id."""

from db import dm_permissions, hashing
from db.database import Database, Row, Transaction


def hash_of(key: str, banned_id: int) -> str:
    return hashing.keyed_hash(key, "operator ban", banned_id)


async def add(tx: Transaction, banned_id: int) -> bool:
    """Whether the ban is new."""
    row = hash_of(await hashing.own_key(tx), banned_id), banned_id
    sql = "INSERT OR IGNORE INTO operator_bans (hash, pending_id) VALUES (?, ?)"
    return (await tx.execute(sql, row)).rowcount > 0


async def remove(tx: Transaction, banned_id: int) -> bool:
    """Whether there was such a ban."""
    hashed = hash_of(await hashing.own_key(tx), banned_id)
    return (await tx.execute("DELETE FROM operator_bans WHERE hash = ?", (hashed,))).rowcount > 0


async def all_stored(db: Database) -> list[Row]:
    return await db.fetch("SELECT hash, pending_id FROM operator_bans")


async def mark_enforced(tx: Transaction, hashed: str) -> None:
    await tx.execute("UPDATE operator_bans SET pending_id = NULL WHERE hash = ?", (hashed,))


async def mark_told(tx: Transaction, hashed: str) -> bool:
    """Whether they had not been told before."""
    sql = "UPDATE operator_bans SET told = 1 WHERE hash = ? AND NOT told"
    return (await tx.execute(sql, (hashed,))).rowcount > 0


async def is_server(db: Database, guild_id: int) -> bool:
    """Whether a server of this id has played, or has set the bot up."""
    tables = ("games", "schedules", "servers", "players", "events")
    found = " OR ".join(f"EXISTS (SELECT 1 FROM {table} WHERE guild_id = ?1)" for table in tables)
    return await db.fetch_one(f"SELECT 1 WHERE {found}", (guild_id,)) is not None


async def is_person(db: Database, user_id: int) -> bool:
    if await dm_permissions.has(db, await hashing.own_key(db), user_id):
        return True
    tables = ("preferences", "seats", "players")
    found = " OR ".join(f"EXISTS (SELECT 1 FROM {table} WHERE user_id = ?1)" for table in tables)
    return await db.fetch_one(f"SELECT 1 WHERE {found}", (user_id,)) is not None
