"""The rows of every leaderboard, and the names on them."""

from collections.abc import Iterable
from typing import NamedTuple

from db import bans
from db.database import Row, Transaction
from db.reading import Source, fetch, fetch_one

_NAMED = """SELECT s.*,
    coalesce(
        (SELECT name FROM club_players WHERE s.board = 'club' AND id = -s.user_id),
        (SELECT name FROM club_players
         WHERE s.board = 'club' AND user_id = s.user_id AND guild_id = s.guild_id),
        (SELECT name FROM members WHERE guild_id = s.guild_id AND user_id = s.user_id)
    ) AS name,
    (SELECT name FROM members WHERE guild_id = s.guild_id AND user_id = s.partner_id) AS partner_name"""
_LISTING = "guild_id = ? AND board = ? AND period = ?"
_SHOWN = f"{_LISTING} AND hidden = 0"
_REMOVED = "EXISTS (SELECT 1 FROM removals r WHERE r.guild_id = {} AND r.user_id IN ({}, {}))"


class Listing(NamedTuple):
    """One board of one server, for one season, day or month."""

    guild_id: int
    board: str
    period: int


async def set_name(tx: Transaction, guild_id: int, user_id: int, name: str) -> None:
    await tx.execute("INSERT OR REPLACE INTO members VALUES (?, ?, ?)", (guild_id, user_id, name))
    await _remove_again(tx, guild_id, user_id)


async def add_name(tx: Transaction, guild_id: int, user_id: int, name: str) -> None:
    """For a name that may be older than the one that is stored."""
    if (
        await tx.execute("INSERT OR IGNORE INTO members VALUES (?, ?, ?)", (guild_id, user_id, name))
    ).rowcount:
        await _remove_again(tx, guild_id, user_id)


async def _remove_again(tx: Transaction, guild_id: int, user_id: int) -> None:
    if await bans.take(tx, guild_id, user_id):
        await set_removed(tx, guild_id, user_id, removed=True)


async def rename(tx: Transaction, guild_id: int, user_id: int, name: str) -> None:
    """Stores nobody who is not stored already."""
    await tx.execute(
        "UPDATE members SET name = ? WHERE guild_id = ? AND user_id = ?", (name, guild_id, user_id)
    )


async def name_of(source: Source, guild_id: int, user_id: int) -> str | None:
    sql = "SELECT name FROM members WHERE guild_id = ? AND user_id = ?"
    row = await fetch_one(source, sql, (guild_id, user_id))
    return row["name"] if row else None


async def names_like(source: Source, guild_id: int, part: str, limit: int) -> list[Row]:
    return await fetch(
        source,
        """SELECT user_id, name FROM members WHERE guild_id = ? AND instr(lower(name), lower(?))
           ORDER BY name LIMIT ?""",
        (guild_id, part, limit),
    )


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
        f"""INSERT INTO standings (guild_id, board, period, user_id, partner_id, merit, detail, hidden)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, {_REMOVED.format("?1", "?4", "?5")})
            ON CONFLICT (user_id, guild_id, board, period, partner_id)
            DO UPDATE SET merit = excluded.merit, detail = excluded.detail""",
        (*listing, user_id, partner_id, merit, shown),
    )


async def drop(tx: Transaction, listing: Listing, user_id: int, partner_id: int = 0) -> None:
    await tx.execute(
        f"DELETE FROM standings WHERE {_LISTING} AND user_id = ? AND partner_id = ?",
        (*listing, user_id, partner_id),
    )


async def every_row(source: Source, listing: Listing) -> list[Row]:
    """Hidden ones too, in no order."""
    return await fetch(source, f"SELECT user_id, partner_id, detail FROM standings WHERE {_LISTING}", listing)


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
                SELECT guild_id, board, period, user_id, partner_id FROM standings
                WHERE {_SHOWN} AND merit <= ? ORDER BY merit DESC, user_id, partner_id LIMIT ? OFFSET ?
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
                SELECT * FROM standings WHERE {_LISTING} AND user_id = ? AND NOT hidden
                UNION ALL SELECT * FROM standings INDEXED BY standings_by_partner
                WHERE {_LISTING} AND partner_id = ? AND partner_id != 0 AND NOT hidden
            ) s ORDER BY +merit DESC, user_id, partner_id LIMIT 1""",
        (*listing, user_id) * 2,
    )


async def is_removed(source: Source, guild_id: int, user_id: int) -> bool:
    sql = "SELECT 1 FROM removals WHERE user_id = ? AND guild_id = ?"
    return await fetch_one(source, sql, (user_id, guild_id)) is not None


async def set_removed(tx: Transaction, guild_id: int, user_id: int, *, removed: bool) -> None:
    """Hide a person's rows and partnerships on every board of a server, or show them again."""
    await tx.execute(
        "INSERT OR IGNORE INTO removals VALUES (?, ?)"
        if removed
        else "DELETE FROM removals WHERE user_id = ? AND guild_id = ?",
        (user_id, guild_id),
    )
    hidden = _REMOVED.format("standings.guild_id", "standings.user_id", "standings.partner_id")
    for theirs in ("user_id = ?", "partner_id = ? AND partner_id != 0"):
        await tx.execute(
            f"UPDATE standings SET hidden = {hidden} WHERE {theirs} AND +guild_id = ?", (user_id, guild_id)
        )


async def listings_of(tx: Transaction, user_id: int) -> list[Listing]:
    """Every board, in any server, on which a person has a row of their own."""
    sql = "SELECT guild_id, board, period FROM standings WHERE user_id = ? AND partner_id = 0"
    return [Listing(*row) for row in await fetch(tx, sql, (user_id,))]


async def forget_user(tx: Transaction, user_id: int, alias: int, kept: Iterable[Listing] = ()) -> None:
    """Their partnerships, and their rows on the `kept` boards, stay under a negative `alias`."""
    await tx.executemany(
        f"UPDATE standings SET user_id = ? WHERE {_LISTING} AND user_id = ?",
        [(alias, *listing, user_id) for listing in kept],
    )
    await tx.execute("DELETE FROM standings WHERE user_id = ? AND partner_id <= 0", (user_id,))
    await tx.execute("UPDATE standings SET user_id = ? WHERE user_id = ?", (alias, user_id))
    theirs = "partner_id = :user AND partner_id != 0"
    await tx.execute(f"DELETE FROM standings WHERE {theirs} AND +user_id < 0", {"user": user_id})
    # A partnership has its lower id first.
    await tx.execute(
        f"UPDATE standings SET partner_id = user_id, user_id = :alias WHERE {theirs}",
        {"user": user_id, "alias": alias},
    )
    await bans.keep(tx, user_id)
    await tx.execute("UPDATE removals SET user_id = ? WHERE user_id = ?", (alias, user_id))
    await tx.execute("DELETE FROM members WHERE user_id = ?", (user_id,))


async def erase_server(tx: Transaction, guild_id: int) -> None:
    """A server's results go with its games."""
    for table in ("standings", "removals", "bans", "members", "ratings", "seasons"):
        await tx.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
