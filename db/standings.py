"""The rows of every leaderboard, and the names on them."""

from typing import NamedTuple

from db.database import Row, Transaction
from db.reading import Source, fetch, fetch_one

_NAMED = """SELECT s.*,
    (SELECT name FROM members WHERE guild_id = s.guild_id AND user_id = s.user_id) AS name,
    (SELECT name FROM members WHERE guild_id = s.guild_id AND user_id = s.partner_id) AS partner_name"""
_LISTING = "guild_id = ? AND board = ? AND period = ?"


class Listing(NamedTuple):
    """One board of one server, for one season, day or month."""

    guild_id: int
    board: str
    period: int


async def set_name(tx: Transaction, guild_id: int, user_id: int, name: str) -> None:
    await tx.execute("INSERT OR REPLACE INTO members VALUES (?, ?, ?)", (guild_id, user_id, name))


async def detail(source: Source, listing: Listing, user_id: int, partner_id: int = 0) -> str | None:
    row = await fetch_one(
        source,
        f"SELECT detail FROM standings WHERE {_LISTING} AND user_id = ? AND partner_id = ?",
        (*listing, user_id, partner_id),
    )
    return row["detail"] if row else None


async def put(
    tx: Transaction, listing: Listing, user_id: int, partner_id: int, merit: int, shown: str
) -> None:
    # Not INSERT OR REPLACE, which would skip the trigger that keeps `ties`.
    await tx.execute(
        """INSERT INTO standings (guild_id, board, period, user_id, partner_id, merit, detail)
           VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (user_id, guild_id, board, period, partner_id)
           DO UPDATE SET merit = excluded.merit, detail = excluded.detail""",
        (*listing, user_id, partner_id, merit, shown),
    )


async def drop_lapsed(tx: Transaction, listing: Listing, before: int) -> None:
    """Remove the streaks whose last day is before this one."""
    await tx.execute(
        f"DELETE FROM standings WHERE {_LISTING} AND json_extract(detail, '$.last') < ?", (*listing, before)
    )


async def ties(source: Source, listing: Listing) -> list[Row]:
    """Each merit on a board, best first, with how many rows have it."""
    return await fetch(source, f"SELECT merit, size FROM ties WHERE {_LISTING} ORDER BY merit DESC", listing)


async def rows_from(source: Source, listing: Listing, merit: int, skip: int, limit: int) -> list[Row]:
    """Rows in order, from `skip` rows into those that have this merit."""
    return await fetch(
        source,
        f"""{_NAMED} FROM (
                SELECT guild_id, board, period, user_id, partner_id FROM standings
                WHERE {_LISTING} AND merit <= ? ORDER BY merit DESC, user_id, partner_id LIMIT ? OFFSET ?
            ) CROSS JOIN standings s USING (guild_id, board, period, user_id, partner_id)
            ORDER BY merit DESC, user_id, partner_id""",
        (*listing, merit, limit, skip),
    )


async def own_row(source: Source, listing: Listing, user_id: int) -> Row | None:
    """A person's row, or that of their best partnership."""
    # The plus keeps SQLite from walking the whole board in order to save sorting a few rows.
    return await fetch_one(
        source,
        f"""{_NAMED} FROM (
                SELECT * FROM standings WHERE {_LISTING} AND user_id = ?
                UNION ALL SELECT * FROM standings INDEXED BY standings_by_partner
                WHERE {_LISTING} AND partner_id = ? AND partner_id != 0
            ) s ORDER BY +merit DESC, user_id, partner_id LIMIT 1""",
        (*listing, user_id) * 2,
    )


async def forget_user(tx: Transaction, user_id: int, alias: int) -> None:
    """A partnership is also the partner's record, so it stays, under a negative `alias` that means nobody."""
    await tx.execute("DELETE FROM standings WHERE user_id = ? AND partner_id <= 0", (user_id,))
    await tx.execute("UPDATE standings SET user_id = ? WHERE user_id = ?", (alias, user_id))
    theirs = "partner_id = :user AND partner_id != 0"
    await tx.execute(f"DELETE FROM standings WHERE {theirs} AND +user_id < 0", {"user": user_id})
    await tx.execute(
        f"UPDATE standings SET partner_id = :alias WHERE {theirs}", {"user": user_id, "alias": alias}
    )
    await tx.execute("DELETE FROM members WHERE user_id = ?", (user_id,))
