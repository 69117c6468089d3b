"""Games on real boards that wait for an opponent to confirm them."""

from collections.abc import Iterable, Mapping
from typing import Any

from db.database import Row, Transaction
from db.reading import Source, fetch

_SEATS = "SELECT * FROM reports JOIN report_seats ON report_id = id"


async def insert(tx: Transaction, report: Mapping[str, Any], people: Iterable[tuple[int, str]]) -> None:
    await tx.execute(
        """INSERT INTO reports (id, guild_id, score, their_score, event_id, event_number, lapses_at)
           VALUES (:id, :guild_id, :score, :their_score, :event_id, :event_number, :lapses_at)""",
        report,
    )
    await tx.executemany(
        "INSERT INTO report_seats VALUES (?, ?, ?, ?)",
        [(report["id"], seat, *person) for seat, person in enumerate(people)],
    )


async def set_message(tx: Transaction, report_id: int, channel_id: int, message_id: int) -> None:
    await tx.execute(
        "UPDATE reports SET channel_id = ?, message_id = ? WHERE id = ?", (channel_id, message_id, report_id)
    )


async def naming(source: Source, guild_id: int, user_id: int) -> list[Row]:
    """A row for each seat of each report that a person is in."""
    return await fetch(
        source,
        f"""{_SEATS} WHERE guild_id = ? AND id IN (SELECT report_id FROM report_seats WHERE user_id = ?)
            ORDER BY id, seat""",
        (guild_id, user_id),
    )


async def by_id(source: Source, guild_id: int, report_id: int) -> list[Row]:
    return await fetch(source, f"{_SEATS} WHERE id = ? AND guild_id = ? ORDER BY seat", (report_id, guild_id))


async def of_event(source: Source, guild_id: int, event_id: int) -> list[Row]:
    sql = f"{_SEATS} WHERE event_id = ? AND guild_id = ? ORDER BY id, seat"
    return await fetch(source, sql, (event_id, guild_id))


async def soonest(source: Source) -> list[Row]:
    """The seats of the report that lapses next."""
    sql = f"{_SEATS} WHERE id = (SELECT id FROM reports ORDER BY lapses_at LIMIT 1) ORDER BY seat"
    return await fetch(source, sql)


async def delete(tx: Transaction, report_id: int) -> None:
    await tx.execute("DELETE FROM reports WHERE id = ?", (report_id,))


async def delete_of_fixture(tx: Transaction, event_id: int, number: int) -> None:
    await tx.execute("DELETE FROM reports WHERE event_id = ? AND event_number = ?", (event_id, number))


async def keep_post(tx: Transaction, game_id: int, channel_id: int, message_id: int) -> None:
    await tx.execute("INSERT INTO report_posts VALUES (?, ?, ?)", (game_id, channel_id, message_id))


async def voided_posts(source: Source) -> list[Row]:
    return await fetch(
        source,
        """SELECT report_posts.*, guild_id FROM results INDEXED BY results_voided
           JOIN report_posts USING (game_id) WHERE voided AND seat = 0""",
    )


async def drop_post(tx: Transaction, game_id: int) -> None:
    await tx.execute("DELETE FROM report_posts WHERE game_id = ?", (game_id,))


async def forget_user(tx: Transaction, user_id: int) -> None:
    await tx.execute(
        "DELETE FROM reports WHERE id IN (SELECT report_id FROM report_seats WHERE user_id = ?)", (user_id,)
    )


async def erase_server(tx: Transaction, guild_id: int) -> None:
    await tx.execute("DELETE FROM reports WHERE guild_id = ?", (guild_id,))
