"""Taking a player's name and account out of their rows, and keeping them out after a restore."""

from collections.abc import Callable

from bot.players import names
from bot.players.directory import Directory, PlayerRow
from bot.runtime.places import OPEN_CLUB
from db import Transaction, bans, erasures, players
from db.club import cards
from db.standings import results
from db.tables import games

# Tells whether an account's id, or one of the texts below, is in a list of erasures.
WasErased = Callable[[int | str], bool]


def erased_name(guild_id: int, key: str) -> str:
    """The entry in the list of erasures for a roster's name. A row's id would not survive a restore."""
    return f"guest {guild_id} {key}"


def _names_listed(user_id: int) -> str:
    """An entry which says that an account's roster names are in the list too. Version 1.2 left them out."""
    return f"names of {user_id}"


async def list_names(tx: Transaction, guild_id: int, person_id: int) -> None:
    for spelling in await players.spellings_of(tx, person_id):
        await erasures.add(tx, erased_name(guild_id, spelling["key"]))


async def list_account(tx: Transaction, user_id: int) -> None:
    await erasures.add(tx, user_id)
    await erasures.add(tx, _names_listed(user_id))
    for account in await players.accounts(tx, user_id):
        await list_names(tx, account["guild_id"], account["id"])


async def erase_account(tx: Transaction, user_id: int, now: float) -> list[int]:
    """Erase an account in every server. Returns the ids of the games in which a seat was renamed."""
    game_ids = []
    for account in await players.accounts(tx, user_id):
        if account["removed"] and account["guild_id"] != OPEN_CLUB:
            await bans.keep(tx, account["guild_id"], user_id)
        game_ids += await erase(tx, account["guild_id"], account["id"], now)
    return game_ids


async def erase(tx: Transaction, guild_id: int, person_id: int, now: float) -> list[int]:
    """Erase a person's names and account. Returns the ids of the games in which a seat was renamed.

    Such a seat showed the erased name because the name was once linked to the seat's account.
    """
    directory, spellings = await Directory.read(tx, guild_id), await players.spellings_of(tx, person_id)
    for key, row_id in spellings:
        await players.unspell(tx, key, row_id)
        await players.spell(tx, guild_id, directory.hashed(key), row_id)
    if (own := directory.rows.get(person_id)) and own.name and not directory.keys_of(person_id):
        # A member's own name, which the club's sheets may have too.
        await players.spell(tx, guild_id, directory.hashed(names.key(own.name)), person_id)
    game_ids, keys = [], {spelling["key"] for spelling in spellings}
    for user_id, name in await games.names_at_events(tx, guild_id) if keys else ():
        if names.key(name) in keys:
            game_ids += await games.use_account_name(tx, guild_id, user_id, name)
    await players.erase(tx, person_id, now, await results.season(tx, guild_id))
    await cards.want_board(tx, guild_id, await cards.seasons_of_person(tx, person_id))
    return game_ids


def erased_since(directory: Directory, was_erased: WasErased) -> set[int]:
    """The rows of a restored backup that have been erased since it was made.

    Each row is judged by itself, because a link in the backup may have been undone before the erasure.
    """

    def is_listed(row: PlayerRow) -> bool:
        account = directory.of_row(row.id).user_id
        if account and was_erased(account) and (row.user_id or not was_erased(_names_listed(account))):
            return True
        # A later name may have passed to someone else since, but a row never loses its first.
        keys = () if row.user_id else directory.keys_of(row.id)[:1]
        return any(was_erased(erased_name(directory.guild_id, key)) for key in keys)

    return {row.id for row in directory.rows.values() if row.erased_at is None and is_listed(row)}
