"""Which pages of reviews have been posted where. A share is (game, seat, deal, cards held, channel)."""

from collections.abc import Sequence

from db.database import Database, Writer

_SHARE = "(game_id, seat, deal, held, channel_id) = (?, ?, ?, ?, ?)"


async def exists(db: Database, share: Sequence[int]) -> bool:
    return await db.fetch_one(f"SELECT 1 FROM review_shares WHERE {_SHARE}", share) is not None


def add(writer: Writer, share: Sequence[int]) -> bool:
    """Record a share. Returns False if it was there already."""
    return bool(writer.execute("INSERT OR IGNORE INTO review_shares VALUES (?, ?, ?, ?, ?)", share).rowcount)


def drop(writer: Writer, share: Sequence[int]) -> None:
    writer.execute(f"DELETE FROM review_shares WHERE {_SHARE}", share)
