"""Making a table. Whether a person may open one is for `Lobbies` to say."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.players.preferences import Preferences
from bot.rules import Game
from bot.runtime.clock import Now
from bot.runtime.places import DealSource, Origin
from bot.tables import seating
from bot.tables.model import Seat, Table
from bot.tables.policy import Place
from bot.tables.service import TableService
from bot.tables.setup import Setup
from db import Database
from db.tables import games


def new_seed() -> str:
    return secrets.token_hex(32)


class Opener:
    def __init__(self, db: Database, tables: TableService, now: Now) -> None:
        self._db = db
        self._tables = tables
        self._preferences = Preferences(db)
        self._now = now
        self._opening = asyncio.Lock()
        # The newest id seen from Discord. No message older than it can be about a table opened from now on.
        self.newest_id = 0

    async def open(
        self,
        place: Place,
        setup: Setup,
        seats: Sequence[Seat],
        source: DealSource,
        origin: Origin | None = None,
    ) -> Table:
        """Seat everyone and start. If this event's game already has a table, return that one."""
        async with self._opening:
            if origin and (opened := await games.of_event(self._db, origin.event_id, origin.number)):
                return await self._tables.get(opened[0])
            table = self.blank(place, setup, tuple(seats), source.seed, new_seed())
            return await self.add(replace(table, origin=origin, sealed=source.sealed), source.nonce)

    def blank(
        self, place: Place, setup: Setup, seats: tuple[Seat | None, ...], seed: str, next_seed: str
    ) -> Table:
        """A lobby that is not saved yet."""
        return Table(
            id=0,
            guild_id=place.guild_id,
            channel_id=place.channel_id,
            setup=setup,
            seats=seats,
            game=Game(setup.rules),
            seed=seed,
            next_seed=next_seed,
            created_at=self._now(),
            thread_id=place.thread_id,
            policy=place.policy,
            listed=place.listed,
            opened_after=self.newest_id,
        )

    async def add(self, table: Table, nonce: int | str) -> Table:
        """Save a new table, started if its seats are full."""
        for user_id in filter(None, [seat.user_id for seat in table.taken.values()]):
            table = (await self.preferences_of(user_id))(table)
        return await self._tables.add(seating.start_if_full(table, nonce))

    async def preferences_of(self, user_id: int) -> Callable[[Table], Table]:
        """The change that puts a person's settings on their seat."""
        auto_play = await self._preferences.auto_play(user_id)
        holiday = await self._preferences.holiday_until(user_id, self._now())

        def change(table: Table) -> Table:
            table = seating.set_auto_play(table, user_id, auto_play)
            return seating.set_holiday(table, user_id, holiday if table.can_pause else None)

        return change
