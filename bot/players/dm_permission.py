"""Discord forbids a DM to someone who has not allowed it. Using the bot allows it."""

from contextlib import suppress

from cachetools import LRUCache

from bot.players.preferences import DirectMessages, Preferences
from bot.runtime.erasure import PersonErased
from bot.runtime.errors import StorageError
from bot.runtime.limits import REMEMBERED_PEOPLE
from bot.runtime.wiring import Runtime
from db import dm_permissions


class DmPermission:
    """Records who has used the bot. For anyone else, `Preferences.dms` says `UNASKED`."""

    def __init__(self, runtime: Runtime, preferences: Preferences) -> None:
        self._db = runtime.db
        self._preferences = preferences
        # Those who are known to have used the bot, which spares a read on each tap.
        self._known: LRUCache[int, None] = LRUCache(REMEMBERED_PEOPLE)
        runtime.erasers.add(person=dm_permissions.forget_user)
        runtime.notices.subscribe(PersonErased, lambda erased: self._known.pop(erased.user_id, None))

    async def note_use(self, user_id: int) -> None:
        """Turn a newcomer's DMs on. If that cannot be saved, their next tap tries again."""
        if user_id in self._known:
            return
        with suppress(StorageError):
            if await self._preferences.dms(user_id) is DirectMessages.UNASKED:
                await self._db.write(lambda writer: dm_permissions.add(writer, user_id))
            self._known[user_id] = None
