"""Removals from a server's boards that outlast `forget-me`, each as a keyed hash of the person's id."""

from db import hashing
from db.database import Transaction
from db.reading import fetch_one


async def keep(tx: Transaction, guild_id: int, user_id: int) -> None:
    await tx.execute(
        "INSERT OR IGNORE INTO bans VALUES (?, ?)", (guild_id, await _hash(tx, guild_id, user_id))
    )


async def take(tx: Transaction, guild_id: int, user_id: int) -> bool:
    """Whether this person was off the server's boards when they were forgotten. The hash goes if so."""
    if not await fetch_one(tx, "SELECT 1 FROM bans WHERE guild_id = ? LIMIT 1", (guild_id,)):
        return False
    sql = "DELETE FROM bans WHERE guild_id = ? AND hash = ?"
    return (await tx.execute(sql, (guild_id, await _hash(tx, guild_id, user_id)))).rowcount > 0


async def _hash(tx: Transaction, guild_id: int, user_id: int) -> str:
    return hashing.keyed_hash(await hashing.own_key(tx), "ban", guild_id, user_id)
