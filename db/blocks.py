"""Who has blocked whom. The person blocked is kept as a keyed hash of their id."""

from db import hashing
from db.database import Row, Transaction
from db.reading import Source, fetch, fetch_one

# SQL for a row with `user_id` and `hash`: no block either way between it and `:user`, whose hash is `:hash`.
NONE_BETWEEN = """user_id NOT IN (SELECT user_id FROM blocks WHERE blocked = :hash)
    AND hash NOT IN (SELECT blocked FROM blocks WHERE user_id = :user)"""


async def hash_of(source: Source, user_id: int) -> str:
    return hashing.keyed_hash(await hashing.own_key(source), "block", user_id)


async def find(source: Source, user_id: int, other_id: int) -> int | None:
    """The id of the first person's block on the second."""
    sql = "SELECT id FROM blocks WHERE user_id = ? AND blocked = ?"
    row = await fetch_one(source, sql, (user_id, await hash_of(source, other_id)))
    return row["id"] if row else None


async def add(tx: Transaction, user_id: int, other_id: int, game_id: int, seat: int) -> None:
    await tx.execute(
        "INSERT OR IGNORE INTO blocks (user_id, blocked, game_id, seat) VALUES (?, ?, ?, ?)",
        (user_id, await hash_of(tx, other_id), game_id, seat),
    )


async def remove(tx: Transaction, user_id: int, block_id: int) -> bool:
    cursor = await tx.execute("DELETE FROM blocks WHERE user_id = ? AND id = ?", (user_id, block_id))
    return cursor.rowcount > 0


async def made_by(source: Source, user_id: int) -> list[Row]:
    """Each block's `id`, `game_id` and `name`, newest first."""
    sql = """SELECT id, game_id, name FROM blocks JOIN seats USING (game_id, seat)
             WHERE blocks.user_id = ? ORDER BY id DESC"""
    return await fetch(source, sql, (user_id,))


async def forget_user(tx: Transaction, user_id: int) -> None:
    await tx.execute("DELETE FROM blocks WHERE user_id = ?", (user_id,))
