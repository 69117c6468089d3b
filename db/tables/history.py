"""A person's finished games, from every place."""

from db.database import Database, Row

_OWN = "results own INDEXED BY results_by_time"
_NEWEST_FIRST = "ORDER BY own.ended_at DESC, own.game_id DESC"


async def finished(
    db: Database, user_id: int, opponent: int | None, computer: bool, skip: int, most: int
) -> list[Row]:
    """A person's results: all, or those against one person, or those at a table with a computer."""
    return await db.fetch(
        f"""SELECT own.* FROM {_OWN} WHERE own.user_id = :user
            AND (:opponent IS NULL OR EXISTS (
                SELECT 1 FROM results INDEXED BY results_by_time
                WHERE (user_id, ended_at, game_id) = (:opponent, own.ended_at, own.game_id)
                  AND side != own.side
            ))
            AND (NOT :computer OR EXISTS (SELECT 1 FROM seats WHERE game_id = own.game_id AND level NOTNULL))
            {_NEWEST_FIRST} LIMIT :most OFFSET :skip""",
        {"user": user_id, "opponent": opponent, "computer": computer, "skip": skip, "most": most},
    )


async def reported_seats(db: Database, game_id: int) -> list[Row]:
    """Who played a game at a real board. A guest has no name."""
    return await db.fetch(
        """SELECT side, score, alias, name FROM results LEFT JOIN members USING (guild_id, user_id)
           WHERE game_id = ? ORDER BY seat""",
        (game_id,),
    )


async def played_seats(db: Database, game_id: int) -> list[Row]:
    """Who played a game here. A computer has no result, and so no side or score."""
    return await db.fetch(
        """SELECT side, score, name FROM seats LEFT JOIN results USING (game_id, seat)
           WHERE game_id = ? ORDER BY seat""",
        (game_id,),
    )


async def opponents(db: Database, user_id: int, games: int) -> list[Row]:
    """The people on the other sides in a person's latest games, the most recent first."""
    return await db.fetch(
        f"""SELECT other.user_id, name, max(own.ended_at) AS met
            FROM (SELECT game_id, side, ended_at FROM {_OWN} WHERE user_id = ? {_NEWEST_FIRST} LIMIT ?) own
            CROSS JOIN results other ON other.game_id = own.game_id AND other.side != own.side
            CROSS JOIN members USING (guild_id, user_id)
            GROUP BY other.user_id ORDER BY met DESC""",
        (user_id, games),
    )
