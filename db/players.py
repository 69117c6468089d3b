"""Players: the one row that entries, results, cards and ratings point at, and the names that find it.

Rows that Link or Merge has joined are one person, and share a `person_id`. The view `people` gives each
row its person's account and names.
"""

from collections.abc import Iterable

from db import bans
from db.database import Row, Transaction
from db.reading import Source, fetch, fetch_column, fetch_one

# SQL for every row of the person who has the account `:user`, in the server `:guild` or in any.
OF_ACCOUNT = """(SELECT id FROM players WHERE person_id =
                 (SELECT id FROM players WHERE user_id = :user AND guild_id = :guild))"""
OF_ACCOUNT_ANYWHERE = """(SELECT id FROM players WHERE person_id IN
                          (SELECT id FROM players WHERE user_id = :user))"""


async def account(source: Source, guild_id: int, user_id: int) -> Row | None:
    """An account's own row in a server. Its `id` is also its person's."""
    sql = "SELECT * FROM players WHERE user_id = ? AND guild_id = ?"
    return await fetch_one(source, sql, (user_id, guild_id))


async def accounts(source: Source, user_id: int) -> list[Row]:
    """An account's rows in every server."""
    return await fetch(source, "SELECT * FROM players WHERE user_id = ? ORDER BY guild_id", (user_id,))


async def add_account(tx: Transaction, guild_id: int, user_id: int, name: str | None) -> int:
    """Add an account's row if it has none, and return its id. One that exists keeps its name."""
    if row := await account(tx, guild_id, user_id):
        return int(row["id"])
    # A negative id is the open club's, where nobody is listed until they join.
    removed = await bans.take(tx, guild_id, user_id) or guild_id < 0
    cursor = await tx.execute(
        "INSERT INTO players (guild_id, member, user_id, account_name, removed) VALUES (?, 1, ?, ?, ?)",
        (guild_id, user_id, name, removed),
    )
    return cursor.lastrowid or 0


async def save_account(tx: Transaction, guild_id: int, user_id: int, name: str) -> int:
    """Add an account's row if it has none, and store the name that it has just used."""
    await rename_account(tx, guild_id, user_id, name)
    return await add_account(tx, guild_id, user_id, name)


async def rename_account(tx: Transaction, guild_id: int, user_id: int, name: str) -> None:
    """Update an account's name, if it is stored."""
    await tx.execute(
        "UPDATE players SET account_name = ? WHERE user_id = ? AND guild_id = ?", (name, user_id, guild_id)
    )


async def account_name(source: Source, guild_id: int, user_id: int) -> str | None:
    row = await account(source, guild_id, user_id)
    return row["account_name"] if row else None


async def accounts_like(source: Source, guild_id: int, part: str, limit: int = -1) -> list[Row]:
    """The id and the name of each account whose name holds this text."""
    return await fetch(
        source,
        """SELECT user_id, account_name FROM players WHERE guild_id = ? AND user_id IS NOT NULL
           AND instr(lower(account_name), lower(?)) ORDER BY account_name LIMIT ?""",
        (guild_id, part, limit),
    )


async def person(source: Source, player_id: int) -> Row:
    row = await fetch_one(source, "SELECT * FROM people WHERE player_id = ?", (player_id,))
    assert row
    return row


async def of_roster(source: Source, guild_id: int) -> list[Row]:
    """The rows that are on a server's roster, are joined to one that is, or have been erased."""
    return await fetch(
        source,
        """SELECT id, name, user_id, account_name, joined_to, person_id, removed, erased_at, erased_in,
                  member
           FROM players WHERE guild_id = ? AND coalesce(name, joined_to, erased_at) IS NOT NULL
           ORDER BY id""",
        (guild_id,),
    )


async def in_use(source: Source, player_id: int) -> bool:
    """Whether a row has been entered in an event or given a card."""
    sql = """SELECT 1 FROM event_entrants WHERE player_id = ?1
             UNION ALL SELECT 1 FROM card_changes WHERE player_id = ?1"""
    return await fetch_one(source, f"{sql} LIMIT 1", (player_id,)) is not None


async def add_guest(
    tx: Transaction, guild_id: int, name: str, import_id: int | None, joined_to: int | None
) -> int:
    cursor = await tx.execute(
        """INSERT INTO players (guild_id, name, import_id, joined_to, imported_to, person_id)
           VALUES (?1, ?2, ?3, ?4, ?4, coalesce((SELECT person_id FROM players WHERE id = ?4), 0))""",
        (guild_id, name, import_id, joined_to),
    )
    return cursor.lastrowid or 0


async def set_name(tx: Transaction, player_id: int, name: str) -> None:
    await tx.execute("UPDATE players SET name = ? WHERE id = ?", (name, player_id))


async def set_joined(tx: Transaction, player_id: int, joined_to: int | None) -> None:
    await tx.execute("UPDATE players SET joined_to = ? WHERE id = ?", (joined_to, player_id))


async def set_person(tx: Transaction, player_ids: Iterable[int], person_id: int) -> None:
    rows = [(person_id, player_id) for player_id in player_ids]
    await tx.executemany("UPDATE players SET person_id = ? WHERE id = ?", rows)


async def set_import(tx: Transaction, player_id: int, import_id: int | None) -> None:
    await tx.execute("UPDATE players SET import_id = ? WHERE id = ?", (import_id, player_id))


async def spellings(source: Source, guild_id: int) -> list[Row]:
    """Each `key` with its `player_id`, oldest first."""
    sql = "SELECT key, player_id FROM spellings WHERE guild_id = ? ORDER BY rowid"
    return await fetch(source, sql, (guild_id,))


async def spellings_of(source: Source, person_id: int) -> list[Row]:
    sql = "SELECT key, player_id FROM players JOIN spellings ON player_id = id WHERE person_id = ?"
    return await fetch(source, sql, (person_id,))


async def servers_with_spellings(source: Source) -> list[int]:
    return await fetch_column(source, "SELECT DISTINCT guild_id FROM spellings")


async def spell(tx: Transaction, guild_id: int, key: str, player_id: int) -> None:
    await tx.execute("INSERT OR IGNORE INTO spellings VALUES (?, ?, ?)", (guild_id, key, player_id))


async def unspell(tx: Transaction, key: str, player_id: int) -> None:
    await tx.execute("DELETE FROM spellings WHERE player_id = ? AND key = ?", (player_id, key))


async def erase(tx: Transaction, person_id: int, now: float, season: int) -> None:
    """Blank a person's names and account. The rows stay, so that everyone else's records stay whole."""
    await tx.execute(
        """UPDATE players SET user_id = NULL, account_name = NULL, name = NULL, erased_at = ?, erased_in = ?
           WHERE person_id = ?""",
        (now, season, person_id),
    )


async def erased(source: Source, guild_id: int) -> set[int]:
    sql = "SELECT id FROM players WHERE guild_id = ? AND erased_at IS NOT NULL"
    return set(await fetch_column(source, sql, (guild_id,)))


async def erase_server(tx: Transaction, guild_id: int) -> None:
    for table in ("players", "bans"):
        await tx.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
