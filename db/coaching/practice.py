"""Drills: each person's current questions, the stock of discards, and the mistakes still to put right."""

from collections.abc import Mapping, Sequence
from typing import Any

from db.database import Database, Row, Transaction, Writer

_DECISION = "(game_id, seat, deal, held) = (?, ?, ?, ?)"


async def drill(db: Database, user_id: int, kind: str) -> Row | None:
    return await db.fetch_one("SELECT * FROM drills WHERE user_id = ? AND kind = ?", (user_id, kind))


def start_drill(writer: Writer, values: Mapping[str, Any]) -> None:
    writer.execute(
        "INSERT INTO drills VALUES (:user_id, :kind, :token, :question, :taps, :answered, :history)", values
    )


def update_drill(writer: Writer, values: Mapping[str, Any]) -> None:
    """Save a drill. Does nothing for a person who was erased in the meantime."""
    writer.execute(
        """UPDATE drills SET token = :token, question = :question, taps = :taps, answered = :answered,
                             history = :history
           WHERE user_id = :user_id AND kind = :kind""",
        values,
    )


async def puzzles_after(db: Database, level: int, after: int, limit: int) -> list[Row]:
    return await db.fetch(
        "SELECT id, puzzle FROM drill_puzzles WHERE level = ? AND id > ? ORDER BY id LIMIT ?",
        (level, after, limit),
    )


def add_puzzle(writer: Writer, level: int, puzzle: str, keep: int) -> None:
    """Add a puzzle, and keep only the newest `keep` of its level."""
    writer.execute("INSERT INTO drill_puzzles (level, puzzle) VALUES (?, ?)", (level, puzzle))
    writer.execute(
        """DELETE FROM drill_puzzles WHERE id IN (
               SELECT id FROM drill_puzzles WHERE level = ? ORDER BY id DESC LIMIT -1 OFFSET ?
           )""",
        (level, keep),
    )


async def next_mistakes(db: Database, user_id: int, answers: int, limit: int) -> list[Row]:
    """The mistakes to ask next: those due again, then the costliest not yet asked, then those not yet due."""
    return await db.fetch(
        """SELECT game_id, seat, deal, held FROM mistakes WHERE user_id = ?
           ORDER BY iif(again_at IS NULL, 1, iif(again_at <= ?, 0, 2)), again_at, cost DESC LIMIT ?""",
        (user_id, answers, limit),
    )


async def last_slip(db: Database, user_id: int) -> Row | None:
    """The costliest mistake of a person's last reviewed game that they have not yet been asked."""
    return await db.fetch_one(
        """SELECT game_id, seat, deal, held FROM mistakes
           WHERE (game_id, seat) = (SELECT game_id, seat FROM reviews WHERE user_id = ?
                                    ORDER BY ended_at DESC LIMIT 1)
           AND again_at IS NULL ORDER BY cost DESC LIMIT 1""",
        (user_id,),
    )


async def count_mistakes(db: Database, user_id: int) -> int:
    rows = await db.fetch("SELECT count(*) FROM mistakes WHERE user_id = ?", (user_id,))
    return int(rows[0][0])


def drop_mistake(writer: Writer, decision: Sequence[int]) -> None:
    writer.execute(f"DELETE FROM mistakes WHERE {_DECISION}", decision)


def put_off_mistake(writer: Writer, decision: Sequence[int], again_at: int) -> None:
    writer.execute(f"UPDATE mistakes SET again_at = ? WHERE {_DECISION}", (again_at, *decision))


async def forget_user(tx: Transaction, user_id: int) -> None:
    await tx.execute("DELETE FROM drills WHERE user_id = ?", (user_id,))
