"""The bot's own notes, each server's defaults and each person's preferences."""

from db.database import Database, Transaction


async def meta(db: Database, key: str) -> str | None:
    row = await db.fetch_one("SELECT value FROM meta WHERE key = ?", (key,))
    return row["value"] if row else None


async def set_meta(tx: Transaction, key: str, value: str) -> None:
    await tx.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))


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


async def forget_user(tx: Transaction, user_id: int) -> None:
    await tx.execute("DELETE FROM preferences WHERE user_id = ?", (user_id,))
