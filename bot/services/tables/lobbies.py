"""Opening tables and taking seats, within the limits that span tables."""

import asyncio
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.ai import Level
from bot.rules import Ending, Game
from bot.services.errors import Refused
from bot.services.runtime.clock import Now
from bot.services.runtime.limits import TABLES_PER_PERSON, TABLES_PER_SERVER, Throttle
from bot.services.tables import seating
from bot.services.tables.finder import Finder
from bot.services.tables.model import Person, Presence, Seat, Status, Table
from bot.services.tables.opener import new_seed
from bot.services.tables.service import TableService
from bot.services.tables.setup import Setup
from bot.services.tables.timing import ALLOWANCES
from db import Database, departures, games


class Lobbies:
    """Each method's `nonce` is the id of the interaction, which is mixed in if it starts the game."""

    def __init__(self, db: Database, tables: TableService, finder: Finder, now: Now) -> None:
        self._db = db
        self._tables = tables
        self._finder = finder
        self._now = now
        self._openings = Throttle(now, burst=10, seconds_each=30)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def open(
        self,
        guild_id: int,
        channel_id: int,
        host: Person,
        setup: Setup,
        nonce: int,
        opponent: Person | None = None,
        computer: Level | None = None,
    ) -> Table:
        if opponent and opponent.id == host.id:
            raise Refused("You cannot challenge yourself. To play alone, use `/cribbage start computer:`.")
        seats: list[Seat | None] = [Seat(host.name, host.id), *[None] * (setup.rules.players - 1)]
        if opponent:
            seats[1] = Seat(opponent.name, opponent.id, presence=Presence.INVITED)
        table = self._blank(guild_id, channel_id, setup, tuple(seats), new_seed())
        if computer:
            table = seating.add_computers(table, computer, len(seats))
        async with self._lock(channel_id):
            return await self._add(table, host, nonce)

    async def answering(
        self, guild_id: int, channel_id: int, user_id: int, host_id: int | None
    ) -> Table | None:
        """The lobby here that a typed `start` joins: a challenge to this person, or the named host's."""
        for table in await self._finder.open_in(guild_id, channel_id):
            if table.status is not Status.LOBBY:
                continue
            own = table.seat_of(user_id)
            invited = own is not None and table.seat(own).presence is Presence.INVITED
            named = any(seat.sitting and seat.user_id == host_id for seat in table.taken.values())
            if (invited and host_id is None) or (
                named and (invited or (own is None and None in table.seats))
            ):
                return table
        return None

    async def join(self, game_id: int, person: Person, nonce: int, side: int | None = None) -> Table:
        table = await self._tables.get(game_id)
        async with self._lock(table.channel_id):
            return await self._join(table, person, nonce, side)

    async def add_computers(self, game_id: int, user_id: int, level: Level, most: int, nonce: int) -> Table:
        def change(table: Table) -> Table:
            seating.require_lobby(table)
            seating.seat_of(table, user_id)
            return seating.start_if_full(seating.add_computers(table, level, most), nonce)

        return await self._tables.change(game_id, change)

    async def start_early(self, game_id: int, user_id: int, nonce: int) -> Table:
        def change(table: Table) -> Table:
            seating.require_lobby(table)
            seating.seat_of(table, user_id)
            return seating.start_if_full(seating.shrink(table), nonce)

        return await self._tables.change(game_id, change)

    async def rematch(self, game_id: int, person: Person, nonce: int) -> Table:
        """Offer a rematch or accept one. In a match that is under way, start the next game."""
        last = await self._tables.get(game_id)
        seating.seat_of(last, person.id)
        if last.status is not Status.FINISHED:
            raise Refused("Finish this game first, or leave it with `/cribbage resign`.")
        if last.guild_id in await departures.left(self._db):
            raise Refused("I am no longer in that server. Start a game in another with `/cribbage start`.")
        async with self._lock(last.channel_id):
            if (offered := await games.rematch_of(self._db, game_id)) is not None:
                return await self._join(await self._tables.get(offered), person, nonce)
            return await self._add(await self._following(last, person), person, nonce)

    def _lock(self, channel_id: int) -> asyncio.Lock:
        """Seats are given out one at a time in a channel, so that nobody gets two."""
        return self._locks.setdefault(channel_id, asyncio.Lock())

    def _blank(
        self, guild_id: int, channel_id: int, setup: Setup, seats: tuple[Seat | None, ...], seed: str
    ) -> Table:
        return Table(0, guild_id, channel_id, setup, seats, Game(setup.rules), seed, new_seed(), self._now())

    async def _add(self, table: Table, host: Person, nonce: int) -> Table:
        if objection := await self._objection(host.id, table):
            raise Refused(objection)
        if len(await games.open_in(self._db, table.guild_id)) >= TABLES_PER_SERVER:
            raise Refused(
                f"This server has {TABLES_PER_SERVER} tables open. Try again when one has finished."
            )
        if wait := self._openings.charge(host.id):
            raise Refused(f"You are opening tables very quickly. Try again in {wait} seconds.")
        return await self._tables.add(seating.start_if_full(table, nonce))

    async def _join(self, table: Table, person: Person, nonce: int, side: int | None = None) -> Table:
        seat = table.seat_of(person.id)
        if table.open and side is None and seat is not None and table.seat(seat).sitting:
            # A second tap, or both players pressing Next game: they are already where they asked to be.
            return table
        seating.require_lobby(table)
        if objection := await self._objection(person.id, table):
            raise Refused(objection)
        return await self._tables.change(
            table.id, lambda lobby: seating.start_if_full(seating.join(lobby, person, side), nonce)
        )

    async def _objection(self, user_id: int, table: Table) -> str | None:
        """Why this person cannot sit down at this table, if there is a reason."""
        others = [other for other in await self._finder.seated(user_id) if other.id != table.id]
        if any(table.channel_id in (other.channel_id, other.thread_id) for other in others):
            return (
                "You already have a seat in this channel. See it with `/cribbage board`, "
                "or leave it with `/cribbage resign`."
            )
        if len(others) >= TABLES_PER_PERSON:
            return f"You are at {TABLES_PER_PERSON} tables, which is the most. Finish or resign one first."
        return None

    async def _following(self, last: Table, asker: Person) -> Table:
        if any(seat.user_id is None and seat.level is None for seat in last.taken.values()):
            raise Refused("One of the players is no longer here. Open a new table with `/cribbage start`.")
        earlier = last.outcomes if last.match_goes_on else ()
        setup = replace(last.setup, first_dealer=seating.rematch_dealer(last), earlier=earlier)
        table = self._blank(last.guild_id, last.channel_id, setup, last.seats, last.next_seed)
        # Players agreed to the whole match, but one who has wandered off must not be dealt into a loss.
        agreed = (
            last.match_goes_on
            and last.game.result is not None
            and last.game.result.ending is Ending.PEGGED_OUT
            and self._now() - (last.ended_at or 0) < ALLOWANCES[setup.pace].lobby
        )
        for number, seat in last.taken.items():
            here = seat.user_id in (None, asker.id) or (
                agreed and not seat.automatic and not await self._objection(seat.user_id or 0, table)
            )
            presence = Presence.HERE if here else Presence.INVITED
            table = table.with_seat(number, Seat(seat.name, seat.user_id, seat.level, presence))
        return replace(table, follows=last.id, thread_id=last.thread_id)
