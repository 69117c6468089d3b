"""Each server's default rules and each person's preferences."""

import json
from enum import StrEnum

from bot.services.tables.setup import Options
from db import Database
from db import settings as rows


class DirectMessages(StrEnum):
    ON = "on"
    OFF = "off"
    # Wanted, but Discord refused one.
    CLOSED = "closed"


class Preferences:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def defaults(self, guild_id: int) -> Options:
        return Options(**json.loads(await rows.server_defaults(self._db, guild_id) or "{}"))

    async def set_defaults(self, guild_id: int, options: Options) -> None:
        """Raises `BadOptions` for defaults that make no game."""
        options.resolve()
        async with self._db.transaction() as tx:
            await rows.set_server_defaults(tx, guild_id, json.dumps(options.chosen()))

    async def dms(self, user_id: int) -> DirectMessages:
        return DirectMessages(await rows.dms(self._db, user_id) or DirectMessages.ON)

    async def set_dms(self, user_id: int, value: DirectMessages) -> None:
        async with self._db.transaction() as tx:
            await rows.set_dms(tx, user_id, value)

    async def recall(self, key: str) -> str | None:
        """One of the bot's own notes."""
        return await rows.meta(self._db, key)

    async def remember(self, key: str, value: str) -> None:
        async with self._db.transaction() as tx:
            await rows.set_meta(tx, key, value)
