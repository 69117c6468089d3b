"""Each person's rating against the computer, and what each game did to it."""

from db.database import Row, Transaction, Writer
from db.reading import Source, fetch_one


async def of_user(source: Source, user_id: int) -> Row | None:
    return await fetch_one(source, "SELECT * FROM computer_ratings WHERE user_id = ?", (user_id,))


async def of_game(source: Source, game_id: int) -> Row | None:
    return await fetch_one(source, "SELECT * FROM computer_games WHERE game_id = ?", (game_id,))


def mark_helped(writer: Writer, game_id: int, seat: int) -> None:
    """Note that a seat had help, unless its game has just ended or its person has just been erased."""
    writer.execute(
        """INSERT OR IGNORE INTO computer_games (game_id, user_id, helped)
           SELECT game_id, user_id, 1 FROM seats WHERE game_id = ? AND seat = ? AND seated_in IS NOT NULL""",
        (game_id, seat),
    )


async def save(tx: Transaction, game_id: int, user_id: int, before: int, after: int, games: int) -> None:
    await tx.execute("INSERT OR REPLACE INTO computer_ratings VALUES (?, ?, ?)", (user_id, after, games))
    await tx.execute(
        """INSERT INTO computer_games VALUES (?1, ?2, 0, ?3, ?4, ?5)
           ON CONFLICT (game_id) DO UPDATE SET points_before = ?3, points_after = ?4, games_after = ?5""",
        (game_id, user_id, before, after, games),
    )


async def forget_user(tx: Transaction, user_id: int) -> None:
    await tx.execute("DELETE FROM computer_ratings WHERE user_id = ?", (user_id,))
    await tx.execute("DELETE FROM computer_games WHERE user_id = ?", (user_id,))
