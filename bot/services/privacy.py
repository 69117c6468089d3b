"""Erasing a person at their wish, and a server after the bot has left it."""

import logging
import secrets
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.services.daily.day import day_from
from bot.services.errors import Refused
from bot.services.runtime.clock import Now
from bot.services.standings.boards import FORGOTTEN
from bot.services.tables import seating
from bot.services.tables.model import Table
from bot.services.tables.service import TableService
from bot.services.tables.timing import DAY
from db import Database, days, departures, games, results, settings, squares, standings

log = logging.getLogger(__name__)

GRACE_DAYS = 30
# Small enough that erasing a large server never keeps a move waiting.
_ERASE_BATCH = 100


class Privacy:
    def __init__(self, db: Database, tables: TableService, now: Now) -> None:
        self._db = db
        self._tables = tables
        self._now = now

    async def forget(self, user_id: int) -> None:
        """Erase a person everywhere. Their games are resigned first, so their opponents keep the wins."""
        played = await games.games_of(self._db, user_id)
        for game_id in (row["id"] for row in played if row["open"]):
            for change in (seating.resign, _without_name):
                with suppress(Refused):
                    await self._tables.change(game_id, partial(change, user_id=user_id))
        async with self._db.transaction() as tx:
            # Yesterday's too, whose result is on today's post.
            for day in map(day_from, await squares.open_days_of(tx, user_id, self._now() - DAY)):
                await days.touch(tx, day.guild_id, day.number)
                if day.closes_at > self._now():
                    await squares.spend_attempt(tx, day.id, day.digest(user_id))
            await squares.forget_user(tx, user_id)
            await results.forget_user(tx, user_id)
            await standings.forget_user(tx, user_id, alias=-1 - secrets.randbits(62))
            await games.forget_user(tx, user_id, FORGOTTEN)
            await settings.forget_user(tx, user_id)
        self._tables.evict(row["id"] for row in played)
        await departures.scrub(self._db)

    async def known_servers(self) -> set[int]:
        return await departures.known_servers(self._db)

    async def left_servers(self) -> dict[int, float]:
        """The servers that the bot has left, each with the time when its data is to be erased."""
        left = await departures.left(self._db)
        return {guild_id: left_at + GRACE_DAYS * DAY for guild_id, left_at in left.items()}

    async def leave(self, guild_id: int) -> None:
        """Close a server's tables with no result, stop its daily post and start its grace period."""
        for game_id in await games.open_in(self._db, guild_id):
            with suppress(Refused):
                await self._tables.change(
                    game_id, lambda table: seating.close(table, "The bot was removed from the server.")
                )
        async with self._db.transaction() as tx:
            await departures.add(tx, guild_id, self._now())
            await days.set_due(tx, guild_id, None)
        log.info("left server %d: its data will be erased in %d days", guild_id, GRACE_DAYS)

    async def come_back(self, guild_id: int) -> None:
        async with self._db.transaction() as tx:
            if await departures.remove(tx, guild_id):
                await days.set_due(tx, guild_id, self._now())

    async def erase(self, guild_id: int) -> None:
        more = True
        while more and guild_id in await departures.left(self._db):
            async with self._db.transaction() as tx:
                more = await departures.erase_some(tx, guild_id, _ERASE_BATCH)
        self._tables.evict()
        await departures.scrub(self._db)
        log.info("erased server %d", guild_id)


def _without_name(table: Table, user_id: int) -> Table:
    """A game that goes on is changed under its lock, or its next move would write the name back."""
    if not table.open or (number := table.seat_of(user_id)) is None:
        return table
    return table.with_seat(number, replace(table.seat(number), name=FORGOTTEN, user_id=None))
