"""Servers that the bot has left, and erasing what it kept."""

from contextlib import suppress

from db.database import Database, Transaction
from db.errors import StorageError

# Everything that belongs to a server hangs from a row in one of these.
_ROOTS = ("games", "days", "schedules", "servers", "seasons", "players", "events")


async def known_servers(db: Database) -> set[int]:
    """The servers that have data and are not known to be left, in one index seek each."""
    found: set[int] = set()
    for table in _ROOTS:
        rows = await db.fetch(
            f"""WITH RECURSIVE found (id) AS (
                    SELECT min(guild_id) FROM {table} WHERE guild_id > 0 UNION ALL
                    SELECT (SELECT min(guild_id) FROM {table} WHERE guild_id > found.id) FROM found
                    WHERE found.id IS NOT NULL
                ) SELECT id FROM found WHERE id IS NOT NULL"""
        )
        found |= {row[0] for row in rows}
    return found - (await left(db)).keys()


async def left(db: Database) -> dict[int, float]:
    """When the bot left each server that is not yet erased."""
    return {row["guild_id"]: row["left_at"] for row in await db.fetch("SELECT * FROM departures")}


async def add(tx: Transaction, guild_id: int, now: float) -> None:
    await tx.execute("INSERT OR IGNORE INTO departures VALUES (?, ?)", (guild_id, now))


async def remove(tx: Transaction, guild_id: int) -> bool:
    return (await tx.execute("DELETE FROM departures WHERE guild_id = ?", (guild_id,))).rowcount > 0


async def scrub(db: Database) -> None:
    """Empty the write-ahead log, which holds old copies of erased rows. A running backup puts this off."""
    # The erasure is already saved, so a failure here must not be reported as a failure to erase.
    with suppress(StorageError):
        async with db.transaction() as tx:
            await tx.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")


async def rewrite_file(db: Database) -> None:
    """Copy the live rows to new pages. Index pages can keep stray copies of erased keys until then."""
    async with db.transaction() as tx:
        await tx.execute("VACUUM")
    await scrub(db)


async def file_size(db: Database) -> int:
    rows = await db.fetch("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    return int(rows[0][0])


async def erase_some(tx: Transaction, guild_id: int, limit: int) -> bool:
    """Erase up to `limit` of a server's games or days, or else all the rest. Returns whether more is left."""
    for table, key in (("games", "id"), ("results", "game_id"), ("days", "id")):
        cursor = await tx.execute(
            f"DELETE FROM {table} WHERE {key} IN (SELECT {key} FROM {table} WHERE guild_id = ? LIMIT ?)",
            (guild_id, limit),
        )
        if cursor.rowcount:
            return True
    for table in ("standings", "ratings", "seasons", "schedules", "servers", "departures"):
        await tx.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
    return False
