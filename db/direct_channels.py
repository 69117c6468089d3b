"""The bot's DM with each person."""

from db.database import Database, Transaction, Writer


async def find(db: Database, user_id: int) -> int | None:
    row = await db.fetch_one("SELECT channel_id FROM direct_channels WHERE user_id = ?", (user_id,))
    return row["channel_id"] if row else None


def save(writer: Writer, user_id: int, channel_id: int) -> None:
    writer.execute("INSERT OR REPLACE INTO direct_channels VALUES (?, ?)", (user_id, channel_id))


async def forget_user(tx: Transaction, user_id: int) -> None:
    await tx.execute("DELETE FROM direct_channels WHERE user_id = ?", (user_id,))


async def forget_unseated(tx: Transaction, guild_id: int) -> None:
    """After a server's games are erased, delete the DMs of those who played nowhere else."""
    await tx.execute(
        """DELETE FROM direct_channels
           WHERE NOT EXISTS (SELECT 1 FROM seats WHERE seats.user_id = direct_channels.user_id)
             AND NOT EXISTS (SELECT 1 FROM players
                             WHERE user_id = direct_channels.user_id AND guild_id != ?)""",
        (guild_id,),
    )
