"""The bot's own notes, each server's defaults and each person's preferences."""

from db.database import Database, Row, Transaction
from db.reading import Source, fetch_one


async def meta(db: Database, key: str) -> str | None:
    row = await db.fetch_one("SELECT value FROM meta WHERE key = ?", (key,))
    return row["value"] if row else None


async def set_meta(tx: Transaction, key: str, value: str) -> None:
    await tx.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))


async def drop_meta(tx: Transaction, key: str) -> None:
    await tx.execute("DELETE FROM meta WHERE key = ?", (key,))


async def server_defaults(db: Database, guild_id: int) -> str | None:
    row = await db.fetch_one("SELECT defaults FROM servers WHERE guild_id = ?", (guild_id,))
    return row["defaults"] if row else None


async def set_server_defaults(tx: Transaction, guild_id: int, defaults: str) -> None:
    await tx.execute("INSERT OR REPLACE INTO servers VALUES (?, ?)", (guild_id, defaults))


async def dms(db: Database, user_id: int) -> str | None:
    row = await db.fetch_one("SELECT dms FROM preferences WHERE user_id = ?", (user_id,))
    return row["dms"] if row else None


async def set_dms(tx: Transaction, user_id: int, value: str) -> None:
    await tx.execute("INSERT OR REPLACE INTO preferences VALUES (?, ?)", (user_id, value))


async def play_preferences(source: Source, user_id: int) -> Row | None:
    return await fetch_one(source, "SELECT * FROM play_preferences WHERE user_id = ?", (user_id,))


async def set_auto_play(tx: Transaction, user_id: int, wanted: bool) -> None:
    await tx.execute(
        """INSERT INTO play_preferences (user_id, auto_play) VALUES (?1, ?2)
           ON CONFLICT DO UPDATE SET auto_play = ?2""",
        (user_id, wanted),
    )


async def set_holiday(tx: Transaction, user_id: int, until: float, days: int, year: int) -> None:
    await tx.execute(
        """INSERT INTO play_preferences VALUES (?1, 0, ?2, ?3, ?4)
           ON CONFLICT DO UPDATE SET holiday_until = ?2, holiday_days = ?3, holiday_year = ?4""",
        (user_id, until, days, year),
    )


async def forget_user(tx: Transaction, user_id: int) -> None:
    await tx.execute("DELETE FROM preferences WHERE user_id = ?", (user_id,))
    await tx.execute("DELETE FROM play_preferences WHERE user_id = ?", (user_id,))
