"""Who has asked to be reminded of the daily, and when."""

from collections.abc import Mapping
from typing import Any

from db.database import Database, Row, Transaction, Writer


async def of_user(db: Database, user_id: int) -> Row | None:
    return await db.fetch_one("SELECT * FROM reminders WHERE user_id = ?", (user_id,))


async def due_outside(db: Database, now: float, furthest: float, limit: int) -> list[Row]:
    """The reminders that are due, and those that are due later than `furthest`."""
    sql = (
        "SELECT * FROM reminders WHERE due_at <= ? UNION ALL SELECT * FROM reminders WHERE due_at > ? LIMIT ?"
    )
    return await db.fetch(sql, (now, furthest, limit))


async def soonest(db: Database) -> float | None:
    (row,) = await db.fetch("SELECT min(due_at) FROM reminders")
    return None if row[0] is None else float(row[0])


def save(writer: Writer, reminder: Mapping[str, Any]) -> None:
    writer.execute(
        """INSERT OR REPLACE INTO reminders
           VALUES (:user_id, :hour, :zone, :due_at, :sent_at, :ignored, :played_day_id)""",
        reminder,
    )


def change(writer: Writer, reminder: Mapping[str, Any], was_due_at: float) -> bool:
    """Save a reminder. Returns False, unchanged, if its owner has stopped or moved it since it was read."""
    cursor = writer.execute(
        """UPDATE reminders SET due_at = :due_at, sent_at = :sent_at, ignored = :ignored,
           played_day_id = :played_day_id WHERE user_id = :user_id AND due_at = :was_due_at""",
        {**reminder, "was_due_at": was_due_at},
    )
    return cursor.rowcount > 0


def set_used(writer: Writer, user_id: int) -> None:
    writer.execute("UPDATE reminders SET ignored = 0 WHERE user_id = ?", (user_id,))


async def set_all_sent(tx: Transaction, now: float) -> None:
    await tx.execute("UPDATE reminders SET sent_at = ?", (now,))


async def forget_user(tx: Transaction, user_id: int) -> None:
    await tx.execute("DELETE FROM reminders WHERE user_id = ?", (user_id,))
