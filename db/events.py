"""Events: their rows, entrants, games and corrections."""

from collections.abc import Mapping
from typing import Any

from db.database import Row, Transaction
from db.reading import Source, fetch, fetch_one

Values = Mapping[str, Any]

# Spelt exactly as in the index, or SQLite would not use it.
_OPEN = "stage IN ('entry', 'running')"


async def insert(tx: Transaction, event: Values) -> int:
    cursor = await tx.execute(
        """INSERT INTO events (guild_id, channel_id, thread_id, stage, starts_at, overdue_on, due_on, version,
                               plan, detail)
           VALUES (:guild_id, :channel_id, :thread_id, :stage, :starts_at, :overdue_on, :due_on, :version,
                   :plan, :detail)""",
        event,
    )
    assert cursor.lastrowid is not None
    return cursor.lastrowid


async def update(tx: Transaction, event: Values) -> None:
    await tx.execute(
        """UPDATE events SET thread_id = :thread_id, stage = :stage, starts_at = :starts_at,
                             overdue_on = :overdue_on, due_on = :due_on, version = :version, plan = :plan,
                             detail = :detail
           WHERE id = :id""",
        event,
    )


async def save_parts(
    tx: Transaction, entrants: list[Values], fixtures: list[Values], corrections: list[Values]
) -> None:
    for rows, into in (
        (entrants, "event_entrants VALUES (:event_id, :number, :user_id, :name, :detail)"),
        (fixtures, "event_fixtures VALUES (:event_id, :number, :detail)"),
        (corrections, "event_corrections VALUES (:event_id, :number, :user_id, :name, :detail)"),
    ):
        if rows:
            await tx.executemany(f"INSERT OR REPLACE INTO {into}", rows)


async def load(source: Source, event_id: int) -> tuple[Row | None, list[Row]]:
    """An event's row, and its entrants, fixtures and corrections in order, each with its `part`."""
    row = await fetch_one(source, "SELECT * FROM events WHERE id = ?", (event_id,))
    parts = await fetch(
        source,
        """SELECT 'entrant' AS part, number, user_id, name, detail FROM event_entrants WHERE event_id = :id
           UNION ALL SELECT 'fixture', number, NULL, NULL, detail FROM event_fixtures WHERE event_id = :id
           UNION ALL SELECT 'correction', number, user_id, name, detail FROM event_corrections
                     WHERE event_id = :id
           ORDER BY number""",
        {"id": event_id},
    )
    return row, parts


async def open_in(source: Source, guild_id: int) -> list[int]:
    rows = await fetch(source, f"SELECT id FROM events WHERE guild_id = ? AND {_OPEN}", (guild_id,))
    return [row["id"] for row in rows]


async def entered_by(source: Source, user_id: int, *, only_open: bool) -> list[Row]:
    """The id and the server of each event that a person has joined, newest first."""
    return await fetch(
        source,
        f"""SELECT id, guild_id FROM event_entrants CROSS JOIN events ON id = event_id
            WHERE user_id = ? AND (NOT ? OR {_OPEN}) ORDER BY id DESC""",
        (user_id, only_open),
    )


async def corrected_by(source: Source, user_id: int) -> list[int]:
    rows = await fetch(
        source, "SELECT DISTINCT event_id FROM event_corrections WHERE user_id = ?", (user_id,)
    )
    return [row["event_id"] for row in rows]


async def timers(source: Source) -> list[Row]:
    return await fetch(
        source,
        f"""SELECT id, stage, starts_at, overdue_on, due_on, json_extract(plan, '$.first_at') AS first_at
            FROM events INDEXED BY events_open WHERE {_OPEN}""",
    )


async def waiting_for_qualifiers(source: Source, guild_id: int) -> list[int]:
    rows = await fetch(
        source,
        f"""SELECT id FROM events WHERE guild_id = ? AND {_OPEN} AND stage = 'entry'
            AND coalesce(json_extract(plan, '$.night_id'), json_extract(plan, '$.from_season'))""",
        (guild_id,),
    )
    return [row["id"] for row in rows]


async def undrawn(source: Source) -> list[int]:
    rows = await fetch(source, "SELECT id FROM events INDEXED BY events_to_draw WHERE drawn < version")
    return [row["id"] for row in rows]


async def mark_drawn(tx: Transaction, event_id: int, version: int) -> None:
    await tx.execute("UPDATE events SET drawn = ?2 WHERE id = ?1 AND drawn < ?2", (event_id, version))


async def open_tables(source: Source, event_id: int) -> dict[int, int]:
    """The id of each of an event's games that is in play, by the event's own number for it."""
    rows = await fetch(
        source, "SELECT event_game, id FROM games WHERE event_id = ? AND status = 'playing'", (event_id,)
    )
    return {row["event_game"]: row["id"] for row in rows}


async def forget_server(tx: Transaction, guild_id: int) -> None:
    await tx.execute("DELETE FROM events WHERE guild_id = ?", (guild_id,))
