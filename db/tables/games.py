"""Table games: their rows, seats, moves and messages."""

from collections.abc import Iterable, Mapping
from typing import Any

from db.database import Database, Row, Transaction, Writer
from db.errors import StorageError
from db.reading import Source, fetch
from db.tables import packing

Values = Mapping[str, Any]

# Spelt exactly as in the index, or SQLite would not use it.
_OPEN = "status IN ('lobby', 'playing')"

# The defaults for a game's row and a seat's row.
_GAME = {
    "policy": "server",
    "listed": True,
    "event_id": None,
    "event_game": None,
    "captions": None,
    "sealed": False,
    "opened_after": 0,
}
_SEAT = {"auto_play": False, "holiday_until": None, "unasked": False, "ahead": None}


def insert(writer: Writer, game: Values) -> int:
    cursor = writer.execute(
        """INSERT INTO games (guild_id, channel_id, thread_id, status, setup, follows, seed, next_seed, nonce,
                              note, created_at, ended_at, version, lateness, due_at, wake_at,
                              policy, listed, event_id, event_game, captions, sealed, opened_after)
           VALUES (:guild_id, :channel_id, :thread_id, :status, :setup, :follows, :seed, :next_seed, :nonce,
                   :note, :created_at, :ended_at, :version, :lateness, :due_at, :wake_at,
                   :policy, :listed, :event_id, :event_game, :captions, :sealed, :opened_after)""",
        {**_GAME, **game},
    )
    assert cursor.lastrowid is not None
    return cursor.lastrowid


def update(writer: Writer, game: Values) -> None:
    """Save a game that is exactly one version ahead of its row."""
    cursor = writer.execute(
        """UPDATE games SET thread_id = :thread_id, status = :status, setup = :setup, nonce = :nonce,
                            note = :note, ended_at = :ended_at, version = :version, lateness = :lateness,
                            due_at = :due_at, wake_at = :wake_at, listed = :listed, sealed = :sealed
           WHERE id = :id AND version = :version - 1""",
        {**_GAME, **game},
    )
    if cursor.rowcount != 1:
        raise StorageError(f"game {game['id']} was changed by something else")


def replace_seats(writer: Writer, game_id: int, seats: Iterable[Values]) -> None:
    writer.execute("DELETE FROM seats WHERE game_id = ?", (game_id,))
    writer.executemany(
        """INSERT INTO seats
           VALUES (:game_id, :seat, :user_id, :name, :level, :presence, :covered, :picked, :seated_in,
                   :auto_play, :holiday_until, :unasked, :ahead)""",
        [{**_SEAT, **seat, "game_id": game_id} for seat in seats],
    )


def add_move(writer: Writer, game_id: int, version: int, events: str) -> None:
    writer.execute("INSERT INTO moves VALUES (?, ?, ?)", (game_id, version, events))


async def load(db: Database, game_id: int) -> tuple[Row, list[Row], list[str]] | None:
    """A game's row, its seats and its moves in order."""
    game = await db.fetch_one("SELECT * FROM games WHERE id = ?", (game_id,))
    if game is None:
        return None
    seats = await db.fetch("SELECT * FROM seats WHERE game_id = ?", (game_id,))
    return game, seats, await packing.moves_of(db, game_id)


async def abandoned_lobbies(db: Database, closed_before: float, limit: int) -> list[int]:
    """Lobbies that closed with no game."""
    rows = await db.fetch(
        """SELECT id FROM games INDEXED BY games_abandoned
           WHERE status = 'cancelled' AND ended_at < ? AND event_id IS NULL
           AND NOT EXISTS (SELECT 1 FROM results WHERE game_id = games.id) LIMIT ?""",
        (closed_before, limit),
    )
    return [row["id"] for row in rows]


def delete(writer: Writer, game_ids: Iterable[int]) -> None:
    writer.executemany("DELETE FROM games WHERE id = ?", [(game_id,) for game_id in game_ids])


async def mark_broken(tx: Transaction, game_id: int) -> None:
    """Free the seats of a game that cannot be read. Its moves stay, for whoever can mend them."""
    await tx.execute(
        f"""UPDATE games SET status = iif({_OPEN}, 'broken', status), wake_at = NULL, drawn = version
            WHERE id = ?""",
        (game_id,),
    )
    await tx.execute("UPDATE seats SET seated_in = NULL, ahead = NULL WHERE game_id = ?", (game_id,))


async def seated_at(db: Database, user_id: int) -> list[Row]:
    """The unfinished games where a person sits, newest first."""
    return await db.fetch(
        """SELECT id, guild_id, channel_id, thread_id FROM seats INDEXED BY seats_taken
           JOIN games ON id = game_id WHERE user_id = ? AND seated_in IS NOT NULL ORDER BY id DESC""",
        (user_id,),
    )


async def invited_to(db: Database, user_id: int) -> list[int]:
    rows = await db.fetch(
        """SELECT id FROM seats INDEXED BY seats_invited CROSS JOIN games ON id = game_id
           WHERE user_id = ? AND presence = 'invited' AND status = 'lobby' AND NOT unasked""",
        (user_id,),
    )
    return [row["id"] for row in rows]


async def has_sat(db: Database, user_id: int) -> bool:
    return await db.fetch_one("SELECT 1 FROM seats WHERE user_id = ? LIMIT 1", (user_id,)) is not None


async def last_level(db: Database, user_id: int) -> str | None:
    """The level of a computer in the newest game where this person had one."""
    row = await db.fetch_one(
        """SELECT other.level FROM seats own CROSS JOIN seats other USING (game_id)
           WHERE own.user_id = ? AND other.level IS NOT NULL ORDER BY own.game_id DESC LIMIT 1""",
        (user_id,),
    )
    return row["level"] if row else None


async def open_in(
    db: Database, guild_id: int, channel_id: int | None = None, lobbies_only: bool = False
) -> list[int]:
    """The unfinished games of a server, or of one channel or thread, newest first."""
    rows = await db.fetch(
        f"""SELECT id FROM games INDEXED BY games_open WHERE guild_id = :guild AND {_OPEN}
            AND (:channel IS NULL OR :channel IN (channel_id, thread_id))
            AND (status = 'lobby' OR NOT :lobbies_only) ORDER BY id DESC""",
        {"guild": guild_id, "channel": channel_id, "lobbies_only": lobbies_only},
    )
    return [row["id"] for row in rows]


async def latest_finished(
    db: Database, user_id: int, guild_id: int | None, or_in: int | None = None
) -> int | None:
    row = await db.fetch_one(
        """SELECT id FROM seats CROSS JOIN games ON id = game_id
           WHERE user_id = :user AND status = 'finished' AND NOT sealed
           AND (:guild IS NULL OR guild_id IN (:guild, :or_in))
           ORDER BY ended_at DESC, id DESC LIMIT 1""",
        {"user": user_id, "guild": guild_id, "or_in": or_in},
    )
    return row["id"] if row else None


async def rematch_of(db: Database, game_id: int) -> int | None:
    row = await db.fetch_one("SELECT id FROM games WHERE follows = ? AND status != 'cancelled'", (game_id,))
    return row["id"] if row else None


async def of_event(db: Database, event_id: int, number: int | None = None) -> list[int]:
    """An event's games in its own order, or the one to which it gave this number."""
    rows = await db.fetch(
        """SELECT id FROM games WHERE event_id = ?1 AND event_game BETWEEN coalesce(?2, -1 << 62)
           AND coalesce(?2, 1 << 62) ORDER BY event_game""",
        (event_id, number),
    )
    return [row["id"] for row in rows]


async def sealed_in(db: Database, event_id: int) -> list[int]:
    rows = await db.fetch("SELECT id FROM games WHERE event_id = ? AND sealed", (event_id,))
    return [row["id"] for row in rows]


async def mark_restored(tx: Transaction) -> list[int]:
    """Mark the games in play as restored, and return their ids. Raising the version has each redrawn."""
    # What was chosen ahead may have been changed or cancelled since the backup.
    await tx.execute("UPDATE seats SET ahead = NULL WHERE ahead IS NOT NULL")
    rows = await tx.execute_fetchall(
        "UPDATE games SET restored = 1, version = version + 1 WHERE status = 'playing' RETURNING id"
    )
    return [row["id"] for row in rows]


async def cancel_lobbies(tx: Transaction, note: str, now: float) -> None:
    await tx.execute(
        "UPDATE seats SET seated_in = NULL WHERE game_id IN (SELECT id FROM games WHERE status = 'lobby')"
    )
    await tx.execute(
        """UPDATE games SET status = 'cancelled', note = ?, ended_at = ?, due_at = NULL, wake_at = NULL,
           version = version + 1 WHERE status = 'lobby'""",
        (note, now),
    )


async def replace_unused_seeds(tx: Transaction) -> None:
    """Replace each unused rematch seed, which may have been used and published since the backup."""
    await tx.execute(
        """UPDATE games SET next_seed = lower(hex(randomblob(32))) WHERE id NOT IN (
                SELECT follows FROM games WHERE follows IS NOT NULL AND status IN ('playing', 'finished'))"""
    )


async def soonest(db: Database, limit: int) -> list[Row]:
    """The games that next need the bot's attention."""
    return await db.fetch(
        "SELECT id, wake_at FROM games WHERE wake_at IS NOT NULL ORDER BY wake_at LIMIT ?", (limit,)
    )


async def undrawn(db: Database, after: int, limit: int) -> list[int]:
    """Games whose latest move may not have reached Discord, or that have a message half moved."""
    rows = await db.fetch(
        """SELECT id FROM games INDEXED BY games_to_draw WHERE drawn < version AND id > ?1
           UNION SELECT game_id FROM messages INDEXED BY messages_moving
           WHERE (moving_after OR replaces) AND game_id > ?1 ORDER BY 1 LIMIT ?2""",
        (after, limit),
    )
    return [row["id"] for row in rows]


async def mark_drawn(tx: Transaction, versions: Mapping[int, int]) -> None:
    await tx.executemany("UPDATE games SET drawn = max(drawn, ?2) WHERE id = ?1", list(versions.items()))


async def messages(db: Database, game_id: int) -> list[Row]:
    return await db.fetch("SELECT * FROM messages WHERE game_id = ?", (game_id,))


def save_message(writer: Writer, message: Values) -> None:
    """Save where a message is, unless an erasure has removed its seat or conversation meanwhile."""
    writer.execute(
        """INSERT OR REPLACE INTO messages
           SELECT id, :slot, :channel_id, :message_id, :deal, :told, :moving_after, :replaces FROM games
           WHERE id = :game_id AND iif(:slot < 0, listed, EXISTS (
               SELECT 1 FROM seats WHERE game_id = :game_id AND seat = :slot AND user_id IS NOT NULL
           ))""",
        message,
    )


def pass_messages(writer: Writer, from_game: int, to_game: int) -> None:
    """Give a game's messages to the match's next game, wherever that has none of its own."""
    writer.execute(
        "UPDATE OR IGNORE messages SET game_id = ?, deal = 0, told = 0 WHERE game_id = ?",
        (to_game, from_game),
    )


def forget_message(writer: Writer, game_id: int, slot: int) -> None:
    writer.execute("DELETE FROM messages WHERE game_id = ? AND slot = ?", (game_id, slot))


async def games_of(db: Database, user_id: int) -> list[Row]:
    """Every game that names a person, even as invited, and whether it is unfinished."""
    return await db.fetch(
        f"SELECT id, {_OPEN} AS open FROM seats CROSS JOIN games ON id = game_id WHERE user_id = ?",
        (user_id,),
    )


async def forget_conversations(tx: Transaction, user_id: int, game_ids: Iterable[int]) -> None:
    """Erase the channel ids of closed tables outside any server, which would show who met there."""
    closed = f"guild_id = 0 AND NOT {_OPEN}"
    for game_id in game_ids:
        if (
            await tx.execute(
                f"UPDATE games SET channel_id = 0, listed = 0 WHERE id = ? AND {closed}", (game_id,)
            )
        ).rowcount:
            await tx.execute("DELETE FROM messages WHERE game_id = ? AND slot < 0", (game_id,))
    # This also takes the lobbies that everyone left, which name nobody but still have their channel.
    await tx.execute(
        f"""DELETE FROM games WHERE {closed}
            AND NOT EXISTS (SELECT 1 FROM seats WHERE game_id = games.id AND user_id != ?)""",
        (user_id,),
    )


async def forget_user(tx: Transaction, user_id: int, name: str) -> None:
    """Leave a nameless seat, so that the others keep their games whole."""
    await tx.execute(
        "DELETE FROM messages WHERE (game_id, slot) IN (SELECT game_id, seat FROM seats WHERE user_id = ?)",
        (user_id,),
    )
    await tx.execute(
        """UPDATE seats SET user_id = NULL, name = ?, seated_in = NULL, auto_play = 0, holiday_until = NULL
           WHERE user_id = ?""",
        (name, user_id),
    )


async def names_at_events(source: Source, guild_id: int) -> list[Row]:
    """Each `user_id` and `name` that has sat at the table of one of a server's events."""
    return await fetch(
        source,
        """SELECT DISTINCT user_id, name FROM games CROSS JOIN seats ON game_id = id
           WHERE guild_id = ? AND event_id IS NOT NULL AND user_id IS NOT NULL""",
        (guild_id,),
    )


async def use_account_name(tx: Transaction, guild_id: int, user_id: int, name: str) -> list[int]:
    """Replace this name with the account's own on its seats in a server. Returns those games' ids."""
    rows = await fetch(
        tx,
        """UPDATE seats SET name = (SELECT account_name FROM players WHERE (user_id, guild_id) = (?2, ?1))
           WHERE user_id = ?2 AND name = ?3 AND (SELECT guild_id FROM games WHERE id = game_id) = ?1
           RETURNING game_id""",
        (guild_id, user_id, name),
    )
    return [row[0] for row in rows]
