"""Opening a lobby, taking a seat at one, and rematches."""

import asyncio
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.ai import Level
from bot.players.open_club import OpenClub
from bot.players.people import Person
from bot.rules import Counting, Ending
from bot.runtime.bans import Bans
from bot.runtime.clock import Now
from bot.runtime.errors import Refused
from bot.runtime.places import PlaceKind
from bot.tables import seating
from bot.tables.admission import Admission
from bot.tables.finder import Finder
from bot.tables.model import Presence, Seat, Status, Table
from bot.tables.opener import Opener, new_seed
from bot.tables.policy import OPENED_IN, STRANGERS, Place, Rematch, Where
from bot.tables.service import TableService
from bot.tables.setup import Setup
from bot.tables.timing import ALLOWANCES
from db import Database, departures
from db.tables import games


class Lobbies:
    """A method's `nonce` is the interaction's id, which is mixed into the shuffle if the game starts."""

    def __init__(
        self,
        db: Database,
        tables: TableService,
        finder: Finder,
        now: Now,
        opener: Opener,
        club: OpenClub,
        bans: Bans,
    ) -> None:
        self._db = db
        self._tables = tables
        self._finder = finder
        self._now = now
        self._opener = opener
        self._admission = Admission(db, finder, now, club, bans)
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
        partner: Person | None = None,
        kind: PlaceKind = PlaceKind.SERVER,
    ) -> Table:
        policy = OPENED_IN[kind]
        if policy.shown is not Where.IN_SERVER:
            setup = replace(setup, posts=False, threads=False)
        place = Place(policy, guild_id, channel_id, listed=policy.shown is not Where.IN_DMS)
        seats = seating.first_seats(setup.rules, host, opponent, partner)
        table = self._opener.blank(place, setup, seats, new_seed(), new_seed())
        if computer:
            table = seating.add_computers(table, computer, len(seats))
        async with self._lock(channel_id):
            return await self._add(table, host, nonce)

    async def answering(
        self, guild_id: int, channel_id: int, user_id: int, host_id: int | None
    ) -> list[Table]:
        """The lobbies that a typed `start` could join: challenges to this person, or the named host's."""
        found = []
        for table in await self._lobbies_in(guild_id, channel_id):
            own = table.seat_of(user_id)
            invited = own is not None and table.seat(own).presence is Presence.INVITED
            if own is not None and table.seat(own).unasked:
                continue
            named = any(seat.sitting and seat.user_id == host_id for seat in table.taken.values())
            if (invited and host_id is None) or (
                named and (invited or (own is None and None in table.seats))
            ):
                found.append(table)
        return found

    async def with_room(self, guild_id: int, channel_id: int | None, user_id: int) -> list[Table]:
        """The lobbies that this person could join, in a channel or in a whole server. Longest wait first."""
        lobbies = reversed(await self._lobbies_in(guild_id, channel_id))
        free = [table for table in lobbies if None in table.seats and table.seat_of(user_id) is None]
        return [table for table in free if await self._admission.has_room(user_id, table)]

    async def join(self, game_id: int, person: Person, nonce: int, side: int | None = None) -> Table:
        table = await self._tables.get(game_id)
        async with self._lock(table.channel_id):
            return await self._join(table, person, nonce, side)

    async def add_computers(self, game_id: int, user_id: int, level: Level, most: int, nonce: int) -> Table:
        def change(table: Table) -> Table:
            seating.require_lobby(table)
            seating.require_seat(table, user_id)
            return seating.start_if_full(seating.add_computers(table, level, most), nonce)

        return await self._tables.change(game_id, change)

    async def start_early(self, game_id: int, user_id: int, nonce: int, version: int | None = None) -> Table:
        """Start without the empty seats. Refused if the lobby has changed since `version`, when given."""

        def change(table: Table) -> Table:
            seating.require_lobby(table)
            seating.require_seat(table, user_id)
            if version not in (None, table.version):
                raise Refused("The lobby has changed since I asked. Look at it, and press **Deal** again.")
            return seating.start_if_full(seating.shrink(table), nonce)

        return await self._tables.change(game_id, change)

    async def rematch(self, game_id: int, person: Person, nonce: int) -> Table:
        """Offer a rematch or accept one. In a match that is under way, start the next game."""
        last = await self._tables.get(game_id)
        seating.require_seat(last, person.id)
        if last.policy.rematch is Rematch.NONE:
            raise Refused("That game was part of an event, which says who plays next. See `/cribbage event`.")
        if last.status is not Status.FINISHED:
            raise Refused("Finish this game first, or leave it with `/cribbage resign`.")
        if last.guild_id in await departures.left(self._db):
            raise Refused("I am no longer in that server. Start a game in another with `/cribbage start`.")
        async with self._lock(last.channel_id):
            if (offered := await games.rematch_of(self._db, game_id)) is not None:
                return await self._join(await self._tables.get(offered), person, nonce)
            return await self._add(await self._following(last, person), person, nonce)

    def _lock(self, channel_id: int) -> asyncio.Lock:
        """Seats are given out one at a time in a channel, so that nobody gets two live ones."""
        return self._locks.setdefault(channel_id, asyncio.Lock())

    async def _lobbies_in(self, guild_id: int, channel_id: int | None) -> list[Table]:
        return await self._finder.open_in(guild_id, channel_id, lobbies_only=True)

    async def _add(self, table: Table, host: Person, nonce: int) -> Table:
        await self._admission.require_opening(host.id, table)
        table = await self._admission.without_unwanted_invitations(host.id, table)
        return await self._opener.add(replace(table, opened_after=nonce), nonce)

    async def _join(self, table: Table, person: Person, nonce: int, side: int | None = None) -> Table:
        seat = table.seat_of(person.id)
        if table.open and side is None and seat is not None and table.seat(seat).sitting:
            # A second tap, or both players pressing Next game: they are already where they asked to be.
            return table
        seating.require_lobby(table)
        await self._admission.require_seat(person.id, table)
        if table.policy is STRANGERS and seat is not None:
            # Keep the name from the last game, and not the nickname from wherever they pressed the button.
            person = Person(person.id, table.seat(seat).name)
        with_preferences = await self._opener.preferences_of(person.id)

        def change(lobby: Table) -> Table:
            return seating.start_if_full(with_preferences(seating.join(lobby, person, side)), nonce)

        table = await self._tables.change(table.id, change)
        self._admission.accepted(person.id, table)
        return table

    async def _following(self, last: Table, asker: Person) -> Table:
        if any(seat.user_id is None and seat.level is None for seat in last.taken.values()):
            raise Refused("One of the players is no longer here. Open a new table with `/cribbage start`.")
        setup = replace(last.setup, first_dealer=seating.rematch_dealer(last), earlier=last.outcomes)
        seats = tuple(last.taken.values())
        if not last.match_goes_on:
            setup, seats = _fresh_start(setup, seats)
        place = Place(last.policy, last.guild_id, last.channel_id, last.thread_id, last.listed)
        table = self._opener.blank(place, setup, seats, last.next_seed, new_seed())
        # Players agreed to the whole match, but one who has wandered off must not be dealt into a loss.
        agreed = (
            last.match_goes_on
            and last.game.result is not None
            and last.game.result.ending is Ending.PEGGED_OUT
            and self._now() - (last.ended_at or 0) < ALLOWANCES[setup.pace].lobby
        )
        for number, seat in enumerate(seats):
            here = seat.user_id in (None, asker.id) or (
                agreed and not seat.automatic and await self._admission.has_room(seat.user_id or 0, table)
            )
            presence = Presence.HERE if here else Presence.INVITED
            table = table.with_seat(number, Seat(seat.name, seat.user_id, seat.level, presence))
        return replace(table, follows=last.id)


def _fresh_start(setup: Setup, seats: tuple[Seat, ...]) -> tuple[Setup, tuple[Seat, ...]]:
    """The setup and seats for a rematch outside a match: current rules, and any captaincy passed left."""
    rules = replace(setup.rules, overclaim_penalty=setup.rules.counting is Counting.MUGGINS)
    setup = replace(setup, rules=rules, earlier=(), by_games=True, rates_against_computer=True)
    # A head start was given to a person, and belongs to their seat.
    if not rules.definition.seat_sides or setup.head_start:
        return setup, seats
    return replace(setup, first_dealer=((setup.first_dealer or 0) - 1) % len(seats)), (*seats[1:], seats[0])
