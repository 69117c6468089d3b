"""The roster's players, their spellings, and their names in events."""

from collections.abc import Iterable

from db.database import Row, Transaction
from db.reading import Source, fetch


async def of_server(source: Source, guild_id: int) -> list[Row]:
    """Erased ones too, each with whether an admin has `removed` them from the boards."""
    return await fetch(
        source,
        """SELECT *, EXISTS (SELECT 1 FROM removals r WHERE (r.user_id, r.guild_id) = (p.user_id, p.guild_id))
                     AS removed
           FROM club_players p WHERE guild_id = ? ORDER BY id""",
        (guild_id,),
    )


async def servers_of(source: Source, user_id: int) -> list[int]:
    return [
        row[0]
        for row in await fetch(source, "SELECT guild_id FROM club_players WHERE user_id = ?", (user_id,))
    ]


async def spellings(source: Source, guild_id: int) -> dict[str, int]:
    rows = await fetch(source, "SELECT key, player_id FROM club_spellings WHERE guild_id = ?", (guild_id,))
    return {row["key"]: row["player_id"] for row in rows}


async def all_spellings(source: Source) -> list[Row]:
    return await fetch(source, "SELECT guild_id, key, player_id FROM club_spellings", ())


async def members_off_roster(source: Source, guild_id: int) -> list[Row]:
    """The id and the name of those who are on the server's boards and not on its roster."""
    return await fetch(
        source,
        """SELECT user_id, name FROM members m WHERE guild_id = ? AND user_id > 0 AND NOT EXISTS (
               SELECT 1 FROM club_players p WHERE (p.user_id, p.guild_id) = (m.user_id, m.guild_id))""",
        (guild_id,),
    )


async def add(tx: Transaction, guild_id: int, user_id: int | None, name: str, import_id: int | None) -> int:
    cursor = await tx.execute(
        "INSERT INTO club_players (guild_id, user_id, name, import_id) VALUES (?, ?, ?, ?)",
        (guild_id, user_id, name, import_id),
    )
    assert cursor.lastrowid is not None
    return cursor.lastrowid


async def update(tx: Transaction, player_id: int, name: str, user_id: int | None) -> None:
    await tx.execute("UPDATE club_players SET name = ?, user_id = ? WHERE id = ?", (name, user_id, player_id))


async def spell(tx: Transaction, guild_id: int, key: str, player_id: int, import_id: int | None) -> None:
    await tx.execute(
        "INSERT OR IGNORE INTO club_spellings VALUES (?, ?, ?, ?)", (guild_id, key, player_id, import_id)
    )


async def merge(tx: Transaction, gone: int, kept: int) -> None:
    for table in ("club_cards", "club_spellings"):
        await tx.execute(f"UPDATE {table} SET player_id = ? WHERE player_id = ?", (kept, gone))
    await tx.execute("DELETE FROM club_players WHERE id = ?", (gone,))


async def erase(tx: Transaction, player_id: int, name: str, season: int) -> None:
    """Their cards stay under this name, so that nobody else inherits a night's title."""
    await tx.execute("DELETE FROM club_spellings WHERE player_id = ?", (player_id,))
    await tx.execute(
        "UPDATE club_players SET name = ?, user_id = NULL, erased_in = ? WHERE id = ?",
        (name, season, player_id),
    )


async def drop_imported(tx: Transaction, guild_id: int, import_id: int, names: Iterable[str]) -> None:
    """Drop the spellings that an import brought, but for these, and its players who have nothing else."""
    await tx.execute(
        """DELETE FROM club_players WHERE guild_id = ?1 AND import_id = ?2
           AND NOT EXISTS (SELECT 1 FROM club_cards WHERE player_id = club_players.id)
           AND name NOT IN (SELECT name FROM events CROSS JOIN event_entrants ON event_id = events.id
                            WHERE guild_id = ?1)""",
        (guild_id, import_id),
    )
    await tx.executemany(
        "UPDATE club_spellings SET import_id = NULL WHERE guild_id = ? AND key = ? AND import_id = ?",
        [(guild_id, key, import_id) for key in names],
    )
    await tx.execute("DELETE FROM club_spellings WHERE guild_id = ? AND import_id = ?", (guild_id, import_id))


async def guest_entries(source: Source, guild_id: int) -> list[Row]:
    """The `event_id`, `number` and `name` of each guest in a server's events, and whether it is `open`."""
    return await fetch(
        source,
        """SELECT event_id, number, name, stage IN ('entry', 'running') AS open
           FROM events CROSS JOIN event_entrants e ON event_id = events.id
           WHERE guild_id = ? AND user_id IS NULL AND json_extract(e.detail, '$.guest')""",
        (guild_id,),
    )


async def rename_entries(tx: Transaction, entries: Iterable[Row], name: str) -> None:
    await tx.executemany(
        "UPDATE event_entrants SET name = ? WHERE event_id = ? AND number = ?",
        [(name, entry["event_id"], entry["number"]) for entry in entries],
    )


async def erase_server(tx: Transaction, guild_id: int) -> None:
    for table in ("club_cards", "club_imports", "club_players"):
        await tx.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
