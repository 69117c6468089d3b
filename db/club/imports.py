"""Imports. Each is a list of changes to cards, which counts only while the import `stands`."""

from db.database import Row, Transaction
from db.reading import Source, fetch, fetch_column


async def add(tx: Transaction, guild_id: int, now: float) -> int:
    """A new import's id. Its changes count for nothing until `set_stands`."""
    sql = "INSERT INTO club_imports (guild_id, made_at, stands) VALUES (?, ?, 0)"
    return (await tx.execute(sql, (guild_id, now))).lastrowid or 0


async def set_stands(tx: Transaction, import_id: int, *, stands: bool) -> None:
    await tx.execute("UPDATE club_imports SET stands = ? WHERE id = ?", (stands, import_id))


async def standing(source: Source, guild_id: int) -> set[int]:
    """The ids of the imports whose changes count."""
    rows = await fetch(source, "SELECT id FROM club_imports WHERE guild_id = ? AND stands", (guild_id,))
    return {row[0] for row in rows}


async def described(source: Source, guild_id: int, only: int | None = None) -> list[Row]:
    """A summary of each import that stands, newest first. `seasons` is JSON."""
    return await fetch(
        source,
        """WITH own AS (SELECT * FROM club_imports WHERE guild_id = ?1 AND stands AND (?2 IS NULL OR id = ?2))
           SELECT made.id, made_at, sum(card) AS cards, sum(removal) AS removed,
                  count(DISTINCT iif(waits, night_id, NULL)) AS waiting,
                  count(DISTINCT night_id) AS nights, min(day) AS first, max(day) AS last,
                  json_group_array(DISTINCT season) AS seasons
           FROM (SELECT own.id, made_at, night_id, points IS NOT NULL AS card,
                        points IS NULL AND kept_id IS NULL AS removal, 0 AS waits
                 FROM own CROSS JOIN card_changes ON import_id = own.id
                 UNION ALL SELECT own.id, made_at, night_id, 0, 0, waits
                 FROM own CROSS JOIN unusable_rows ON import_id = own.id) made
           CROSS JOIN nights ON nights.id = night_id GROUP BY made.id ORDER BY made.id DESC""",
        (guild_id, only),
    )


async def layouts(source: Source, guild_id: int) -> list[Row]:
    """Each hash of headings with the answers that were given for it, oldest first."""
    sql = """SELECT headings, answers FROM club_imports JOIN layouts ON import_id = id
             WHERE guild_id = ? AND stands ORDER BY id"""
    return await fetch(source, sql, (guild_id,))


async def add_layout(tx: Transaction, import_id: int, headings: int, answers: str) -> None:
    await tx.execute("INSERT INTO layouts VALUES (?, ?, ?)", (import_id, headings, answers))


async def servers_to_clear(source: Source) -> list[int]:
    return await fetch_column(source, "SELECT DISTINCT guild_id FROM club_imports WHERE NOT stands")


async def clear_some(tx: Transaction, guild_id: int, limit: int) -> bool:
    """Delete a batch of the rows left by imports that do not stand. Returns whether more are left."""
    changes = """card_changes WHERE id IN (SELECT id FROM card_changes WHERE import_id IN (
                     SELECT id FROM club_imports WHERE guild_id = ?1 AND NOT stands) LIMIT ?2)"""
    nights = """nights WHERE id IN (SELECT id FROM nights WHERE guild_id = ?1 AND event_id IS NULL
                    AND NOT EXISTS (SELECT 1 FROM card_changes WHERE night_id = nights.id AND import_id > 0)
                    LIMIT ?2)"""
    # A player stays once an organiser has renamed, linked, merged or erased them, or anything points at them.
    players = """players WHERE id IN (SELECT id FROM players own WHERE guild_id = ?1 AND NOT member
                     AND import_id NOT IN (SELECT id FROM club_imports WHERE guild_id = ?1 AND stands)
                     AND import_id IS NOT NULL AND erased_at IS NULL AND joined_to IS imported_to
                     AND (SELECT count(*) FROM spellings WHERE player_id = own.id) = 1
                     AND NOT EXISTS (SELECT 1 FROM players
                                     WHERE (person_id, joined_to) = (own.person_id, own.id))
                     AND NOT EXISTS (SELECT 1 FROM card_changes WHERE player_id = own.id)
                     AND NOT EXISTS (SELECT 1 FROM event_entrants WHERE player_id = own.id) LIMIT ?2)"""
    unusable = changes.replace("card_changes", "unusable_rows")
    for rows in (changes, unusable, nights, players):
        if (await tx.execute(f"DELETE FROM {rows}", (guild_id, limit))).rowcount:
            return True
    # A member who is on the roster only because of such an import leaves it. Their account's row stays.
    await tx.execute(
        """UPDATE players SET name = NULL, import_id = NULL WHERE guild_id = ?1 AND member
           AND import_id IS NOT NULL
           AND import_id NOT IN (SELECT id FROM club_imports WHERE guild_id = ?1 AND stands)
           AND NOT EXISTS (SELECT 1 FROM players other WHERE other.joined_to = players.id
                           AND other.person_id = players.id)
           AND NOT EXISTS (SELECT 1 FROM spellings WHERE player_id = players.id)
           AND NOT EXISTS (SELECT 1 FROM card_changes WHERE player_id = players.id)
           AND NOT EXISTS (SELECT 1 FROM event_entrants WHERE player_id = players.id)""",
        (guild_id,),
    )
    # A guest who is kept though their import is gone no longer belongs to any import.
    await tx.execute(
        """UPDATE players SET import_id = NULL WHERE guild_id = ?1 AND NOT member AND import_id IS NOT NULL
           AND import_id NOT IN (SELECT id FROM club_imports WHERE guild_id = ?1 AND stands)
           AND NOT EXISTS (SELECT 1 FROM card_changes WHERE player_id = players.id AND import_id > 0)""",
        (guild_id,),
    )
    await tx.execute("DELETE FROM club_imports WHERE guild_id = ? AND NOT stands", (guild_id,))
    return False
