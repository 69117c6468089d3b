"""Searches for an opponent. One stands until it has an `ended_at`."""

import json
from collections.abc import Collection, Mapping
from typing import Any

from db.blocks import NONE_BETWEEN
from db.database import Database, Row, Transaction, Writer

Values = Mapping[str, Any]

# The searches that the person `:user` could be paired with.
_OTHERS = f"""searches INDEXED BY searches_waiting WHERE ended_at IS NULL AND pace = :pace
    AND ends_at > :now AND held_for IS NULL AND user_id != :user AND {NONE_BETWEEN}"""
_RELEASED = "held_for = NULL, held_until = NULL, ready = 0, look_at = 0, version = version + 1"
_NAMELESS = "user_id = NULL, hash = NULL, rating = NULL, game_id = NULL"


async def add(tx: Transaction, search: Values) -> None:
    await tx.execute(
        """INSERT INTO searches (id, user_id, hash, pace, rating, began_at, ends_at, look_at,
                                 channel_id, note_id)
           VALUES (:id, :user, :hash, :pace, :rating, :now, :ends_at, 0, :channel_id, :note_id)""",
        search,
    )


async def get(db: Database, search_id: int) -> Row | None:
    return await db.fetch_one("SELECT * FROM searches WHERE id = ?", (search_id,))


async def standing(db: Database, user_id: int) -> list[Row]:
    return await db.fetch(
        "SELECT * FROM searches WHERE user_id = ? AND ended_at IS NULL ORDER BY pace", (user_id,)
    )


async def everyone(db: Database) -> list[Row]:
    return await db.fetch("SELECT * FROM searches INDEXED BY searches_waiting WHERE ended_at IS NULL")


async def next_to_look_at(db: Database, now: float) -> Row | None:
    """The due search that has waited longest."""
    return await db.fetch_one(
        """SELECT * FROM searches INDEXED BY searches_to_look_at WHERE look_at <= ?
           ORDER BY began_at, id LIMIT 1""",
        (now,),
    )


async def next_look(db: Database) -> float | None:
    rows = await db.fetch("SELECT min(look_at) FROM searches WHERE look_at IS NOT NULL")
    return None if rows[0][0] is None else float(rows[0][0])


async def best_fit(db: Database, search: Values, but_not: Collection[int]) -> Row | None:
    """The best opponent: the longest wait, if longer than this search's, or else the nearest rating."""
    others = f"SELECT * FROM {_OTHERS} AND user_id NOT IN (SELECT value FROM json_each(:but_not))"
    values = {**search, "but_not": json.dumps([*but_not])}
    return await db.fetch_one(
        f"{others} AND (began_at, id) < (:began_at, :id) ORDER BY began_at, id LIMIT 1", values
    ) or await db.fetch_one(
        f"{others} AND began_at >= :began_at ORDER BY abs(rating - :rating), began_at, id LIMIT 1", values
    )


async def count_others(db: Database, search: Values) -> int:
    return int((await db.fetch(f"SELECT count(*) FROM {_OTHERS}", search))[0][0])


async def recent_waits(db: Database, pace: str, since: float, most: int) -> list[Row]:
    """The `seconds` and `outcome` of the latest searches that had to wait."""
    return await db.fetch(
        """SELECT ended_at - began_at AS seconds, outcome FROM searches INDEXED BY searches_by_end
           WHERE pace = ? AND ended_at > ? AND waited ORDER BY ended_at DESC LIMIT ?""",
        (pace, since, most),
    )


def wait(writer: Writer, search_id: int, look_at: float) -> None:
    writer.execute(
        """UPDATE searches SET look_at = ?, waited = waited OR held_for IS NULL
           WHERE id = ? AND ended_at IS NULL""",
        (look_at, search_id),
    )


def hold(writer: Writer, ready: Mapping[int, bool], until: float) -> None:
    """Reserve two searches for each other, unless one has ended. `ready` is keyed by their ids."""
    first, second = ready
    sql = "SELECT count(*) FROM searches WHERE id IN (?, ?) AND ended_at IS NULL"
    if writer.execute(sql, (first, second)).fetchone()[0] == 2:
        writer.executemany(
            """UPDATE searches SET held_for = ?, held_until = ?, ready = ?, look_at = 0, version = version + 1
               WHERE id = ?""",
            [(second, until, ready[first], first), (first, until, ready[second], second)],
        )


def set_ready(writer: Writer, search_id: int) -> None:
    writer.execute(
        "UPDATE searches SET ready = 1, look_at = 0, version = version + 1 WHERE id = ? AND held_for NOTNULL",
        (search_id,),
    )


def release(writer: Writer, search_id: int | None = None) -> None:
    """Send a held search and its partner back to waiting. With no id, every held search."""
    writer.execute(
        f"""UPDATE searches INDEXED BY searches_waiting SET {_RELEASED}
            WHERE ended_at IS NULL AND pace = 'live' AND held_for NOTNULL
            AND (?1 ISNULL OR ?1 IN (id, held_for))""",
        (search_id,),
    )


def look_again(writer: Writer, user_id: int) -> None:
    writer.execute("UPDATE searches SET look_at = 0 WHERE user_id = ? AND ended_at IS NULL", (user_id,))


def end(
    writer: Writer, user_id: int, pace: str | None, outcome: str, now: float, game_id: int | None = None
) -> int:
    """End a person's search at one pace, or at both. Returns how many stood."""
    ended = writer.execute(
        """SELECT id, held_for FROM searches
           WHERE user_id = ?1 AND ended_at IS NULL AND pace = coalesce(?2, pace)""",
        (user_id, pace),
    ).fetchall()
    for search_id, held_for in ended:
        if held_for:
            release(writer, search_id)
        writer.execute(
            """UPDATE searches SET ended_at = min(?, ends_at), outcome = ?, game_id = ?, look_at = NULL,
               version = version + 1 WHERE id = ?""",
            (now, outcome, game_id, search_id),
        )
    return len(ended)


def end_all(writer: Writer, outcome: str, now: float) -> None:
    writer.execute(
        """UPDATE searches SET ended_at = min(?, ends_at), outcome = ?, look_at = NULL, held_for = NULL,
           held_until = NULL, version = version + 1 WHERE ended_at IS NULL""",
        (now, outcome),
    )


def reopen(writer: Writer, user_id: int, game_id: int, ends_after: Mapping[str, float]) -> bool:
    """Give back the search that a game filled, unless its owner has begun another like it.

    `ends_after` has, by pace, the earliest time at which it is to run out.
    """
    cursor = writer.execute(
        """UPDATE OR IGNORE searches SET ended_at = NULL, outcome = NULL, game_id = NULL, look_at = 0,
           ends_at = max(ends_at, json_extract(?, '$.' || pace)), version = version + 1
           WHERE user_id = ? AND game_id = ?""",
        (json.dumps(ends_after), user_id, game_id),
    )
    return cursor.rowcount > 0


async def undrawn(db: Database, limit: int) -> list[Row]:
    """The searches whose messages may be out of date. Those that wait for Play come first."""
    return await db.fetch(
        """SELECT * FROM searches INDEXED BY searches_to_draw WHERE drawn < version
           ORDER BY held_for IS NULL LIMIT ?""",
        (limit,),
    )


def save_messages(writer: Writer, messages: Values) -> None:
    writer.execute(
        """UPDATE searches SET channel_id = CASE WHEN user_id NOTNULL THEN :channel_id END,
           note_id = :note_id, question_id = :question_id,
           question_until = :question_until, drawn = :version WHERE id = :id""",
        messages,
    )


def give_up_message(writer: Writer, user_id: int, message_id: int) -> None:
    """Detach a message from a person's searches, so that they no longer change or delete it."""
    writer.execute(
        """UPDATE searches SET note_id = nullif(note_id, ?2), question_id = nullif(question_id, ?2)
           WHERE user_id = ?1""",
        (user_id, message_id),
    )


async def forget_user(tx: Transaction, user_id: int) -> list[tuple[int, int]]:
    """Strip a person and their DM from their searches. Returns each message left there, with its channel."""
    rows = await tx.execute_fetchall(
        "SELECT channel_id, note_id, question_id FROM searches WHERE user_id = ?", (user_id,)
    )
    await tx.execute(
        f"""UPDATE searches SET {_NAMELESS}, channel_id = NULL, note_id = NULL, question_id = NULL
            WHERE user_id = ?""",
        (user_id,),
    )
    return [(row[0], message_id) for row in rows for message_id in (row[1], row[2]) if message_id]


def prune(writer: Writer, nameless_before: float, gone_before: float) -> None:
    writer.execute(
        f"UPDATE searches SET {_NAMELESS} WHERE user_id NOTNULL AND ended_at < ?", (nameless_before,)
    )
    writer.execute("DELETE FROM searches WHERE ended_at < ?", (gone_before,))
