"""What finished table games meant for their players: results, ratings and seasons."""

from collections.abc import Iterable, Mapping
from typing import Any

from db.database import Database, Row, Transaction
from db.players import OF_ACCOUNT
from db.reading import Source, fetch, fetch_column, fetch_one

STANDARD_POOL = "standard"

_OWN = "own.player_id IN (SELECT id FROM players WHERE person_id = :person) AND own.season = :season"
_OPPONENTS = """results own CROSS JOIN results other ON other.game_id = own.game_id AND other.side != own.side
                LEFT JOIN players opponent ON opponent.id = other.player_id"""
_WITH_PEOPLE = """SELECT results.*, person_id, user_id, member, coalesce(erased, 1) AS erased,
                         coalesce(account_name, roster_name) AS name"""
_PEOPLE = "LEFT JOIN people USING (player_id)"
_NO_GUEST = """NOT EXISTS (SELECT 1 FROM results other JOIN people USING (player_id)
                           WHERE other.game_id = results.game_id AND NOT member)"""


async def season(source: Source, guild_id: int) -> int:
    rows = await fetch(source, "SELECT max(season) FROM seasons WHERE guild_id = ?", (guild_id,))
    return int(rows[0][0] or 1)


async def season_starts(source: Source, guild_id: int) -> dict[int, float]:
    """When each season after the first began."""
    rows = await fetch(source, "SELECT season, started_at FROM seasons WHERE guild_id = ?", (guild_id,))
    return {row["season"]: row["started_at"] for row in rows}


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
    """Insert one seat's result, given by column name."""
    await tx.execute(
        f"INSERT INTO results ({', '.join(result)}) VALUES ({', '.join('?' * len(result))})",
        list(result.values()),
    )


async def take_game_number(tx: Transaction) -> int:
    """Number a game that had no table, from the same series as those that did."""
    if not await fetch_one(tx, "SELECT 1 FROM sqlite_sequence WHERE name = 'games'"):
        await tx.execute("INSERT INTO sqlite_sequence VALUES ('games', 0)")
    rows = await fetch(tx, "UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'games' RETURNING seq")
    return int(rows[0][0])


async def rating(tx: Transaction, season: int, person_id: int, pool: str) -> Row | None:
    sql = "SELECT mu, sigma, games FROM ratings WHERE player_id = ? AND season = ? AND pool = ?"
    return await fetch_one(tx, sql, (person_id, season, pool))


async def set_rating(
    tx: Transaction, guild_id: int, season: int, person_id: int, skill: tuple[float, float, int], pool: str
) -> None:
    await tx.execute(
        "INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?)",
        (person_id, guild_id, season, pool, *skill),
    )


async def drop_rating(tx: Transaction, season: int, person_id: int, pool: str) -> None:
    sql = "DELETE FROM ratings WHERE player_id = ? AND season = ? AND pool = ?"
    await tx.execute(sql, (person_id, season, pool))


async def ratings_of(db: Database, guild_id: int, season: int) -> list[Row]:
    return await db.fetch("SELECT * FROM ratings WHERE guild_id = ? AND season = ?", (guild_id, season))


async def opponents(tx: Transaction, season: int, person_id: int, pool: str) -> set[int]:
    """The people whom a rating was earned against. Those erased under the first release are all 0."""
    rows = await fetch(
        tx,
        f"""SELECT DISTINCT coalesce(opponent.person_id, 0) FROM {_OPPONENTS}
            WHERE {_OWN} AND own.pool = :pool AND own.rated AND own.verdict != 'void' AND NOT own.voided""",
        {"person": person_id, "season": season, "pool": pool},
    )
    return {row[0] for row in rows}


async def has_forfeited(tx: Transaction, season: int, loser: int | None, winner: int, since: float) -> bool:
    """Whether `loser` may have given `winner` a rated win that was not played out.

    An erased opponent may have come back as anyone whose results here all come later.
    """
    row = await fetch_one(
        tx,
        f"""SELECT 1 FROM {_OPPONENTS} WHERE {_OWN} AND own.ended_at >= :since
            AND own.rated AND NOT own.voided AND own.verdict = 'win' AND own.ending != 'pegged-out'
            AND iif(opponent.id IS NULL OR opponent.erased_at IS NOT NULL, NOT EXISTS (
                SELECT 1 FROM results WHERE player_id = :loser AND ended_at <= own.ended_at
            ), opponent.person_id = :loser) LIMIT 1""",
        {"person": winner, "loser": loser, "season": season, "since": since},
    )
    return row is not None


async def of_game(db: Source, game_id: int) -> list[Row]:
    sql = f"{_WITH_PEOPLE} FROM results {_PEOPLE} WHERE game_id = ? ORDER BY seat"
    return await fetch(db, sql, (game_id,))


async def of_event_game(tx: Transaction, event_id: int, number: int) -> int | None:
    """The game whose result stands for this game of an event."""
    sql = "SELECT game_id FROM results WHERE event_id = ? AND event_number = ? AND NOT voided"
    row = await fetch_one(tx, sql, (event_id, number))
    return row[0] if row else None


async def latest_of_event_game(tx: Transaction, event_id: int, number: int) -> int | None:
    """The game whose result stands for this game of an event, or else the newest that was voided."""
    sql = "SELECT game_id FROM results WHERE event_id = ? AND event_number = ? ORDER BY voided, game_id DESC"
    row = await fetch_one(tx, sql, (event_id, number))
    return row[0] if row else None


async def of_user(db: Source, guild_id: int, season: int | None, user_id: int) -> list[Row]:
    """A person's results that stand in a season, or in all, oldest game first."""
    return await fetch(
        db,
        f"""SELECT * FROM results INDEXED BY results_by_player WHERE player_id IN {OF_ACCOUNT}
            AND {"true" if season is None else "season = :season"} AND NOT voided
            ORDER BY season, position, game_id""",
        {"user": user_id, "guild": guild_id, "season": season},
    )


async def reported_since(source: Source, guild_id: int, user_id: int, score: int, since: float) -> list[int]:
    """The reported games that stand in which a person made this score, newest first."""
    return await fetch_column(
        source,
        f"""SELECT game_id FROM results INDEXED BY results_by_time WHERE player_id IN {OF_ACCOUNT}
            AND ended_at >= :since AND score = :score AND source = 'reported' AND NOT voided
            ORDER BY game_id DESC""",
        {"user": user_id, "guild": guild_id, "since": since, "score": score},
    )


async def in_order(source: Source, guild_id: int, season: int, after: int, limit: int = -1) -> list[Row]:
    """The rows at the next `limit` positions of a season, voided ones too."""
    return await fetch(
        source,
        f"""{_WITH_PEOPLE} FROM results INDEXED BY results_in_order {_PEOPLE}
            WHERE results.guild_id = ?1 AND season = ?2 AND position IN (
                SELECT DISTINCT position FROM results WHERE guild_id = ?1 AND season = ?2 AND position > ?3
                ORDER BY position LIMIT ?4
            ) ORDER BY position, game_id, seat""",
        (guild_id, season, after, limit),
    )


async def set_changes(tx: Transaction, rows: Iterable[Mapping[str, Any]]) -> None:
    """Save the columns that a recount can change."""
    await tx.executemany(
        """UPDATE results SET rating_before = :rating_before, rating_after = :rating_after, unpaid = :unpaid,
                              verdict = :verdict, match_verdict = :match_verdict, skunks = :skunks
           WHERE game_id = :game_id AND seat = :seat""",
        list(rows),
    )


async def unread_hands(db: Database, guild_id: int, season: int) -> list[Row]:
    """The games and seats whose best hand is not stored, of everyone who has a voided result."""
    return await db.fetch(
        """SELECT game_id, seat FROM results INDEXED BY results_by_player
           WHERE season = ?2 AND hand IS NULL AND NOT voided AND player_id IN (
               SELECT player_id FROM results INDEXED BY results_voided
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


async def set_ratable(tx: Transaction, game_id: int) -> None:
    await tx.execute("UPDATE results SET ratable = 1 WHERE game_id = ?", (game_id,))
    await tx.execute(f"UPDATE results SET rated = {_NO_GUEST} WHERE game_id = ?", (game_id,))


async def rate_again(tx: Transaction, player_id: int) -> set[int]:
    """Recheck which of a row's games are rated, after it gains or loses an account. Returns their seasons."""
    rows = await fetch(
        tx,
        f"""UPDATE results SET rated = {_NO_GUEST}
            WHERE game_id IN (SELECT game_id FROM results WHERE player_id = ? AND ratable)
            RETURNING season""",
        (player_id,),
    )
    return {row[0] for row in rows}


async def export(db: Database, guild_id: int, before: tuple[int, int], limit: int) -> list[Row]:
    """A batch of a server's results, newest first. `before` is the last batch's (game, seat)."""
    return await db.fetch(
        f"""{_WITH_PEOPLE} FROM results INDEXED BY results_by_server {_PEOPLE}
            WHERE results.guild_id = ? AND (game_id, seat) < (?, ?)
            ORDER BY game_id DESC, seat DESC LIMIT ?""",
        (guild_id, *before, limit),
    )


async def forget_ratings(tx: Transaction, person_id: int) -> None:
    """Erase a person's ratings. Their results stay, because opponents' ratings are recounted from them."""
    await tx.execute(
        """UPDATE results SET rating_before = NULL, rating_after = NULL
           WHERE player_id IN (SELECT id FROM players WHERE person_id = ?)""",
        (person_id,),
    )
    await tx.execute("DELETE FROM ratings WHERE player_id = ?", (person_id,))


async def drop_private_games_of_nobody(tx: Transaction, person_id: int) -> None:
    """Delete a person's private games on real boards whose other player has been erased already."""
    await tx.execute(
        """DELETE FROM results WHERE game_id IN (
               SELECT game_id FROM results own WHERE player_id = ?1 AND guild_id = 0 AND source = 'reported'
               AND NOT EXISTS (SELECT 1 FROM results JOIN players ON id = player_id
                               WHERE game_id = own.game_id AND id != ?1 AND erased_at IS NULL))""",
        (person_id,),
    )
