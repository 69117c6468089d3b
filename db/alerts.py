"""Who has been told what."""

from collections.abc import Mapping
from typing import Any

from db.database import Database, Row, Transaction, Writer

Values = Mapping[str, Any]


def claim(writer: Writer, alert: Values) -> bool:
    """Whether the alert is to be sent: it is new, or was begun after `repeatable` and never confirmed."""
    cursor = writer.execute(
        """INSERT INTO alerts (user_id, key, game_id, sent_at) SELECT :user_id, :key, :game_id, :now
           WHERE :game_id IS NULL
              OR EXISTS (SELECT 1 FROM seats WHERE game_id = :game_id AND user_id = :user_id)
           ON CONFLICT DO UPDATE SET channel_id = NULL WHERE channel_id IS NULL AND sent_at > :repeatable""",
        alert,
    )
    return cursor.rowcount > 0


def release(writer: Writer, user_id: int, key: str) -> None:
    writer.execute("DELETE FROM alerts WHERE user_id = ? AND key = ?", (user_id, key))


def confirm(writer: Writer, alert: Values) -> None:
    writer.execute(
        """UPDATE alerts SET channel_id = :channel_id, message_id = :message_id, direct = :direct
           WHERE user_id = :user_id AND key = :key""",
        alert,
    )


async def of_game(db: Database, game_id: int) -> list[Row]:
    return await db.fetch("SELECT * FROM alerts WHERE game_id = ? AND channel_id IS NOT NULL", (game_id,))


async def starting(db: Database, prefix: str) -> list[Row]:
    return await db.fetch(
        """SELECT * FROM alerts WHERE game_id IS NULL AND key >= ?1 AND key < ?1 || char(0x10FFFF)
           AND channel_id IS NOT NULL""",
        (prefix,),
    )


def drop_before(writer: Writer, time: float) -> None:
    writer.execute("DELETE FROM alerts WHERE sent_at < ?", (time,))


async def forget_user(tx: Transaction, user_id: int) -> None:
    await tx.execute("DELETE FROM alerts WHERE user_id = ?", (user_id,))
