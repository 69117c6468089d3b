"""Keeping each name on the boards as the one that its owner last used with the bot."""

from collections import OrderedDict
from collections.abc import Iterable

from bot.players.people import Person
from bot.runtime.erasure import PersonErased
from bot.runtime.notices import Notices
from db import Database, StorageError, Transaction, players

_REMEMBERED = 5000


class AccountNames:
    def __init__(self, db: Database, notices: Notices) -> None:
        self._db = db
        # The latest name seen, by server and person, which spares a read on every tap.
        self._latest: OrderedDict[tuple[int, int], str] = OrderedDict()
        notices.subscribe(PersonErased, self._forget)

    async def used(self, guild_id: int, person: Person) -> None:
        """Note the name on an interaction. This stores nobody who is not stored already."""
        key = (guild_id, person.id)
        if self._latest.get(key) != person.name:
            # An old name is no reason to fail a request. The next one tries again.
            try:
                await self._rename(guild_id, person)
            except StorageError:
                return
            self._latest[key] = person.name
        self._latest.move_to_end(key)
        if len(self._latest) > _REMEMBERED:
            self._latest.popitem(last=False)

    async def catch_up(self, tx: Transaction, guild_id: int, user_ids: Iterable[int]) -> None:
        """Store these people's latest names, since a first result has the one they sat down with."""
        for user_id in user_ids:
            if name := self._latest.get((guild_id, user_id)):
                await players.rename_account(tx, guild_id, user_id, name)

    async def _rename(self, guild_id: int, person: Person) -> None:
        if await players.account_name(self._db, guild_id, person.id) not in (None, person.name):
            async with self._db.transaction() as tx:
                await players.rename_account(tx, guild_id, *person)

    def _forget(self, erased: PersonErased) -> None:
        for key in [key for key in self._latest if key[1] == erased.user_id]:
            del self._latest[key]
