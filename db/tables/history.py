"""A person's past games."""

from db.database import Database


async def last_hosted(db: Database, user_id: int) -> int | None:
    """The newest table that this person opened by choosing its rules."""
    row = await db.fetch_one(
        """SELECT id FROM seats CROSS JOIN games ON id = game_id
           WHERE user_id = ? AND seat = 0 AND event_id IS NULL AND follows IS NULL
           ORDER BY game_id DESC LIMIT 1""",
        (user_id,),
    )
    return row["id"] if row else None
