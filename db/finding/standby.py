"""Those who asked to be told when someone is looking."""

from db import blocks
from db.database import Database, Row, Transaction


async def get(db: Database, user_id: int) -> Row | None:
    return await db.fetch_one("SELECT * FROM standby WHERE user_id = ?", (user_id,))


async def save(tx: Transaction, user_id: int, zone: str, from_hour: int, to_hour: int) -> None:
    await tx.execute(
        """INSERT INTO standby (user_id, hash, zone, from_hour, to_hour) VALUES (?1, ?2, ?3, ?4, ?5)
           ON CONFLICT (user_id) DO UPDATE SET zone = ?3, from_hour = ?4, to_hour = ?5, ignored = 0""",
        (user_id, await blocks.hash_of(tx, user_id), zone, from_hour, to_hour),
    )


async def may_be_told(db: Database, user_id: int, most_ignored: int, day_ago: float) -> list[Row]:
    """Those who could hear of this person's search, with the one told longest ago first."""
    return await db.fetch(
        f"""SELECT * FROM standby WHERE user_id != :user AND {blocks.NONE_BETWEEN}
            AND ignored < :most_ignored AND told_before_at <= :day_ago ORDER BY told_at""",
        {
            "user": user_id,
            "hash": await blocks.hash_of(db, user_id),
            "most_ignored": most_ignored,
            "day_ago": day_ago,
        },
    )


async def note_told(tx: Transaction, user_id: int, now: float) -> None:
    await tx.execute(
        "UPDATE standby SET ignored = ignored + 1, told_before_at = told_at, told_at = ? WHERE user_id = ?",
        (now, user_id),
    )


async def note_answered(tx: Transaction, user_id: int, most_ignored: int, day_ago: float) -> None:
    """Reset the count of ignored alerts. If they had stopped, only within a day of the last one."""
    await tx.execute(
        "UPDATE standby SET ignored = 0 WHERE user_id = ? AND (ignored < ? OR told_at > ?)",
        (user_id, most_ignored, day_ago),
    )


async def remove(tx: Transaction, user_id: int) -> None:
    await tx.execute("DELETE FROM standby WHERE user_id = ?", (user_id,))


async def remove_all(tx: Transaction) -> None:
    await tx.execute("DELETE FROM standby")
