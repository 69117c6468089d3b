"""Each person's guided game."""

from db.database import Row, Transaction
from db.reading import Source, fetch_one


async def of_user(source: Source, user_id: int) -> Row | None:
    return await fetch_one(source, "SELECT * FROM lessons WHERE user_id = ?", (user_id,))


async def save(tx: Transaction, user_id: int, tag: int, answers: str, picked: str) -> None:
    await tx.execute("INSERT OR REPLACE INTO lessons VALUES (?, ?, ?, ?)", (user_id, tag, answers, picked))


async def forget_user(tx: Transaction, user_id: int) -> None:
    await tx.execute("DELETE FROM lessons WHERE user_id = ?", (user_id,))
