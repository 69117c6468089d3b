"""Games of Cribbage Square, for practice and for a daily challenge."""

from db.daily.attempts import NEW_TAG, Attempts
from db.database import Database, Row, Transaction
from db.reading import Source, fetch, fetch_one

ATTEMPTS = Attempts("squares")

of_user, players, finishes = ATTEMPTS.of_user, ATTEMPTS.players, ATTEMPTS.finishes
open_days_of = ATTEMPTS.open_days_of


async def by_id(source: Source, square_id: int) -> Row | None:
    return await ATTEMPTS.by_id(source, square_id)


async def of_forgotten(source: Source, day_id: int, score: int) -> Row | None:
    """A day's game with this score, by someone who has asked to be forgotten."""
    sql = "SELECT * FROM squares WHERE day_id = ? AND user_id < 0 AND score = ? LIMIT 1"
    return await fetch_one(source, sql, (day_id, score))


async def insert(tx: Transaction, user_id: int, day_id: int | None, cards: str, now: float) -> Row:
    """Begin a game. A practice game takes the place of the person's last."""
    if day_id is None:
        await tx.execute("DELETE FROM squares WHERE user_id = ? AND day_id IS NULL", (user_id,))
    await tx.execute(
        f"INSERT INTO squares (user_id, day_id, cards, touched_at, tag) VALUES (?, ?, ?, ?, {NEW_TAG})",
        (user_id, day_id, cards, now),
    )
    row = await of_user(tx, user_id, day_id)
    assert row is not None
    return row


async def save(
    tx: Transaction, square_id: int, cells: str, score: int | None, now: float, *, ranked: bool
) -> None:
    await tx.execute(
        "UPDATE squares SET cells = ?, score = ?, ranked = ?, touched_at = ? WHERE id = ?",
        (cells, score, ranked, now, square_id),
    )


async def set_shared(tx: Transaction, square_id: int, *, shared: bool) -> None:
    await ATTEMPTS.set_shared(tx, square_id, shared=shared)


async def add_practice(tx: Transaction, user_id: int, score: int, *, won: bool) -> None:
    await tx.execute(
        """INSERT INTO practice VALUES (:user, 1, :won, :score, :score) ON CONFLICT (user_id) DO UPDATE
           SET games = games + 1, wins = wins + :won, points = points + :score, best = max(best, :score)""",
        {"user": user_id, "won": won, "score": score},
    )


async def practice(db: Database, user_id: int) -> Row | None:
    return await db.fetch_one("SELECT games, wins, points, best FROM practice WHERE user_id = ?", (user_id,))


async def in_play(tx: Transaction, day_id: int, since: float) -> bool:
    """Whether anyone has touched an unfinished attempt at the day since `since`."""
    sql = "SELECT 1 FROM squares WHERE day_id = ? AND score IS NULL AND touched_at >= ? LIMIT 1"
    return await fetch_one(tx, sql, (day_id, since)) is not None


async def place_among_all(source: Source, day_id: int, score: int) -> tuple[int, int]:
    """A score's place among a day's ranked games, and how many those are. It counts the unlisted too."""
    sql = "SELECT 1 + total(score > ?), count(*) FROM squares WHERE day_id = ? AND ranked"
    (row,) = await fetch(source, sql, (score, day_id))
    return int(row[0]), row[1]


async def in_month(tx: Transaction, guild_id: int, month: int, user_id: int) -> list[Row]:
    """A person's Squares in a month. The open club's open unasked, so count from their first card."""
    return await fetch(
        tx,
        """SELECT score, ranked, par, restored, settle_at IS NULL AS settled FROM days
           CROSS JOIN squares ON day_id = days.id AND user_id = ? WHERE guild_id = ? AND month = ?
           AND (guild_id > 0 OR cells != '')""",
        (user_id, guild_id, month),
    )


async def export(db: Database, guild_id: int, before: tuple[int, int], limit: int) -> list[Row]:
    """A batch of a server's finished dailies, newest first. `before` is the last batch's (number, user)."""
    return await db.fetch(
        """SELECT number, date, user_id, account_name AS name, score, ranked,
                  iif(settle_at IS NULL, par, NULL) AS par
           FROM days CROSS JOIN squares ON day_id = days.id LEFT JOIN players USING (guild_id, user_id)
           WHERE guild_id = ?1 AND number <= ?2 AND (number, user_id) < (?2, ?3) AND score IS NOT NULL
           ORDER BY number DESC, user_id DESC LIMIT ?4""",
        (guild_id, *before, limit),
    )


async def drop_practice(tx: Transaction, user_id: int) -> None:
    await tx.execute("DELETE FROM practice WHERE user_id = ?", (user_id,))


async def forget_user(tx: Transaction, user_id: int) -> None:
    await ATTEMPTS.forget_user(tx, user_id)
    await drop_practice(tx, user_id)
