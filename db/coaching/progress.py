"""Reviews of finished games: those that are due, what they found, and who may see it."""

from collections.abc import Iterable, Mapping
from typing import Any

from db.database import Database, Row, Transaction, Writer
from db.players import OF_ACCOUNT_ANYWHERE

_UNREVIEWED = """seats CROSS JOIN games ON games.id = seats.game_id
    WHERE seats.user_id = :user AND status = 'finished' AND NOT sealed
    AND NOT EXISTS (SELECT 1 FROM reviews WHERE (game_id, seat) = (seats.game_id, seats.seat))"""


async def add_due(tx: Transaction, game_id: int, due_at: float) -> None:
    await tx.execute("INSERT OR IGNORE INTO reviews_due VALUES (?, ?)", (game_id, due_at))


async def next_due(db: Database) -> Row | None:
    """The next game to review. Sealed games are passed over, but keep their place in the queue."""
    return await db.fetch_one(
        """SELECT game_id, reviews_due.due_at FROM reviews_due CROSS JOIN games ON id = game_id
           WHERE NOT sealed ORDER BY reviews_due.due_at, game_id DESC LIMIT 1"""
    )


def drop_due(writer: Writer, game_id: int) -> None:
    writer.execute("DELETE FROM reviews_due WHERE game_id = ?", (game_id,))


def hurry(writer: Writer, user_id: int) -> None:
    """Put all of a person's unreviewed games at the head of the queue."""
    writer.execute(
        f"""INSERT INTO reviews_due SELECT games.id, 0 FROM {_UNREVIEWED}
            ON CONFLICT DO UPDATE SET due_at = 0 WHERE due_at != 0""",
        {"user": user_id},
    )


async def unreviewed(db: Database, user_id: int) -> tuple[int, int | None]:
    """How many of a person's games have no review, and the newest of them."""
    rows = await db.fetch(f"SELECT count(*), max(games.id) FROM {_UNREVIEWED}", {"user": user_id})
    return rows[0][0], rows[0][1]


def add_review(writer: Writer, review: Mapping[str, Any], mistakes: Iterable[tuple[int, int, float]]) -> None:
    """Save a review, unless the seat has one already or its player was erased in the meantime."""
    added = writer.execute(
        """INSERT OR IGNORE INTO reviews
           SELECT game_id, seat, user_id, ended_at, :discards, :discard_loss, :plays, :play_loss, :luck,
                  :habits
           FROM seats CROSS JOIN games ON id = game_id
           WHERE (game_id, seat) = (:game_id, :seat) AND user_id IS NOT NULL""",
        review,
    )
    if added.rowcount:
        writer.executemany(
            """INSERT INTO mistakes SELECT game_id, seat, ?3, ?4, user_id, ?5, NULL
               FROM reviews WHERE (game_id, seat) = (?1, ?2)""",
            [(review["game_id"], review["seat"], *mistake) for mistake in mistakes],
        )


async def people_in(db: Database, game_id: int) -> list[int]:
    rows = await db.fetch("SELECT seat FROM seats WHERE game_id = ? AND user_id IS NOT NULL", (game_id,))
    return [row["seat"] for row in rows]


async def latest_reviews(db: Database, user_id: int, limit: int) -> list[Row]:
    """A person's reviews, newest first, without duplicate hands or games that had no decision."""
    return await db.fetch(
        """SELECT reviews.* FROM reviews CROSS JOIN games ON id = game_id
           WHERE user_id = ? AND discards > 0 AND json_extract(setup, '$.deals') IS NULL
           ORDER BY reviews.ended_at DESC, game_id DESC LIMIT ?""",
        (user_id, limit),
    )


async def luck(db: Database, user_id: int, guild_id: int, season: int) -> tuple[float, int]:
    """The luck of a season's games added up, and their number. With no server, of all games."""
    rows = await db.fetch(
        """SELECT total(luck), count(luck) FROM reviews CROSS JOIN results USING (game_id, seat)
           WHERE reviews.user_id = ?1 AND discards > 0 AND NOT voided
           AND (?2 = 0 OR (guild_id, season) = (?2, ?3))""",
        (user_id, guild_id, season),
    )
    return rows[0][0], rows[0][1]


async def against_computers(db: Database, user_id: int) -> list[Row]:
    """Wins and losses by level, in games where every opponent was a computer."""
    return await db.fetch(
        f"""SELECT level, sum(verdict = 'win') AS wins, sum(verdict = 'loss') AS losses FROM (
               SELECT verdict, (SELECT max(level) FROM seats WHERE game_id = own.game_id) AS level
               FROM results own CROSS JOIN games ON games.id = own.game_id
               WHERE player_id IN {OF_ACCOUNT_ANYWHERE} AND verdict != 'void'
               AND NOT voided AND NOT sealed
               AND NOT EXISTS (SELECT 1 FROM results WHERE game_id = own.game_id AND side != own.side)
           ) WHERE level IS NOT NULL GROUP BY level""",
        {"user": user_id},
    )


async def is_shared(db: Database, user_id: int, guild_id: int) -> bool:
    sql = "SELECT 1 FROM progress_shares WHERE user_id = ? AND guild_id = ?"
    return await db.fetch_one(sql, (user_id, guild_id)) is not None


def set_shared(writer: Writer, user_id: int, guild_id: int, shared: bool) -> None:
    if shared:
        writer.execute("INSERT OR IGNORE INTO progress_shares VALUES (?, ?)", (user_id, guild_id))
    else:
        writer.execute("DELETE FROM progress_shares WHERE user_id = ? AND guild_id = ?", (user_id, guild_id))


async def forget_user(tx: Transaction, user_id: int) -> None:
    """Delete a person's reviews and shares. Their mistakes are deleted with the reviews."""
    await tx.execute("DELETE FROM reviews WHERE user_id = ?", (user_id,))
    await tx.execute("DELETE FROM progress_shares WHERE user_id = ?", (user_id,))


async def forget_server(tx: Transaction, guild_id: int) -> None:
    """Delete a server's shares. Its reviews are deleted with its games."""
    await tx.execute("DELETE FROM progress_shares WHERE guild_id = ?", (guild_id,))
