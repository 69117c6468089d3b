"""Each server's daily deals, its schedule and its posts."""

from collections.abc import Mapping
from typing import Any

from db.daily.attempts import NEW_TAG
from db.database import Database, Row, Transaction
from db.reading import Source, fetch, fetch_one


async def schedule(source: Source, guild_id: int) -> Row | None:
    return await fetch_one(source, "SELECT * FROM schedules WHERE guild_id = ?", (guild_id,))


async def set_schedule(
    tx: Transaction, guild_id: int, channel_id: int | None, minute: int, zone: str, due_at: float | None
) -> None:
    await tx.execute(
        "INSERT OR REPLACE INTO schedules VALUES (?, ?, ?, ?, ?, '')",
        (guild_id, channel_id, minute, zone, due_at),
    )


async def set_due(tx: Transaction, guild_id: int, due_at: float | None, trouble: str = "") -> None:
    """Set when the post is next due. One that is off, or whose server the bot has left, is never due."""
    await tx.execute(
        """UPDATE schedules SET trouble = ?3,
           due_at = iif(channel_id IS NULL OR guild_id IN (SELECT guild_id FROM departures), NULL, ?2)
           WHERE guild_id = ?1""",
        (guild_id, due_at, trouble),
    )


async def drop_channel(tx: Transaction, guild_id: int, channel_id: int) -> None:
    await tx.execute(
        "UPDATE schedules SET channel_id = NULL WHERE guild_id = ? AND channel_id = ?", (guild_id, channel_id)
    )


async def challenges_off(source: Source, guild_id: int) -> set[str]:
    rows = await fetch(source, "SELECT kind FROM challenges_off WHERE guild_id = ?", (guild_id,))
    return {row["kind"] for row in rows}


async def set_offered(tx: Transaction, guild_id: int, kind: str, *, offered: bool) -> None:
    await tx.execute(
        "DELETE FROM challenges_off WHERE guild_id = ? AND kind = ?"
        if offered
        else "INSERT OR IGNORE INTO challenges_off VALUES (?, ?)",
        (guild_id, kind),
    )


async def servers_of(db: Database, user_id: int) -> list[int]:
    return [row[0] for row in await db.fetch("SELECT guild_id FROM players WHERE user_id = ?", (user_id,))]


async def erase_server(tx: Transaction, guild_id: int) -> None:
    """Delete a server's days and settings. Puzzles and attempts are deleted with their days."""
    for table in ("days", "schedules", "challenges_off"):
        await tx.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))


async def soonest_posts(db: Database, limit: int) -> list[Row]:
    return await db.fetch(
        "SELECT guild_id, due_at FROM schedules WHERE due_at IS NOT NULL ORDER BY due_at LIMIT ?", (limit,)
    )


async def by_id(source: Source, day_id: int) -> Row | None:
    return await fetch_one(source, "SELECT * FROM days WHERE id = ?", (day_id,))


async def latest(source: Source, guild_id: int, before: int = 2**62) -> Row | None:
    """A server's last day, or its last before the day with this number."""
    return await fetch_one(
        source,
        "SELECT * FROM days WHERE guild_id = ? AND number < ? ORDER BY number DESC LIMIT 1",
        (guild_id, before),
    )


async def to_recap(source: Source, guild_id: int, before: int) -> Row | None:
    """The last day before this number, passing over those that had neither a post nor a player."""
    return await fetch_one(
        source,
        """SELECT * FROM days WHERE guild_id = ? AND number < ?
           AND (attempted OR settle_at IS NOT NULL OR sent_at IS NOT NULL) ORDER BY number DESC LIMIT 1""",
        (guild_id, before),
    )


async def insert(tx: Transaction, day: Mapping[str, Any]) -> None:
    await tx.execute(
        f"""INSERT INTO days
                (guild_id, number, follows, back_at, date, month, cards, closes_at, settle_at, tag)
            VALUES (:guild_id, :number, :follows, :back_at, :date, :month, :cards, :closes_at, :closes_at,
                    {NEW_TAG})""",
        day,
    )


async def move(tx: Transaction, day_id: int, date: str, closes_at: float) -> None:
    await tx.execute(
        "UPDATE days SET date = ?2, closes_at = ?3, settle_at = ?3, version = version + 1 WHERE id = ?1",
        (day_id, date, closes_at),
    )


async def set_month(tx: Transaction, day_id: int, month: int) -> None:
    await tx.execute("UPDATE days SET month = ? WHERE id = ?", (month, day_id))


async def due_after(db: Database, moment: float, limit: int) -> list[int]:
    """The servers that have a day to settle or a post to send later than this."""
    rows = await db.fetch(
        """SELECT guild_id FROM days WHERE settle_at > ?1
           UNION ALL SELECT guild_id FROM schedules WHERE due_at > ?1 LIMIT ?2""",
        (moment, limit),
    )
    return list({row["guild_id"] for row in rows})


async def bring_back(tx: Transaction, guild_id: int, now: float) -> None:
    """Pull a server's future times back to `now`, after a clock that was ahead, and excuse those days."""
    await tx.execute(
        """UPDATE days SET closes_at = ?2, settle_at = min(settle_at, ?2), back_at = min(back_at, ?2),
           sent_at = min(sent_at, ?2), excused = 1, version = version + 1
           WHERE guild_id = ?1 AND closes_at > ?2""",
        (guild_id, now),
    )


async def excuse_open(tx: Transaction, since: float) -> None:
    await tx.execute("UPDATE days SET excused = 1 WHERE settle_at > ?", (since,))


async def set_restored(tx: Transaction, since: float) -> None:
    """Mark as restored from a backup each day that is not settled, or that closed after `since`."""
    await tx.execute(
        """UPDATE days SET restored = 1, excused = 1, version = version + 1
           WHERE settle_at IS NOT NULL OR closes_at > ?""",
        (since,),
    )


async def touch(tx: Transaction, guild_id: int, number: int) -> None:
    """Note a change to a day, which shows on its own post and in the next post's recap."""
    await tx.execute(
        """UPDATE days SET version = version + 1 WHERE id IN (
               SELECT id FROM days WHERE guild_id = ?1 AND number >= ?2
               AND (number = ?2 OR sent_at IS NOT NULL) ORDER BY number LIMIT 2)""",
        (guild_id, number),
    )


async def set_played(tx: Transaction, day_id: int) -> None:
    await tx.execute("UPDATE days SET played = 1, attempted = 1 WHERE id = ?", (day_id,))


async def set_attempted(tx: Transaction, day_id: int) -> None:
    await tx.execute("UPDATE days SET attempted = 1 WHERE id = ?", (day_id,))


async def set_shown(tx: Transaction, day_id: int) -> None:
    await tx.execute("UPDATE days SET shown = 1 WHERE id = ?", (day_id,))


async def streak(source: Source, guild_id: int, number: int) -> int:
    """For how many days in a row someone has played, up to this day or the one before."""
    rows = await fetch(
        source,
        """WITH RECURSIVE run (first, last, played) AS (
               SELECT follows, number - 1, attempted FROM days WHERE guild_id = ?1 AND number = ?2
               UNION ALL SELECT follows, number - 1, 1 FROM run CROSS JOIN days ON id = (
                   SELECT id FROM days WHERE guild_id = ?1 AND number BETWEEN first AND last AND attempted
                   ORDER BY number DESC LIMIT 1)
           ) SELECT sum(played) FROM run""",
        (guild_id, number),
    )
    return int(rows[0][0])


async def soonest_to_settle(source: Source, limit: int) -> list[Row]:
    return await fetch(
        source, "SELECT * FROM days WHERE settle_at IS NOT NULL ORDER BY settle_at LIMIT ?", (limit,)
    )


async def set_settle_at(tx: Transaction, day_id: int, settle_at: float | None) -> None:
    """Set when a closed day is to be settled. Nobody can begin it now, so its spent attempts are dropped."""
    await tx.execute("UPDATE days SET settle_at = ? WHERE id = ?", (settle_at, day_id))
    await tx.execute("DELETE FROM spent_attempts WHERE day_id = ?", (day_id,))


async def set_back_at(tx: Transaction, day_id: int, back_at: float) -> None:
    await tx.execute("UPDATE days SET back_at = ? WHERE id = ?", (back_at, day_id))


async def next_to_mark(db: Database) -> Row | None:
    return await db.fetch_one("SELECT * FROM days WHERE played AND par IS NULL ORDER BY closes_at LIMIT 1")


async def begun_without_par(db: Database, guild_id: int) -> Row | None:
    """A server's last day, if someone has begun its Square and it has no par."""
    return await db.fetch_one(
        """SELECT * FROM (SELECT * FROM days WHERE guild_id = ? ORDER BY number DESC LIMIT 1) AS last
           WHERE par IS NULL AND EXISTS (SELECT 1 FROM squares WHERE day_id = last.id)""",
        (guild_id,),
    )


async def set_marks(tx: Transaction, day_id: int, par: tuple[str, int], best: tuple[str, int]) -> None:
    await tx.execute(
        "UPDATE days SET par_grid = ?, par = ?, best_grid = ?, best = ? WHERE id = ?", (*par, *best, day_id)
    )


async def set_sending(tx: Transaction, day_id: int, channel_id: int | None, sent_at: float | None) -> None:
    await tx.execute(
        "UPDATE days SET channel_id = ?, sent_at = ? WHERE id = ?", (channel_id, sent_at, day_id)
    )


async def set_drawn(tx: Transaction, day_id: int, message_id: int, version: int) -> None:
    await tx.execute(
        "UPDATE days SET message_id = ?, drawn = max(drawn, ?) WHERE id = ?", (message_id, version, day_id)
    )


async def undrawn(db: Database, after: int, limit: int) -> list[int]:
    """The days whose post is out of date."""
    rows = await db.fetch(
        """SELECT id FROM days INDEXED BY days_to_draw
           WHERE message_id IS NOT NULL AND drawn < version AND id > ? ORDER BY id LIMIT ?""",
        (after, limit),
    )
    return [row["id"] for row in rows]
