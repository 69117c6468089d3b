"""Those who have used the bot, and so may be sent a DM, each as a keyed hash of their id."""

from db import hashing
from db.database import Database, Transaction, Writer


async def has(db: Database, key: str, user_id: int) -> bool:
    row = await db.fetch_one("SELECT 1 FROM dm_permissions WHERE hash = ?", (_hash(key, user_id),))
    return row is not None


def add(writer: Writer, user_id: int) -> None:
    (key,) = writer.execute("SELECT value FROM meta WHERE key = 'id_key'").fetchone()
    writer.execute("INSERT OR IGNORE INTO dm_permissions VALUES (?)", (_hash(key, user_id),))


async def forget_user(tx: Transaction, user_id: int) -> None:
    hashed = _hash(await hashing.own_key(tx), user_id)
    await tx.execute("DELETE FROM dm_permissions WHERE hash = ?", (hashed,))


def _hash(key: str, user_id: int) -> str:
    return hashing.keyed_hash(key, "dm", user_id)
