"""Each server's default rules, and how often its lobbies may ping."""

import json

from bot.runtime.clock import Now
from bot.runtime.durations import MINUTE
from bot.runtime.limits import Throttle
from bot.tables.setup import Options
from db import Database
from db import settings as rows

PING_MINUTES = 30


class Defaults:
    def __init__(self, db: Database, now: Now) -> None:
        self._db = db
        self._pings = Throttle(now, burst=1, seconds_each=PING_MINUTES * MINUTE)

    async def of(self, guild_id: int) -> Options:
        return Options(**json.loads(await rows.server_defaults(self._db, guild_id) or "{}"))

    async def set(self, guild_id: int, options: Options) -> None:
        """Raises `BadOptions` for defaults that make no game."""
        options.resolve()
        async with self._db.transaction() as tx:
            await rows.set_server_defaults(tx, guild_id, json.dumps(options.chosen()))

    def may_ping(self, guild_id: int) -> bool:
        """Whether a lobby may ping the server's role now. True counts as a ping towards the limit."""
        return not self._pings.charge(guild_id)
