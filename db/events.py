"""Events: their rows, entrants, games and corrections."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from db.database import Database, Row, Transaction
from db.players import OF_ACCOUNT_ANYWHERE
from db.reading import Source, fetch, fetch_column, fetch_one

Values = Mapping[str, Any]

# Spelt exactly as in the index, or SQLite would not use it.
_OPEN = "stage IN ('entry', 'running')"


_SCORE = "(SELECT score FROM results WHERE game_id = event_fixtures.game_id AND side = {})"
_PARTS = (
    "SELECT * FROM event_entrants JOIN people USING (player_id) WHERE event_id = ? ORDER BY number",
    f"""SELECT *, coalesce(first_points, {_SCORE.format(0)}, 0) AS first_score,
               coalesce(second_points, {_SCORE.format(1)}, 0) AS second_score,
               (SELECT json_group_array(json_array(seat, json(hand))) FROM results
                WHERE game_id = event_fixtures.game_id) AS hands
        FROM event_fixtures WHERE event_id = ? ORDER BY number""",
    "SELECT * FROM event_corrections WHERE event_id = ? ORDER BY number",
    "SELECT user_id FROM event_organisers WHERE event_id = ? ORDER BY user_id",
)


class Parts(NamedTuple):
    entrants: list[Row]
    fixtures: list[Row]
    corrections: list[Row]
    organisers: list[int]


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


async def raise_version(tx: Transaction, event_id: int) -> None:
    await tx.execute("UPDATE events SET version = version + 1 WHERE id = ?", (event_id,))


async def save_parts(
    tx: Transaction, event_id: int, entrants: list[Values], fixtures: list[Values], corrections: list[Values]
) -> None:
    for rows, table in (
        (entrants, "event_entrants"),
        (fixtures, "event_fixtures"),
        (corrections, "event_corrections"),
    ):
        if rows:
            await tx.executemany(
                f"""INSERT OR REPLACE INTO {table} (event_id, {", ".join(rows[0])})
                    VALUES (?{", ?" * len(rows[0])})""",
                [(event_id, *row.values()) for row in rows],
            )
    if fixtures:
        # A game's score is stored once: in its results, if it has them.
        await tx.execute(
            f"""UPDATE event_fixtures SET first_points = NULL, second_points = NULL
                WHERE event_id = ? AND first_points = {_SCORE.format(0)}
                AND second_points = {_SCORE.format(1)}""",
            (event_id,),
        )


async def set_organisers(tx: Transaction, event_id: int, user_ids: Iterable[int]) -> None:
    await tx.execute("DELETE FROM event_organisers WHERE event_id = ?", (event_id,))
    await tx.executemany(
        "INSERT INTO event_organisers VALUES (?, ?)", [(event_id, user_id) for user_id in user_ids]
    )


async def load(source: Source, event_id: int) -> tuple[Row, Parts] | None:
    """An event's row and parts. Outside a transaction, it reads again if they were saved meanwhile."""
    sql, key = "SELECT * FROM events WHERE id = ?", (event_id,)
    while row := await fetch_one(source, sql, key):
        entrants, fixtures, corrections, organisers = [await fetch(source, part, key) for part in _PARTS]
        if not isinstance(source, Database) or row == await fetch_one(source, sql, key):
            return row, Parts(entrants, fixtures, corrections, [organiser[0] for organiser in organisers])
    return None


async def open_in(source: Source, guild_id: int) -> list[int]:
    return await fetch_column(source, f"SELECT id FROM events WHERE guild_id = ? AND {_OPEN}", (guild_id,))


async def entered_by(source: Source, user_id: int, *, only_open: bool) -> list[Row]:
    """The id and the server of each event that a person has joined, newest first."""
    return await fetch(
        source,
        f"""SELECT DISTINCT id, guild_id FROM event_entrants CROSS JOIN events ON id = event_id
            WHERE player_id IN {OF_ACCOUNT_ANYWHERE} AND (NOT :open OR {_OPEN}) ORDER BY id DESC""",
        {"user": user_id, "open": only_open},
    )


async def of_person(source: Source, person_id: int) -> list[int]:
    """The events that any row of a person has been entered in."""
    return await fetch_column(
        source,
        """SELECT DISTINCT event_id FROM players CROSS JOIN event_entrants ON player_id = id
           WHERE person_id = ? ORDER BY event_id""",
        (person_id,),
    )


async def run_by(source: Source, user_id: int) -> list[int]:
    """The events that someone has organised or corrected."""
    return await fetch_column(
        source,
        """SELECT event_id FROM event_corrections WHERE user_id = ?1
           UNION SELECT event_id FROM event_organisers WHERE user_id = ?1""",
        (user_id,),
    )


async def timers(source: Source) -> list[Row]:
    return await fetch(
        source,
        f"""SELECT id, stage, starts_at, overdue_on, due_on, json_extract(plan, '$.first_at') AS first_at
            FROM events INDEXED BY events_open WHERE {_OPEN}""",
    )


async def waiting_for_qualifiers(source: Source, guild_id: int) -> list[int]:
    return await fetch_column(
        source,
        f"""SELECT id FROM events WHERE guild_id = ? AND {_OPEN} AND stage = 'entry'
            AND coalesce(json_extract(plan, '$.night_id'), json_extract(plan, '$.from_season'))""",
        (guild_id,),
    )


async def undrawn(source: Source) -> list[int]:
    return await fetch_column(source, "SELECT id FROM events INDEXED BY events_to_draw WHERE drawn < version")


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
