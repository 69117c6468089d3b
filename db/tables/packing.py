"""A game's moves: a row each while it is played, and one compressed row once it has finished."""

import bz2
import sqlite3
from collections.abc import Iterable
from typing import Any

from db.database import Database, Writer

# One statement, so that a game being packed is read wholly before or wholly after.
# As bytes, so that damaged text fails in the caller's parser and not in the middle of the query.
_MOVES = """SELECT NULL AS version, CAST(moves AS BLOB) FROM packed_moves WHERE game_id = ?1
            UNION ALL SELECT version, CAST(events AS BLOB) FROM moves WHERE game_id = ?1 ORDER BY version"""


async def moves_of(db: Database, game_id: int) -> list[str]:
    """A game's moves in order. Damage comes back as a move that cannot be parsed."""
    return _texts(await db.fetch(_MOVES, (game_id,)))


def read_moves(connection: sqlite3.Connection, game_id: int) -> list[str]:
    """`moves_of`, for a plain connection."""
    return _texts(connection.execute(_MOVES, (game_id,)))


def pack(writer: Writer, game_id: int) -> None:
    """Compress a game's moves into one row. They are not parsed, so even a damaged one is kept."""
    if moves := _unpacked(writer.execute(_MOVES, (game_id,))):
        packed = bz2.compress(b"\n".join(moves), compresslevel=1)
        writer.execute("INSERT OR REPLACE INTO packed_moves VALUES (?, ?)", (game_id, packed))
        writer.execute("DELETE FROM moves WHERE game_id = ?", (game_id,))
    # A relaxed game has an alert for each turn. None of those can come due again.
    writer.execute(
        "DELETE FROM alerts WHERE game_id = ? AND message_id = 0 AND key GLOB 'game:*:turn:*'", (game_id,)
    )


async def unpacked_games(db: Database, after: int, limit: int) -> list[int]:
    """Finished games that still have a row for each move. It reads one move of each."""
    rows = await db.fetch(
        """WITH RECURSIVE with_moves (game_id) AS (
               SELECT min(game_id) FROM moves WHERE game_id > ?
               UNION ALL
               SELECT (SELECT min(game_id) FROM moves WHERE game_id > with_moves.game_id)
               FROM with_moves WHERE game_id IS NOT NULL
           )
           SELECT id FROM with_moves CROSS JOIN games ON id = game_id
           WHERE status = 'finished' LIMIT ?""",
        (after, limit),
    )
    return [row["id"] for row in rows]


def _texts(rows: Iterable[Any]) -> list[str]:
    return [move.decode(errors="replace") for move in _unpacked(rows)]


def _unpacked(rows: Iterable[Any]) -> list[bytes]:
    moves: list[bytes] = []
    for version, data in rows:
        try:
            moves += bz2.decompress(data).split(b"\n") if version is None else [data]
        except (OSError, ValueError):
            moves.append(data)
    return moves
