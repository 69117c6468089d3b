"""What admins have changed, and the seasons that wait to be recounted."""

from db.database import Database, Row, Transaction
from db.reading import Source, fetch, fetch_one


async def add(
    tx: Transaction,
    guild_id: int,
    now: float,
    by: int | None,
    kind: str,
    *,
    game_id: int | None = None,
    user_id: int | None = None,
    number: int = 0,
) -> None:
    await tx.execute(
        "INSERT INTO corrections VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
        (guild_id, now, by, kind, game_id, user_id, number),
    )


async def count(db: Database, guild_id: int) -> int:
    return int((await db.fetch("SELECT count(*) FROM corrections WHERE guild_id = ?", (guild_id,)))[0][0])


async def newest(db: Database, guild_id: int, skip: int, limit: int) -> list[Row]:
    return await db.fetch(
        """SELECT c.*,
               (SELECT account_name FROM players WHERE (guild_id, user_id) = (c.guild_id, c.made_by))
                   AS by_name,
               (SELECT account_name FROM players WHERE (guild_id, user_id) = (c.guild_id, c.user_id)) AS name
           FROM corrections c WHERE guild_id = ? ORDER BY id DESC LIMIT ? OFFSET ?""",
        (guild_id, limit, skip),
    )


async def want_recount(tx: Transaction, guild_id: int, season: int) -> None:
    await tx.execute(
        """INSERT INTO recounts VALUES (?, ?, 1)
           ON CONFLICT (guild_id, season) DO UPDATE SET revision = revision + 1""",
        (guild_id, season),
    )


async def next_recount(tx: Transaction, guild_id: int | None) -> Row | None:
    return await fetch_one(tx, "SELECT * FROM recounts WHERE guild_id = coalesce(?, guild_id)", (guild_id,))


async def revision(source: Source, guild_id: int, season: int) -> int:
    """The revision of a season's pending recount, or 0 if it needs none."""
    sql = "SELECT revision FROM recounts WHERE guild_id = ? AND season = ?"
    rows = await fetch(source, sql, (guild_id, season))
    return int(rows[0][0]) if rows else 0


async def recounted(tx: Transaction, guild_id: int, season: int) -> None:
    await tx.execute("DELETE FROM recounts WHERE guild_id = ? AND season = ?", (guild_id, season))


async def forget_user(tx: Transaction, user_id: int) -> None:
    # Make any recount under way start again, or it would write their rating back.
    await tx.execute(
        """UPDATE recounts SET revision = revision + 1
           WHERE guild_id IN (SELECT guild_id FROM players WHERE user_id = ?)""",
        (user_id,),
    )
    await tx.execute(
        """UPDATE corrections SET made_by = nullif(made_by, ?1), user_id = nullif(user_id, ?1)
           WHERE ?1 IN (made_by, user_id)""",
        (user_id,),
    )


async def erase_server(tx: Transaction, guild_id: int) -> None:
    for table in ("corrections", "recounts"):
        await tx.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
