"""Events: their rows, entrants, games, corrections and honours."""

from collections.abc import Iterable, Mapping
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


async def newest(source: Source, guild_id: int, channel_id: int | None, limit: int) -> list[Row]:
    """The events of a server, or of one channel or thread, newest first."""
    return await fetch(
        source,
        """SELECT id, stage, plan FROM events WHERE guild_id = :guild
           AND (:channel IS NULL OR :channel IN (channel_id, thread_id)) ORDER BY id DESC LIMIT :limit""",
        {"guild": guild_id, "channel": channel_id, "limit": limit},
    )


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


async def running_of_kind(source: Source, kind: str) -> list[Row]:
    """The server, the seed and the length of each."""
    return await fetch(
        source,
        f"""SELECT guild_id, json_extract(detail, '$.seed') AS seed, json_extract(plan, '$.games') AS games
            FROM events INDEXED BY events_open
            WHERE {_OPEN} AND stage = 'running' AND json_extract(plan, '$.kind') = ?""",
        (kind,),
    )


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


async def replace_honours(tx: Transaction, event_id: int, honours: Iterable[Values]) -> set[int]:
    """Returns everyone who had one before or has one now."""
    holders = "SELECT user_id FROM event_honours WHERE event_id = ?"
    before = await fetch(tx, holders, (event_id,))
    await tx.execute("DELETE FROM event_honours WHERE event_id = ?", (event_id,))
    await tx.executemany(
        """INSERT INTO event_honours VALUES (:event_id, :user_id, :guild_id, :season, :club_points, :title,
                                             :slam, :points, :won, :spread)""",
        list(honours),
    )
    return {row["user_id"] for row in (*before, *await fetch(tx, holders, (event_id,)))}


async def honours(source: Source, guild_id: int, season: int, user_id: int) -> list[Row]:
    return await fetch(
        source,
        "SELECT * FROM event_honours WHERE user_id = ? AND guild_id = ? AND season = ?",
        (user_id, guild_id, season),
    )


async def forget_honours(tx: Transaction, user_id: int) -> None:
    await tx.execute("DELETE FROM event_honours WHERE user_id = ?", (user_id,))


async def forget_server(tx: Transaction, guild_id: int) -> None:
    await tx.execute("DELETE FROM events WHERE guild_id = ?", (guild_id,))
