"""What finished table games meant for their players: results, ratings and seasons."""

from collections.abc import Mapping
from typing import Any

from db.database import Database, Row, Transaction
from db.reading import Source, fetch, fetch_one

_OWN = "own.user_id = :user AND own.guild_id = :guild AND own.season = :season"
_OPPONENTS = "results own CROSS JOIN results other ON other.game_id = own.game_id AND other.side != own.side"


async def season(source: Source, guild_id: int) -> int:
    rows = await fetch(source, "SELECT max(season) FROM seasons WHERE guild_id = ?", (guild_id,))
    return int(rows[0][0] or 1)


async def start_season(tx: Transaction, guild_id: int, number: int, now: float) -> None:
    await tx.execute("INSERT INTO seasons VALUES (?, ?, ?)", (guild_id, number, now))


async def insert(tx: Transaction, result: Mapping[str, Any]) -> None:
    await tx.execute(
        """INSERT INTO results
           VALUES (:game_id, :seat, :guild_id, :season, :user_id, :ended_at, :players, :partners, :target,
                   :variant, :rated, :ending, :side, :score, :verdict, :match_verdict, :skunks, :skunked,
                   :rating_before, :rating_after, :figures)""",
        result,
    )


async def rating(tx: Transaction, guild_id: int, season: int, user_id: int) -> Row | None:
    return await fetch_one(
        tx,
        "SELECT mu, sigma, games FROM ratings WHERE user_id = ? AND guild_id = ? AND season = ?",
        (user_id, guild_id, season),
    )


async def set_rating(
    tx: Transaction, guild_id: int, season: int, user_id: int, skill: tuple[float, float, int]
) -> None:
    await tx.execute(
        "INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?)", (user_id, guild_id, season, *skill)
    )


async def has_forfeited(
    tx: Transaction, guild_id: int, season: int, loser: int | None, winner: int, since: float
) -> bool:
    """Whether `loser` may have given `winner` a rated win that was not played out.

    A forgotten opponent may have come back as anyone whose results here all come later.
    """
    row = await fetch_one(
        tx,
        f"""SELECT 1 FROM {_OPPONENTS} WHERE {_OWN} AND own.ended_at >= :since
            AND own.rated AND own.verdict = 'win' AND own.ending != 'pegged-out'
            AND coalesce(other.user_id = :loser, other.user_id IS NULL AND NOT EXISTS (
                SELECT 1 FROM results INDEXED BY results_by_user
                WHERE user_id = :loser AND guild_id = :guild AND ended_at <= own.ended_at
            )) LIMIT 1""",
        {"user": winner, "loser": loser, "guild": guild_id, "season": season, "since": since},
    )
    return row is not None


async def of_game(db: Database, game_id: int) -> list[Row]:
    return await db.fetch("SELECT * FROM results WHERE game_id = ?", (game_id,))


async def of_user(db: Database, guild_id: int, season: int, user_id: int) -> list[Row]:
    """A person's season, oldest game first."""
    return await db.fetch(
        f"SELECT * FROM results own WHERE {_OWN} ORDER BY ended_at, game_id",
        {"user": user_id, "guild": guild_id, "season": season},
    )


async def head_to_head(
    db: Database, guild_id: int, season: int, user_id: int, first: int, limit: int
) -> list[Row]:
    """A person's wins and losses against `first`, and then against those they have met most."""
    return await db.fetch(
        f"""SELECT name, sum(own.verdict = 'win') AS wins, sum(own.verdict = 'loss') AS losses
            FROM {_OPPONENTS}
            CROSS JOIN members ON members.guild_id = own.guild_id AND members.user_id = other.user_id
            WHERE {_OWN} AND (own.verdict, other.verdict) IN (VALUES ('win', 'loss'), ('loss', 'win'))
            GROUP BY other.user_id ORDER BY other.user_id = :first DESC, count(*) DESC, name LIMIT :limit""",
        {"user": user_id, "guild": guild_id, "season": season, "first": first, "limit": limit},
    )


async def export(db: Database, guild_id: int, before: tuple[int, int], limit: int) -> list[Row]:
    """A server's results, newest game first, from before a game and seat."""
    return await db.fetch(
        """SELECT results.*, name FROM results INDEXED BY results_by_server
           LEFT JOIN members USING (guild_id, user_id)
           WHERE guild_id = ? AND (game_id, seat) < (?, ?) ORDER BY game_id DESC, seat DESC LIMIT ?""",
        (guild_id, *before, limit),
    )


async def forget_user(tx: Transaction, user_id: int) -> None:
    await tx.execute(
        "UPDATE results SET user_id = NULL, rating_before = NULL, rating_after = NULL WHERE user_id = ?",
        (user_id,),
    )
    await tx.execute("DELETE FROM ratings WHERE user_id = ?", (user_id,))
