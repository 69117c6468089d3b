"""The rows of every leaderboard. A `player_id` here is always a person's."""

from collections.abc import Iterable
from typing import NamedTuple

from db.database import Row, Transaction
from db.reading import Source, fetch, fetch_one

_NAMED = """SELECT s.*, user_id,
    iif(s.board = 'club', roster_name, account_name) AS name,
    (SELECT user_id FROM players WHERE id = s.partner_id) AS partner_user_id,
    (SELECT account_name FROM players WHERE id = s.partner_id) AS partner_name"""
_LISTING = "guild_id = ? AND board = ? AND period = ?"
_SHOWN = f"{_LISTING} AND hidden = 0"
_REMOVED = "EXISTS (SELECT 1 FROM players WHERE removed AND id IN ({}, {}))"


class Listing(NamedTuple):
    """One board of one server, for one season, day or month."""

    guild_id: int
    board: str
    period: int


async def detail(source: Source, listing: Listing, player_id: int, partner_id: int = 0) -> str | None:
    row = await fetch_one(
        source,
        f"SELECT detail FROM standings WHERE {_LISTING} AND player_id = ? AND partner_id = ?",
        (*listing, player_id, partner_id),
    )
    return row["detail"] if row else None


async def put(tx: Transaction, listing: Listing, rows: Iterable[tuple[int, int, int, str]]) -> None:
    """Save rows of a board. Each is a player, their partner or 0, the merit and the detail."""
    # Not INSERT OR REPLACE, which would skip the trigger that keeps `ties`.
    await tx.executemany(
        f"""INSERT INTO standings (guild_id, board, period, player_id, partner_id, merit, detail, hidden)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, {_REMOVED.format("?4", "?5")})
            ON CONFLICT (player_id, guild_id, board, period, partner_id)
            DO UPDATE SET merit = excluded.merit, detail = excluded.detail""",
        [(*listing, *row) for row in rows],
    )


async def drop(tx: Transaction, listing: Listing, keys: Iterable[tuple[int, int]]) -> None:
    """Delete rows of a board. Each key is a player, and their partner or 0."""
    await tx.executemany(
        f"DELETE FROM standings WHERE {_LISTING} AND player_id = ? AND partner_id = ?",
        [(*listing, *key) for key in keys],
    )


async def every_row(source: Source, listing: Listing) -> list[Row]:
    """Every row of a board, hidden ones too, in no order."""
    sql = f"SELECT player_id, partner_id, detail FROM standings WHERE {_LISTING}"
    return await fetch(source, sql, listing)


async def drop_lapsed(tx: Transaction, listing: Listing, before: int) -> None:
    """Remove the streaks whose last day is before this one."""
    await tx.execute(
        f"DELETE FROM standings WHERE {_LISTING} AND json_extract(detail, '$.last') < ?", (*listing, before)
    )


async def ties(source: Source, listing: Listing) -> list[Row]:
    """Each merit on a board, best first, with how many rows have it."""
    return await fetch(source, f"SELECT merit, size FROM ties WHERE {_LISTING} ORDER BY merit DESC", listing)


async def neighbours(source: Source, listing: Listing) -> tuple[int | None, int | None]:
    """The nearest earlier and later periods in which a board has rows."""
    board = "FROM ties WHERE guild_id = ?1 AND board = ?2"
    sql = f"SELECT (SELECT max(period) {board} AND period < ?3), (SELECT min(period) {board} AND period > ?3)"
    (row,) = await fetch(source, sql, listing)
    return row[0], row[1]


async def has_rows(source: Source, listing: Listing) -> bool:
    return await fetch_one(source, f"SELECT 1 FROM ties WHERE {_LISTING} LIMIT 1", listing) is not None


async def rows_from(source: Source, listing: Listing, merit: int, skip: int, limit: int) -> list[Row]:
    """Rows in order, from `skip` rows into those that have this merit."""
    return await fetch(
        source,
        f"""{_NAMED} FROM (
                SELECT guild_id, board, period, player_id, partner_id FROM standings
                WHERE {_SHOWN} AND merit <= ? ORDER BY merit DESC, player_id, partner_id LIMIT ? OFFSET ?
            ) CROSS JOIN standings s USING (guild_id, board, period, player_id, partner_id)
            CROSS JOIN people USING (player_id) ORDER BY merit DESC, player_id, partner_id""",
        (*listing, merit, limit, skip),
    )


async def own_row(source: Source, listing: Listing, player_id: int) -> Row | None:
    """A person's row, or that of their best partnership."""
    # The plus keeps SQLite from walking the whole board in order to save sorting a few rows.
    return await fetch_one(
        source,
        f"""{_NAMED} FROM (
                SELECT * FROM standings WHERE {_LISTING} AND player_id = ? AND NOT hidden
                UNION ALL SELECT * FROM standings INDEXED BY standings_by_partner
                WHERE {_LISTING} AND partner_id = ? AND partner_id != 0 AND NOT hidden
            ) s CROSS JOIN people USING (player_id) ORDER BY +merit DESC, player_id, partner_id LIMIT 1""",
        (*listing, player_id) * 2,
    )


async def set_removed(tx: Transaction, player_id: int, *, removed: bool) -> None:
    """Hide a person's rows and partnerships on every board of their server, or show them again."""
    await tx.execute("UPDATE players SET removed = ? WHERE id = ?", (removed, player_id))
    hidden = _REMOVED.format("standings.player_id", "standings.partner_id")
    for theirs in ("player_id = ?", "partner_id = ? AND partner_id != 0"):
        await tx.execute(f"UPDATE standings SET hidden = {hidden} WHERE {theirs}", (player_id,))


async def listings_of(tx: Transaction, player_id: int) -> list[Listing]:
    """Every board on which a person has a row of their own."""
    sql = "SELECT guild_id, board, period FROM standings WHERE player_id = ? AND partner_id = 0"
    return [Listing(*row) for row in await fetch(tx, sql, (player_id,))]


async def drop_partnerships_with_erased(tx: Transaction, player_id: int) -> None:
    """Delete the partnerships of someone being erased whose partner has been erased already."""
    erased = "(SELECT erased_at FROM players WHERE id = {}) IS NOT NULL"
    for own, other in (("player_id", "partner_id"), ("partner_id", "player_id")):
        await tx.execute(
            f"DELETE FROM standings WHERE {own} = ? AND partner_id != 0 AND {erased.format(other)}",
            (player_id,),
        )


async def erase_server(tx: Transaction, guild_id: int) -> None:
    for table in ("standings", "ratings", "seasons"):
        await tx.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
