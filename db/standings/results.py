"""What finished table games meant for their players: results, ratings and seasons."""

from collections.abc import Iterable, Mapping
from typing import Any

from db.database import Database, Row, Transaction
from db.reading import Source, fetch, fetch_one

STANDARD_POOL = "standard"

_OWN = "own.user_id = :user AND own.guild_id = :guild AND own.season = :season"
_OPPONENTS = "results own CROSS JOIN results other ON other.game_id = own.game_id AND other.side != own.side"
_WHO = "coalesce(other.user_id, other.alias)"
_NAMED = "SELECT results.*, name FROM results LEFT JOIN members USING (guild_id, user_id)"


async def season(source: Source, guild_id: int) -> int:
    rows = await fetch(source, "SELECT max(season) FROM seasons WHERE guild_id = ?", (guild_id,))
    return int(rows[0][0] or 1)


async def season_at(source: Source, guild_id: int, moment: float) -> int:
    sql = "SELECT max(season) FROM seasons WHERE guild_id = ? AND started_at <= ?"
    return int((await fetch(source, sql, (guild_id, moment)))[0][0] or 1)


async def start_season(tx: Transaction, guild_id: int, number: int, now: float) -> None:
    await tx.execute("INSERT INTO seasons VALUES (?, ?, ?)", (guild_id, number, now))


async def next_position(tx: Transaction, guild_id: int, season: int) -> int:
    sql = "SELECT max(position) FROM results WHERE guild_id = ? AND season = ?"
    return int((await fetch(tx, sql, (guild_id, season)))[0][0] or 0) + 1


async def make_room(tx: Transaction, guild_id: int, season: int, ended_at: float) -> int:
    """Free the position that follows the last result to have ended by then, and return it."""
    own = "guild_id = ? AND season = ?"
    sql = f"SELECT max(position) FROM results WHERE {own} AND ended_at <= ?"
    last = int((await fetch(tx, sql, (guild_id, season, ended_at)))[0][0] or 0)
    await tx.execute(
        f"UPDATE results SET position = position + 1 WHERE {own} AND position > ?", (guild_id, season, last)
    )
    return last + 1


async def insert(tx: Transaction, result: Mapping[str, Any]) -> None:
    """One seat's row, by column name."""
    await tx.execute(
        f"INSERT INTO results ({', '.join(result)}) VALUES ({', '.join('?' * len(result))})",
        list(result.values()),
    )


async def take_game_number(tx: Transaction, guild_id: int, setup: str, note: str, now: float) -> int:
    """Number a game that had no table, by a row of `games` that nobody sat at."""
    cursor = await tx.execute(
        """INSERT INTO games (guild_id, channel_id, status, setup, seed, next_seed, nonce, note, created_at,
                              ended_at, version, lateness)
           VALUES (?, 0, 'cancelled', ?, '', '', '', ?, ?, ?, 0, 0)""",
        (guild_id, setup, note, now, now),
    )
    assert cursor.lastrowid is not None
    return cursor.lastrowid


async def rating(
    tx: Transaction, guild_id: int, season: int, user_id: int, pool: str = STANDARD_POOL
) -> Row | None:
    return await fetch_one(
        tx,
        "SELECT mu, sigma, games FROM ratings WHERE user_id = ? AND guild_id = ? AND season = ? AND pool = ?",
        (user_id, guild_id, season, pool),
    )


async def set_rating(
    tx: Transaction,
    guild_id: int,
    season: int,
    user_id: int,
    skill: tuple[float, float, int],
    pool: str = STANDARD_POOL,
) -> None:
    await tx.execute(
        "INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?)",
        (user_id, guild_id, season, pool, *skill),
    )


async def drop_rating(tx: Transaction, guild_id: int, season: int, user_id: int, pool: str) -> None:
    await tx.execute(
        "DELETE FROM ratings WHERE user_id = ? AND guild_id = ? AND season = ? AND pool = ?",
        (user_id, guild_id, season, pool),
    )


async def ratings_of(db: Database, guild_id: int, season: int) -> list[Row]:
    return await db.fetch("SELECT * FROM ratings WHERE guild_id = ? AND season = ?", (guild_id, season))


async def opponents(tx: Transaction, guild_id: int, season: int, user_id: int, pool: str) -> set[int]:
    """Those whom a person's rating was earned against, each by their id or alias."""
    rows = await fetch(
        tx,
        f"""SELECT DISTINCT {_WHO} FROM {_OPPONENTS}
            WHERE {_OWN} AND own.pool = :pool AND own.rated AND own.verdict != 'void' AND NOT own.voided""",
        {"user": user_id, "guild": guild_id, "season": season, "pool": pool},
    )
    return {row[0] for row in rows}


async def has_forfeited(
    tx: Transaction, guild_id: int, season: int, loser: int | None, winner: int, since: float
) -> bool:
    """Whether `loser` may have given `winner` a rated win that was not played out.

    A forgotten opponent may have come back as anyone whose results here all come later.
    """
    row = await fetch_one(
        tx,
        f"""SELECT 1 FROM {_OPPONENTS} WHERE {_OWN} AND own.ended_at >= :since
            AND own.rated AND NOT own.voided AND own.verdict = 'win' AND own.ending != 'pegged-out'
            AND coalesce(other.user_id = :loser, other.user_id IS NULL AND NOT EXISTS (
                SELECT 1 FROM results INDEXED BY results_by_user
                WHERE user_id = :loser AND guild_id = :guild AND ended_at <= own.ended_at
            )) LIMIT 1""",
        {"user": winner, "loser": loser, "guild": guild_id, "season": season, "since": since},
    )
    return row is not None


async def of_game(db: Source, game_id: int) -> list[Row]:
    return await fetch(db, f"{_NAMED} WHERE game_id = ? ORDER BY seat", (game_id,))


async def of_event_game(tx: Transaction, event_id: int, number: int) -> int | None:
    """The game whose result stands for this game of an event."""
    sql = "SELECT game_id FROM results WHERE event_id = ? AND event_number = ? AND NOT voided"
    row = await fetch_one(tx, sql, (event_id, number))
    return row[0] if row else None


async def latest_of_event_game(tx: Transaction, event_id: int, number: int) -> int | None:
    """The same, or if none stands, the last that did."""
    sql = "SELECT game_id FROM results WHERE event_id = ? AND event_number = ? ORDER BY voided, game_id DESC"
    row = await fetch_one(tx, sql, (event_id, number))
    return row[0] if row else None


async def of_user(db: Source, guild_id: int, season: int, user_id: int) -> list[Row]:
    """A person's results that stand in a season, oldest game first."""
    return await fetch(
        db,
        f"SELECT * FROM results own WHERE {_OWN} AND NOT voided ORDER BY position, game_id",
        {"user": user_id, "guild": guild_id, "season": season},
    )


async def reported_since(source: Source, guild_id: int, user_id: int, score: int, since: float) -> list[int]:
    """The reported games that stand in which a person made this score, newest first."""
    rows = await fetch(
        source,
        """SELECT game_id FROM results INDEXED BY results_by_user WHERE user_id = ? AND guild_id = ?
           AND ended_at >= ? AND score = ? AND source = 'reported' AND NOT voided ORDER BY game_id DESC""",
        (user_id, guild_id, since, score),
    )
    return [row[0] for row in rows]


async def in_order(source: Source, guild_id: int, season: int, after: int, limit: int = -1) -> list[Row]:
    """The rows at the next `limit` positions of a season, voided ones too."""
    return await fetch(
        source,
        """SELECT *, '' AS name FROM results INDEXED BY results_in_order
           WHERE guild_id = ?1 AND season = ?2 AND position IN (
               SELECT DISTINCT position FROM results WHERE guild_id = ?1 AND season = ?2 AND position > ?3
               ORDER BY position LIMIT ?4
           ) ORDER BY position, game_id, seat""",
        (guild_id, season, after, limit),
    )


async def set_changes(tx: Transaction, rows: Iterable[Mapping[str, Any]]) -> None:
    """What a recount can change of these seats' rows."""
    await tx.executemany(
        """UPDATE results SET rating_before = :rating_before, rating_after = :rating_after, unpaid = :unpaid,
                              verdict = :verdict, match_verdict = :match_verdict, skunks = :skunks
           WHERE game_id = :game_id AND seat = :seat""",
        list(rows),
    )


async def unread_hands(db: Database, guild_id: int, season: int) -> list[Row]:
    """The games and seats whose best hand is not stored, of everyone who has a voided result."""
    return await db.fetch(
        """SELECT game_id, seat FROM results INDEXED BY results_by_user
           WHERE guild_id = ?1 AND season = ?2 AND hand IS NULL AND NOT voided AND user_id IN (
               SELECT user_id FROM results INDEXED BY results_voided
               WHERE guild_id = ?1 AND season = ?2 AND voided
           )""",
        (guild_id, season),
    )


async def set_hands(tx: Transaction, hands: Iterable[tuple[str, int, int]]) -> None:
    await tx.executemany("UPDATE results SET hand = ? WHERE game_id = ? AND seat = ?", list(hands))


async def set_voided(tx: Transaction, game_id: int, *, voided: bool) -> None:
    await tx.execute(
        "UPDATE results SET voided = ?, rating_before = NULL, rating_after = NULL WHERE game_id = ?",
        (voided, game_id),
    )


async def set_rated(tx: Transaction, game_id: int) -> None:
    await tx.execute("UPDATE results SET rated = 1 WHERE game_id = ?", (game_id,))


async def export(db: Database, guild_id: int, before: tuple[int, int], limit: int) -> list[Row]:
    """A server's results, newest game first, from before a game and seat."""
    return await db.fetch(
        """SELECT results.*, name FROM results INDEXED BY results_by_server
           LEFT JOIN members USING (guild_id, user_id)
           WHERE guild_id = ? AND (game_id, seat) < (?, ?) ORDER BY game_id DESC, seat DESC LIMIT ?""",
        (guild_id, *before, limit),
    )


async def forget_user(tx: Transaction, user_id: int, alias: int = 0) -> None:
    """Their results stay under `alias`, because their opponents' ratings are recounted from them."""
    await tx.execute(
        """UPDATE results SET user_id = NULL, alias = ?, rating_before = NULL, rating_after = NULL
           WHERE user_id = ?""",
        (alias, user_id),
    )
    await tx.execute("DELETE FROM ratings WHERE user_id = ?", (user_id,))
