"""A club's nights, the cards that events gave, and the changes that organisers have made to them."""

from collections.abc import Iterable, Sequence

from db.database import Row, Transaction
from db.reading import Source, fetch, fetch_column, fetch_one

_NIGHTS = "nights WHERE guild_id = ? AND season = ?"
_ROWS_OF_PERSON = "(SELECT id FROM players WHERE person_id = ?1)"
_STANDS = "(import_id IS NULL OR (SELECT stands FROM club_imports WHERE id = import_id))"


async def nights(source: Source, guild_id: int, season: int, after: int, limit: int) -> list[Row]:
    """A batch of a season's nights, each with whether its event is `unfinished`, and the event's `name`."""
    return await fetch(
        source,
        f"""SELECT id, season, day, undated, event_id, games,
                   (SELECT stage = 'running' OR stage = 'cancelled' AND EXISTS (
                        SELECT 1 FROM event_fixtures WHERE event_id = events.id AND basis IS NOT NULL
                    ) FROM events WHERE id = event_id) AS unfinished,
                   (SELECT json_extract(plan, '$.name') FROM events WHERE id = event_id) AS name
            FROM {_NIGHTS} AND id > ? ORDER BY id LIMIT ?""",
        (guild_id, season, after, limit),
    )


async def event_cards(source: Source, guild_id: int, season: int) -> list[Row]:
    sql = f"SELECT * FROM event_cards WHERE night_id IN (SELECT id FROM {_NIGHTS})"
    return await fetch(source, sql, (guild_id, season))


async def changes(source: Source, guild_id: int, season: int, after: int, limit: int) -> list[Row]:
    """The next of a season's changes, in the order that they were made."""
    return await fetch(
        source,
        f"""SELECT * FROM card_changes WHERE id IN (
                SELECT id FROM card_changes WHERE night_id IN (SELECT id FROM {_NIGHTS}) AND id > ?
                ORDER BY id LIMIT ?
            ) ORDER BY id""",
        (guild_id, season, after, limit),
    )


async def unusable_rows(source: Source, guild_id: int, season: int) -> list[Row]:
    sql = f"""SELECT night_id, import_id, mark, waits FROM unusable_rows
              WHERE night_id IN (SELECT id FROM {_NIGHTS}) ORDER BY id"""
    return await fetch(source, sql, (guild_id, season))


async def add_unusable_rows(tx: Transaction, rows: Iterable[Sequence[object]]) -> None:
    """Insert rows that have every column after `id`."""
    await tx.executemany("INSERT INTO unusable_rows VALUES (NULL, ?, ?, ?, ?)", list(rows))


async def seasons(source: Source, guild_id: int) -> list[int]:
    """The seasons that have nights."""
    return await fetch_column(source, "SELECT DISTINCT season FROM nights WHERE guild_id = ?", (guild_id,))


async def season_of(source: Source, guild_id: int, night_id: int) -> int | None:
    sql = "SELECT season FROM nights WHERE id = ? AND guild_id = ?"
    row = await fetch_one(source, sql, (night_id, guild_id))
    return row[0] if row else None


async def filled(source: Source, guild_id: int) -> list[int]:
    """The seasons that have cards."""
    return await fetch_column(
        source,
        f"""SELECT season FROM (SELECT DISTINCT season FROM nights WHERE guild_id = ?1) own WHERE EXISTS (
                SELECT 1 FROM nights WHERE (guild_id, season) = (?1, own.season)
                AND (EXISTS (SELECT 1 FROM event_cards WHERE night_id = nights.id)
                     OR EXISTS (SELECT 1 FROM card_changes WHERE night_id = nights.id AND {_STANDS})))""",
        (guild_id,),
    )


async def seasons_of_person(source: Source, person_id: int) -> set[int]:
    """The seasons in which a person has ever had a card."""
    rows = await fetch(
        source,
        f"""SELECT DISTINCT season FROM nights WHERE id IN (
                SELECT night_id FROM event_cards WHERE player_id IN {_ROWS_OF_PERSON}
                UNION SELECT night_id FROM card_changes WHERE player_id IN {_ROWS_OF_PERSON})""",
        (person_id,),
    )
    return {row[0] for row in rows}


async def add_night(
    tx: Transaction,
    guild_id: int,
    season: int,
    day: str,
    *,
    undated: bool,
    event_id: int | None = None,
    games: int | None = None,
) -> int:
    cursor = await tx.execute(
        "INSERT INTO nights VALUES (NULL, ?, ?, ?, ?, ?, ?)",
        (guild_id, season, day, undated, event_id, games),
    )
    return cursor.lastrowid or 0


async def night_of_event(source: Source, event_id: int) -> int | None:
    row = await fetch_one(source, "SELECT id FROM nights WHERE event_id = ?", (event_id,))
    return row[0] if row else None


async def set_event_cards(tx: Transaction, night_id: int, rows: Iterable[Sequence[object]]) -> None:
    """Replace a night's cards from its event. Each row has the columns that follow `night_id`."""
    await tx.execute("DELETE FROM event_cards WHERE night_id = ?", (night_id,))
    await tx.executemany(
        "INSERT OR IGNORE INTO event_cards VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(night_id, *row) for row in rows],
    )


async def note_replaced(tx: Transaction, night_id: int) -> None:
    """Mark the cards entered by hand while an event ran as replacing the ones that it has now given."""
    await tx.execute(
        """UPDATE card_changes SET replaces = (
               SELECT printf('%d %d %d %d', own.player_id, own.points, own.won, own.spread)
               FROM event_cards own JOIN players ON players.id = own.player_id
               WHERE night_id = ?1
               AND person_id = (SELECT person_id FROM players WHERE id = card_changes.player_id)
           ) WHERE night_id = ?1 AND replaces IS NULL AND points IS NOT NULL""",
        (night_id,),
    )


async def replaced_in_event(source: Source, event_id: int) -> list[str]:
    """What each change to an event's own cards `replaces`."""
    rows = await fetch(
        source,
        f"""SELECT replaces FROM nights JOIN card_changes ON night_id = nights.id
            WHERE event_id = ? AND replaces IS NOT NULL AND {_STANDS}""",
        (event_id,),
    )
    return [row[0] for row in rows]


async def add_changes(tx: Transaction, rows: Iterable[Sequence[object]]) -> None:
    """Insert rows that have every column after `id`."""
    await tx.executemany("INSERT INTO card_changes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", list(rows))


async def drop_ended_merges(tx: Transaction, person_id: int) -> None:
    """After an unmerge, delete the merge's removals, so that the cards which it set aside count again."""
    await tx.execute(
        f"DELETE FROM card_changes WHERE player_id IN {_ROWS_OF_PERSON} AND kept_id NOT IN {_ROWS_OF_PERSON}",
        (person_id,),
    )
    # Nor does their card still replace the other person's from an event, unless an organiser moved it.
    await tx.execute(
        f"""UPDATE card_changes AS own SET replaces = NULL WHERE player_id IN {_ROWS_OF_PERSON}
            AND CAST(replaces AS INTEGER) NOT IN {_ROWS_OF_PERSON} AND NOT EXISTS (
                SELECT 1 FROM card_changes WHERE (night_id, replaces) = (own.night_id, own.replaces)
                AND points IS NULL AND kept_id IS NULL AND player_id NOT IN {_ROWS_OF_PERSON})""",
        (person_id,),
    )


async def backlog(source: Source, limit: int) -> list[int]:
    """Events from before an upgrade, whose nights and cards have yet to be entered."""
    return await fetch_column(source, "SELECT event_id FROM club_backlog ORDER BY event_id LIMIT ?", (limit,))


async def clear_backlog(tx: Transaction, up_to: int) -> None:
    await tx.execute("DELETE FROM club_backlog WHERE event_id <= ?", (up_to,))


async def want_board(tx: Transaction, guild_id: int, seasons: Iterable[int]) -> None:
    """Mark these seasons' `club` leaderboards to be counted again."""
    await tx.executemany(
        "INSERT INTO club_boards_due VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET revision = revision + 1",
        [(guild_id, season) for season in seasons],
    )


async def next_board(source: Source, guild_id: int | None) -> Row | None:
    sql = "SELECT * FROM club_boards_due WHERE guild_id = coalesce(?, guild_id)"
    return await fetch_one(source, sql, (guild_id,))


async def board_counted(tx: Transaction, guild_id: int, season: int, revision: int) -> bool:
    """Clear the mark from `want_board`. Returns False, and leaves it, if the cards have changed since."""
    sql = "DELETE FROM club_boards_due WHERE guild_id = ? AND season = ? AND revision = ?"
    return (await tx.execute(sql, (guild_id, season, revision))).rowcount > 0


async def erase_server(tx: Transaction, guild_id: int) -> None:
    for table in ("nights", "club_imports", "club_boards_due"):
        await tx.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
