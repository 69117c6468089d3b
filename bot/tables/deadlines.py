"""Waking the tables whose time has come, and those that a restart interrupted."""

import logging
import math
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress

from bot.runtime.clock import TableClock
from bot.runtime.durations import DAY
from bot.runtime.errors import Refused
from bot.tables import timing
from bot.tables.messages import Messages
from bot.tables.model import Lateness, Table
from bot.tables.notices import PlayersLate
from bot.tables.service import RETRY_SECONDS, TableService
from bot.tables.steps import has_step
from db import Database, StorageError
from db.tables import games

log = logging.getLogger(__name__)

BATCH = 50
# The table clock is saved at least this often when a deadline is near.
HEARTBEAT_SECONDS = 60


class Deadlines:
    def __init__(self, db: Database, tables: TableService, messages: Messages, clock: TableClock) -> None:
        self._db = db
        self._tables = tables
        self._messages = messages
        self._clock = clock
        # Each returns how many seconds ago a table's players were told of their move, or 0 if not yet.
        self.seconds_told: list[Callable[[Table], Awaitable[float]]] = []

    async def sweep(self) -> float:
        """Handle one batch of what is due, and return the seconds until the next sweep."""
        try:
            await self.checkpoint()
            rows = await games.soonest(self._db, BATCH + len(self._tables.driving))
            waiting = [row for row in rows if row["id"] not in self._tables.driving]
            now = self._clock.read()
            due = [row["id"] for row in waiting if row["wake_at"] <= now]
            for game_id in due:
                await self._wake(game_id)
        except StorageError as error:
            log.warning("deadlines will be tried again: %s", error)
            return RETRY_SECONDS
        if due:
            return 1
        if not self._clock.running:
            # The table clock is stopped. Starting it again wakes the sweep.
            return DAY
        gap = float(waiting[0]["wake_at"]) - now if waiting else DAY
        return min(gap, max(HEARTBEAT_SECONDS, gap / 10))

    async def checkpoint(self) -> None:
        async with self._db.transaction() as tx:
            await self._clock.save(tx)
            await self._messages.flush(tx)

    async def undrawn(self) -> AsyncIterator[Table]:
        """The tables whose last move may not have reached Discord before the bot stopped."""
        after = 0
        while game_ids := await games.undrawn(self._db, after, BATCH):
            for after in game_ids:
                with suppress(Refused):
                    yield await self._tables.get(after)

    async def _wake(self, game_id: int) -> None:
        try:
            before = await self._tables.get(game_id)
            asked = self.seconds_told if before.awaited and not has_step(before) else ()
            told_for = min([await ask(before) for ask in asked], default=math.inf)
            table = await self._tables.change(
                game_id, lambda t: timing.expire(t, self._clock.read(), self._clock.now(), told_for)
            )
        except Refused:
            return
        except StorageError:
            raise
        except Exception as error:
            await self._tables.give_up(game_id, error)
            return
        if table.lateness is Lateness.REMINDED and before.lateness is Lateness.ON_TIME:
            self._tables.notices.publish(PlayersLate(table))
        self._tables.drive(table)
