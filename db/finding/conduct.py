"""How people have behaved in the open club's games, and what others have reported of them."""

from db.database import Database, Row, Transaction

_OWN_RESULTS = """results own INDEXED BY results_by_time
    WHERE own.player_id = (SELECT id FROM players WHERE user_id = :user AND guild_id = :guild)"""


async def last_games(db: Database, guild_id: int, user_id: int, most: int) -> list[Row]:
    """The `ended_at` of a person's latest games, and whether they `abandoned` each. Newest first."""
    return await db.fetch(
        f"""SELECT ended_at, ending = 'abandoned' AND 'quit' =
                (SELECT presence FROM seats WHERE game_id = own.game_id AND seat = own.seat) AS abandoned
            FROM {_OWN_RESULTS} ORDER BY ended_at DESC, game_id DESC LIMIT :most""",
        {"guild": guild_id, "user": user_id, "most": most},
    )


async def called_off(db: Database, guild_id: int, user_id: int, since: float) -> dict[int, float]:
    """The opponents in a person's games that were left before they were rated, and when each game ended."""
    rows = await db.fetch(
        f"""SELECT (SELECT user_id FROM seats WHERE game_id = own.game_id AND seat != own.seat), ended_at
            FROM {_OWN_RESULTS} AND ended_at > :since AND NOT rated AND ending != 'pegged_out'
            ORDER BY ended_at""",
        {"guild": guild_id, "user": user_id, "since": since},
    )
    return {other_id: ended_at for other_id, ended_at in rows if other_id}


async def report(tx: Transaction, game_id: int, by: int, about: int, reason: str, now: float) -> None:
    """Store a report. A second one about the same game changes the reason of the first, and reopens it."""
    await tx.execute(
        """INSERT INTO player_reports (game_id, reported_by, reported_user_id, reason, made_at)
           VALUES (?, ?, ?, ?, ?)
           ON CONFLICT (reported_by, game_id) DO UPDATE SET reason = excluded.reason, closed_at = NULL
           WHERE reason != excluded.reason""",
        (game_id, by, about, reason, now),
    )


async def withdraw_report(tx: Transaction, game_id: int, by: int) -> None:
    await tx.execute("DELETE FROM player_reports WHERE game_id = ? AND reported_by = ?", (game_id, by))


async def forget_user(tx: Transaction, user_id: int) -> None:
    for column in ("reported_by", "reported_user_id"):
        await tx.execute(f"UPDATE player_reports SET {column} = NULL WHERE {column} = ?", (user_id,))
