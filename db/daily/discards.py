"""The daily discard: each day's puzzle, the spare ones, and what people threw."""

from db.daily.attempts import NEW_TAG, Attempts
from db.database import Database, Row, Transaction
from db.reading import Source, fetch, fetch_one
from db.standings.listings import Listing

ATTEMPTS = Attempts("discards")


async def puzzle(source: Source, day_id: int) -> str | None:
    row = await fetch_one(source, "SELECT puzzle FROM discard_puzzles WHERE day_id = ?", (day_id,))
    return row["puzzle"] if row else None


async def set_puzzle(tx: Transaction, day_id: int, ranks: str, stored: str) -> None:
    await tx.execute("INSERT INTO discard_puzzles VALUES (?, ?, ?)", (day_id, ranks, stored))


async def add_spare(tx: Transaction, stored: str) -> None:
    await tx.execute("INSERT INTO spare_puzzles (puzzle) VALUES (?)", (stored,))


async def take_spare(tx: Transaction) -> str | None:
    if (row := await fetch_one(tx, "SELECT * FROM spare_puzzles ORDER BY id LIMIT 1")) is None:
        return None
    await tx.execute("DELETE FROM spare_puzzles WHERE id = ?", (row["id"],))
    return str(row["puzzle"])


async def drop_spares(tx: Transaction) -> None:
    await tx.execute("DELETE FROM spare_puzzles")


async def in_use_and_spare(db: Database) -> tuple[int, int]:
    """How many running days have a puzzle, and how many puzzles are spare."""
    (row,) = await db.fetch(
        """SELECT count(*), (SELECT count(*) FROM spare_puzzles) FROM days INDEXED BY days_to_settle
           CROSS JOIN discard_puzzles ON day_id = days.id WHERE settle_at IS NOT NULL"""
    )
    return row[0], row[1]


async def unanswered(db: Database, user_id: int, ranks: str, now: float) -> list[Row]:
    """The servers whose running puzzle has these ranks and no throw from this person."""
    return await db.fetch(
        """SELECT guild_id, discards.id IS NOT NULL AS opened FROM discard_puzzles
           CROSS JOIN days ON days.id = discard_puzzles.day_id
           LEFT JOIN discards ON discards.day_id = days.id AND user_id = ?
           WHERE ranks = ? AND closes_at > ? AND score IS NULL
           AND (guild_id, 'discard') NOT IN (SELECT guild_id, kind FROM challenges_off)""",
        (user_id, ranks, now),
    )


async def pondered(db: Database, user_id: int, now: float) -> list[Row]:
    """The ranks of each running puzzle that this person has opened, and not thrown in."""
    return await db.fetch(
        """SELECT guild_id, ranks FROM discards CROSS JOIN days ON days.id = discards.day_id
           CROSS JOIN discard_puzzles ON discard_puzzles.day_id = days.id
           WHERE user_id = ? AND score IS NULL AND closes_at > ?
           AND (guild_id, 'discard') NOT IN (SELECT guild_id, kind FROM challenges_off)""",
        (user_id, now),
    )


async def insert(tx: Transaction, user_id: int, day_id: int) -> Row:
    await tx.execute(
        f"INSERT INTO discards (user_id, day_id, tag) VALUES (?, ?, {NEW_TAG})", (user_id, day_id)
    )
    row = await ATTEMPTS.of_user(tx, user_id, day_id)
    assert row is not None
    return row


async def save(
    tx: Transaction, attempt_id: int, picked: str, score: int | None = None, *, ranked: bool = False
) -> None:
    await tx.execute(
        "UPDATE discards SET picked = ?, score = ?, ranked = ? WHERE id = ?",
        (picked, score, ranked, attempt_id),
    )


async def votes(source: Source, day_id: int) -> list[Row]:
    """Each ranked throw, with how many made it."""
    return await fetch(
        source,
        "SELECT picked, count(*) AS people FROM discards WHERE day_id = ? AND ranked GROUP BY picked",
        (day_id,),
    )


async def clear_lapsed_streaks(tx: Transaction, listing: Listing, since: int) -> None:
    """On the board, end the streaks of those who have not thrown since the day with this number."""
    await tx.execute(
        """UPDATE standings SET detail = json_set(detail, '$.streak', 0)
           WHERE guild_id = ?1 AND board = ?2 AND period = ?3 AND json_extract(detail, '$.streak') > 0
           AND player_id NOT IN (SELECT players.id FROM days CROSS JOIN discards ON day_id = days.id
                                 CROSS JOIN players USING (guild_id, user_id)
                                 WHERE guild_id = ?1 AND number >= ?4 AND ranked)""",
        (*listing, since),
    )
