"""A person's finished games, from every place."""

from db.database import Database, Row
from db.players import OF_ACCOUNT_ANYWHERE

_OWN = "results own INDEXED BY results_by_time"
_NEWEST_FIRST = "ORDER BY own.ended_at DESC, own.game_id DESC"


async def finished(
    db: Database, user_id: int, opponent: int | None, computer: bool, skip: int, most: int
) -> list[Row]:
    """A person's results: all, or those against one person, or those at a table with a computer."""
    return await db.fetch(
        f"""SELECT own.* FROM {_OWN} WHERE own.player_id IN {OF_ACCOUNT_ANYWHERE}
            AND (:opponent IS NULL OR EXISTS (
                SELECT 1 FROM results JOIN people USING (player_id)
                WHERE game_id = own.game_id AND side != own.side AND user_id = :opponent
            ))
            AND (NOT :computer OR EXISTS (SELECT 1 FROM seats WHERE game_id = own.game_id AND level NOTNULL))
            {_NEWEST_FIRST} LIMIT :most OFFSET :skip""",
        {"user": user_id, "opponent": opponent, "computer": computer, "skip": skip, "most": most},
    )


async def reported_seats(db: Database, game_id: int) -> list[Row]:
    """Who played a game at a real board. Someone who was erased has no name."""
    return await db.fetch(
        """SELECT side, score, coalesce(account_name, roster_name) AS name
           FROM results LEFT JOIN people USING (player_id)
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
        f"""SELECT user_id, account_name AS name, max(own.ended_at) AS met FROM (
                SELECT game_id, side, ended_at FROM {_OWN} WHERE player_id IN {OF_ACCOUNT_ANYWHERE}
                {_NEWEST_FIRST} LIMIT :games
            ) own
            CROSS JOIN results other ON other.game_id = own.game_id AND other.side != own.side
            CROSS JOIN people ON people.player_id = other.player_id
            WHERE user_id IS NOT NULL GROUP BY user_id ORDER BY met DESC""",
        {"user": user_id, "games": games},
    )
