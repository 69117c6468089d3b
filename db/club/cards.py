"""The cards of a club's seasons, and the imports that brought some of them."""

from collections.abc import Iterable, Sequence

from db.database import Row, Transaction
from db.reading import Source, fetch

_COLUMNS = (
    "season, day, player_id, points, won, spread, games, plus, import_id, event_id, entrant, club_points, "
    "title, slam"
)


async def of_season(source: Source, guild_id: int, season: int) -> list[Row]:
    sql = f"SELECT {_COLUMNS} FROM club_cards WHERE guild_id = ? AND season = ?"
    return await fetch(source, sql, (guild_id, season))


async def of_event(source: Source, event_id: int) -> list[Row]:
    return await fetch(source, f"SELECT {_COLUMNS} FROM club_cards WHERE event_id = ?", (event_id,))


async def of_player(source: Source, player_id: int) -> list[Row]:
    return await fetch(source, f"SELECT {_COLUMNS} FROM club_cards WHERE player_id = ?", (player_id,))


async def add(tx: Transaction, rows: Iterable[Sequence[object]]) -> None:
    """Each row is a server's id and then the columns that are read."""
    await tx.executemany(f"INSERT INTO club_cards (guild_id, {_COLUMNS}) VALUES (?{', ?' * 14})", rows)


async def drop_event(tx: Transaction, event_id: int) -> None:
    await tx.execute("DELETE FROM club_cards WHERE event_id = ?", (event_id,))


async def drop_imported(tx: Transaction, player_id: int, day: str, games: int) -> None:
    await tx.execute(
        "DELETE FROM club_cards WHERE player_id = ? AND day = ? AND games = ? AND import_id IS NOT NULL",
        (player_id, day, games),
    )


async def seasons(source: Source, guild_id: int) -> list[int]:
    """Those that have cards."""
    rows = await fetch(source, "SELECT DISTINCT season FROM club_cards WHERE guild_id = ?", (guild_id,))
    return [row[0] for row in rows]


async def season_starts(source: Source, guild_id: int) -> dict[int, float]:
    """When each season after the first began."""
    rows = await fetch(source, "SELECT season, started_at FROM seasons WHERE guild_id = ?", (guild_id,))
    return {row["season"]: row["started_at"] for row in rows}


async def add_import(tx: Transaction, guild_id: int, now: float) -> int:
    cursor = await tx.execute("INSERT INTO club_imports (guild_id, made_at) VALUES (?, ?)", (guild_id, now))
    assert cursor.lastrowid is not None
    return cursor.lastrowid


async def imports(source: Source, guild_id: int, only: int | None = None) -> list[Row]:
    """Newest first, each with its `cards`, `nights`, `first` and `last` day, and `seasons` as JSON."""
    return await fetch(
        source,
        """SELECT id, made_at, count(*) AS cards, count(DISTINCT day) AS nights, min(day) AS first,
                  max(day) AS last, json_group_array(DISTINCT season) AS seasons
           FROM club_imports i CROSS JOIN club_cards ON import_id = id
           WHERE i.guild_id = ?1 AND (?2 IS NULL OR id = ?2) GROUP BY id ORDER BY id DESC""",
        (guild_id, only),
    )


async def drop_import(tx: Transaction, import_id: int) -> None:
    await tx.execute("DELETE FROM club_imports WHERE id = ?", (import_id,))


async def backlog(source: Source, limit: int) -> list[int]:
    rows = await fetch(source, "SELECT event_id FROM club_backlog ORDER BY event_id LIMIT ?", (limit,))
    return [row[0] for row in rows]


async def clear_backlog(tx: Transaction, up_to: int) -> None:
    await tx.execute("DELETE FROM club_backlog WHERE event_id <= ?", (up_to,))
