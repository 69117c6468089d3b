"""The queries that every kind of daily challenge makes on its attempts."""

from typing import NamedTuple

from db.database import Row, Transaction
from db.reading import Source, fetch, fetch_one

# SQL for a new row's `tag`: up to nine digits, and never 0.
NEW_TAG = "1 + abs(random() % 999999999)"


class Attempts(NamedTuple):
    """A challenge's table, with the columns id, user_id, day_id, tag, score, ranked and shared.

    An attempt has no score until it is finished.
    """

    table: str

    async def by_id(self, source: Source, attempt_id: int) -> Row | None:
        return await fetch_one(source, f"SELECT * FROM {self.table} WHERE id = ?", (attempt_id,))

    async def of_user(self, source: Source, user_id: int, day_id: int | None) -> Row | None:
        """A person's attempt at a day, or with no day their latest practice game."""
        sql = f"SELECT * FROM {self.table} WHERE user_id = ? AND day_id IS ?"
        return await fetch_one(source, sql, (user_id, day_id))

    async def set_shared(self, tx: Transaction, attempt_id: int, *, shared: bool) -> None:
        await tx.execute(f"UPDATE {self.table} SET shared = ? WHERE id = ?", (shared, attempt_id))

    async def players(self, tx: Transaction, day_id: int, *, ranked: bool) -> list[int]:
        """The ids of a day's ranked or unranked players, without those who have been erased."""
        sql = f"SELECT user_id FROM {self.table} WHERE day_id = ? AND ranked = ? AND user_id > 0"
        return [row[0] for row in await fetch(tx, sql, (day_id, ranked))]

    async def finishes(self, source: Source, guild_id: int, user_id: int) -> list[Row]:
        """A person's ranked attempts in a server, oldest first."""
        return await fetch(
            source,
            f"""SELECT day_id, number, follows, month, days.tag, score FROM {self.table}
                CROSS JOIN days ON days.id = day_id
                WHERE user_id = ? AND guild_id = ? AND ranked ORDER BY number""",
            (user_id, guild_id),
        )

    async def last_finished(self, source: Source, user_id: int, *, servers_only: bool) -> list[Row]:
        """A person's newest finished day in each scope, passing over servers that the bot has left."""
        return await fetch(
            source,
            f"""SELECT days.*, max(day_id) FROM {self.table} CROSS JOIN days ON days.id = day_id
                WHERE user_id = ? AND score IS NOT NULL AND (guild_id > 0 OR NOT ?)
                AND guild_id NOT IN (SELECT guild_id FROM departures) GROUP BY guild_id""",
            (user_id, servers_only),
        )

    async def open_days_of(self, tx: Transaction, user_id: int, since: float) -> list[Row]:
        """The days that this person has begun, and that closed after `since`."""
        return await fetch(
            tx,
            f"""SELECT days.* FROM {self.table} CROSS JOIN days ON days.id = day_id
                WHERE user_id = ? AND closes_at > ?""",
            (user_id, since),
        )

    async def forget_user(self, tx: Transaction, user_id: int) -> None:
        """Delete unranked attempts. Ranked ones are part of a result, so stay under random negative ids."""
        await tx.execute(f"DELETE FROM {self.table} WHERE user_id = ? AND NOT ranked", (user_id,))
        await tx.execute(
            f"UPDATE {self.table} SET user_id = -1 - abs(random() % (1 << 62)) WHERE user_id = ?", (user_id,)
        )


async def spend_attempt(tx: Transaction, day_id: int, digest: str) -> None:
    await tx.execute("INSERT OR IGNORE INTO spent_attempts VALUES (?, ?)", (day_id, digest))


async def attempt_spent(source: Source, day_id: int, digest: str) -> bool:
    sql = "SELECT 1 FROM spent_attempts WHERE day_id = ? AND digest = ?"
    return await fetch_one(source, sql, (day_id, digest)) is not None
