"""Finding a club's players, and adding them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.club.store import ServerLocks
from bot.players import names
from bot.players.directory import Directory
from bot.players.people import Person, Player
from bot.runtime.errors import Refused
from bot.runtime.text import escape
from db import Database, Transaction, players

MOST_AT_ONCE = 200
# Typed before a name, this adds a new player even if the name is close to another's.
_NEW = "+"
# Typed before a name, this means the member who goes by it on Discord.
_MEMBER = "@"
_LIST_MARK = re.compile(r"^(?:\d+[.)]|[-*•])\s+")


class Added(NamedTuple):
    new: list[Player]
    known: list[Player]
    # For each name that was not added, a sentence that says why.
    refused: list[str]


class Roster:
    def __init__(self, db: Database, locks: ServerLocks) -> None:
        self._db = db
        self._locks = locks

    async def players(self, guild_id: int) -> list[Player]:
        directory = await Directory.read(self._db, guild_id)
        return sorted(directory.players, key=lambda player: names.key(player.name))

    async def get(self, guild_id: int, player_id: int) -> Player:
        return (await Directory.read(self._db, guild_id)).get(player_id)

    async def find(self, guild_id: int, text: str) -> Player | None:
        """The player who has this name, in any spelling."""
        directory = await Directory.read(self._db, guild_id)
        return _named(directory, text) or _named(directory, _MEMBER + text.strip())

    async def find_or_add(self, guild_id: int, text: str) -> Player:
        """Refuses a name that is only near another, unless it starts with a plus."""
        async with self._locks.of(guild_id), self._db.transaction() as tx:
            return await _find_or_add(tx, await Directory.read(tx, guild_id), text)

    async def add(self, guild_id: int, text: str, members: Sequence[Person] = ()) -> Added:
        """Add these members, and a guest for each name in a list that is not on the roster yet."""
        if len(typed := _listed_names(text)) > MOST_AT_ONCE:
            raise Refused(f"Add {MOST_AT_ONCE} players at most at a time.")
        added = Added([], [], [])
        async with self._locks.of(guild_id), self._db.transaction() as tx:
            directory = await Directory.read(tx, guild_id)
            # Names in one list are different people, so check for near misses only against earlier players.
            before = {player.person_id for player in directory.players}
            found = [await directory.add_member(tx, member) for member in members]
            for name in typed:
                try:
                    found.append(await _find_or_add(tx, directory, name, before))
                except Refused as refusal:
                    added.refused.append(str(refusal))
            for player in found:
                # Added by hand now, so keep them even if the import that first brought them is taken back.
                await players.set_import(tx, player.id, None)
        for player in dict.fromkeys(found):
            (added.known if player.person_id in before else added.new).append(player)
        return added

    async def suggest(self, guild_id: int, typed: str, limit: int) -> list[tuple[str, str]]:
        """For Discord's autocomplete: labels, each with the text that finds or adds that player."""
        directory, words = await Directory.read(self._db, guild_id), names.key(typed).split()
        ordered = sorted(directory.players, key=lambda player: (bool(player.user_id), names.key(player.name)))
        found = [player for player in ordered if all(word in names.key(player.name) for word in words)]
        if words:
            found = [*filter(None, [directory.look_alike(typed)]), *found, *directory.near(typed)]
        texts = (
            player.name if directory.named_by_organiser(player) else _MEMBER + player.name
            for player in dict.fromkeys(found)
        )
        choices = [(text, text) for text in texts]
        with suppress(Refused):
            alike = directory.look_alike(name := names.tidy(typed.lstrip(_NEW)))
            if not (alike and directory.named_by_organiser(alike)):
                return [*choices[: limit - 1], (f"New player: {name}", _NEW + name)]
        return choices[:limit]


def _named(directory: Directory, text: str) -> Player | None:
    for player in directory.players:
        if player.user_id and _MEMBER + player.name == text.strip():
            return player
    # An entry points at the row of the name that was typed, and so follows it if a merge is undone.
    return directory.of_row(row_id)._replace(id=row_id) if (row_id := directory.row_spelt(text)) else None


async def _find_or_add(
    tx: Transaction, directory: Directory, text: str, among: set[int] | None = None
) -> Player:
    is_new = text.strip().startswith(_NEW)
    if known := _named(directory, text):
        return known
    try:
        name = names.tidy(text.strip().removeprefix(_NEW))
    except Refused as refusal:
        raise Refused(f"{escape(text)}: {refusal}") from None
    alike = directory.look_alike(name)
    if not is_new and alike and not directory.named_by_organiser(alike):
        raise Refused(
            f"A member goes by {escape(alike.name)}. If you mean them, pick them from the list. "
            f"For someone new, write a plus first: {escape(_NEW + name, 40)}"
        )
    if not is_new and not alike:
        close = [player for player in directory.near(name) if among is None or player.person_id in among]
        if close:
            raise Refused(
                f"Is {escape(name)} the same as {' or '.join(escape(player.name) for player in close[:3])}? "
                f"If so, use that name. For someone new, write a plus first: {escape(_NEW + name, 40)}"
            )
    directory.require_room(1)
    return directory.of_row(await directory.add_guest(tx, name))


def _listed_names(text: str) -> list[str]:
    """Split a list of names at lines, semicolons and commas, but keep a name like `Doe, Jo` whole.

    >>> _listed_names("1. Doe, Jo; Al Roe, Cy Poe")
    ['Doe, Jo', 'Al Roe', 'Cy Poe']
    """
    found = []
    for line in re.split(r"[\n\r;]+", text):
        parts = [part for part in line.split(",") if part.strip()]
        several = len(parts) > 2 or all(len(part.split()) > 1 for part in parts)
        found += parts if several else [line]
    return [name for part in found if (name := _LIST_MARK.sub("", part.strip()))]
