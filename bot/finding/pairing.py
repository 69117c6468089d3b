"""Turning two searches into a game.

All that it knows is in the `searches` table. Whatever changes a search sets its `look_at`, and `run_due`
then takes it from there, so a kill between any two commits loses nothing.
"""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from cachetools import LRUCache

from bot.finding.fitting import Fitting, is_live_between_people
from bot.finding.search import (
    ANSWER_SECONDS,
    PRESENT_SECONDS,
    SEARCH_SECONDS,
    NobodyFound,
    Outcome,
    Search,
    SearchesChanged,
)
from bot.runtime.durations import DAY
from bot.runtime.errors import Refused
from bot.runtime.limits import REMEMBERED_PEOPLE
from bot.runtime.places import OPEN_CLUB, DealSource
from bot.runtime.wiring import Runtime
from bot.tables import seating
from bot.tables.model import Seat, Table
from bot.tables.opener import Opener, new_seed
from bot.tables.policy import STRANGERS, Place
from bot.tables.service import TableService
from bot.tables.setup import Options, Pace
from db import Writer, players, within
from db.finding import searches

_UNDELIVERED = "Discord refused my DM to one player, so this game is off."
_PLACE_KEPT = " The other's search goes on."


class SearchGone(Refused):
    """A search ended while its table was being made."""


class Pairing:
    def __init__(self, runtime: Runtime, tables: TableService, opener: Opener, fitting: Fitting) -> None:
        self._db, self._now, self._notices = runtime.db, runtime.now, runtime.notices
        self._tables = tables
        self._opener = opener
        self._fitting = fitting
        # Held while a search is looked at, and by whatever must not happen in the middle of that.
        self.lock = asyncio.Lock()
        self._tapped_at: LRUCache[int, float] = LRUCache(REMEMBERED_PEOPLE)

    def note_tap(self, user_id: int) -> None:
        self._tapped_at[user_id] = self._now()

    async def write(self, change: Callable[[Writer], object]) -> None:
        """Change some searches, and have them looked at and their messages redrawn."""
        await self._db.write(change)
        self._notices.publish(SearchesChanged())

    async def end(self, user_id: int, pace: Pace | None, outcome: Outcome) -> None:
        now = self._now()
        await self.write(lambda writer: searches.end(writer, user_id, pace, outcome, now))

    async def look_again(self, user_ids: Iterable[int]) -> None:
        """Mark these people's searches to be looked at again, as whom they fit has changed."""
        for user_id in user_ids:
            # Without the lock, a look under way could overwrite this with a time based on stale data.
            async with self.lock:
                if await searches.standing(self._db, user_id):
                    await self.write(partial(searches.look_again, user_id=user_id))

    async def run_due(self) -> float:
        """Look at every search that is due, longest wait first. Returns the seconds until the next is."""
        while True:
            async with self.lock:
                if (row := await searches.next_to_look_at(self._db, self._now())) is None:
                    break
                await self._look_at(Search.from_row(row))
        due_at = await searches.next_look(self._db)
        return DAY if due_at is None else due_at - self._now()

    async def look_now(self, search_id: int) -> None:
        """Look for an opponent for one search now, without waiting for `run_due`."""
        async with self.lock:
            if (search := await self._get(search_id)).outcome is None:
                await self._look_at(search)

    def game_started(self, writer: Writer, table: Table) -> None:
        """End the players' searches in the commit that starts a game, so that nobody is paired twice."""
        if table.policy is STRANGERS and table.follows is None:
            for user_id in table.people:
                if not searches.end(
                    writer, user_id, table.setup.pace, Outcome.PAIRED, table.created_at, table.id
                ):
                    raise SearchGone("That search has ended.")
        elif is_live_between_people(table):
            for user_id in table.people:
                searches.end(writer, user_id, Pace.LIVE, Outcome.PLAYING, self._now())

    async def call_off(self, game_id: int, unreached_id: int) -> None:
        """Close a new game of which one player could not be told, and give the other their search back."""
        async with self.lock, self._tables.holding([game_id]) as held, self._db.transaction() as tx:
            now, others = self._now(), []

            def close(table: Table) -> Table:
                seat = table.seat_of(unreached_id)
                if not table.open or seat is None or table.has_discarded(seat):
                    return table
                others.extend(table.people)
                return seating.close(table, _UNDELIVERED if table.follows else _UNDELIVERED + _PLACE_KEPT)

            def requeue(writer: Writer) -> None:
                searches.end(writer, unreached_id, None, Outcome.UNREACHABLE, now)
                ends_after = {str(pace): now + ANSWER_SECONDS for pace in SEARCH_SECONDS}
                for user_id in members:
                    searches.reopen(writer, user_id, game_id, ends_after)

            await held.change(tx, game_id, close)
            accounts = [
                await players.account(tx, OPEN_CLUB, user_id) for user_id in {*others} - {unreached_id}
            ]
            members = [account["user_id"] for account in accounts if account and not account["removed"]]
            if others:
                await within(tx, requeue)
        self._notices.publish(SearchesChanged())

    async def _get(self, search_id: int) -> Search:
        row = await searches.get(self._db, search_id)
        assert row
        return Search.from_row(row)

    async def _look_at(self, search: Search) -> None:
        if search.held_for:
            await self._settle(search, await self._get(search.held_for))
        elif self._now() >= search.ends_at:
            await self.end(search.user_id, search.pace, Outcome.EXPIRED)
        elif await self._is_free(search):
            await self._find_for(search)

    async def _is_free(self, search: Search) -> bool:
        """Whether a search's owner can play. If not, end the search with the reason."""
        if obstacle := await self._fitting.obstacle(search.user_id, search.pace):
            await self.end(search.user_id, search.pace, obstacle)
        return obstacle is None

    async def _find_for(self, search: Search) -> None:
        avoided = await self._fitting.avoided(search)
        while other := await self._fitting.best_for(search, avoided):
            if await self._is_free(other):
                await self._pair(search, other)
                return
        look_at = self._fitting.next_change(search, avoided)
        await self.write(lambda writer: searches.wait(writer, search.id, look_at))
        if not search.waited:
            self._notices.publish(NobodyFound(search))

    async def _pair(self, first: Search, second: Search) -> None:
        now = self._now()
        ready = {
            search.id: now - self._tapped_at.get(search.user_id, 0) <= PRESENT_SECONDS
            for search in (first, second)
        }
        if first.pace is Pace.RELAXED or all(ready.values()):
            await self._start(first, second)
        else:
            await self.write(lambda writer: searches.hold(writer, ready, now + ANSWER_SECONDS))

    async def _settle(self, search: Search, other: Search) -> None:
        """Start a matched pair if both are ready, wait if there is time, or else drop whoever is late."""
        until, now = search.held_until or 0, self._now()
        if search.ready and other.ready:
            if await self._is_free(search) and await self._is_free(other):
                await self._start(search, other)
        elif now < until:
            await self.write(lambda writer: searches.wait(writer, search.id, until))
        else:
            late = [held.user_id for held in (search, other) if not held.ready]
            await self.write(
                lambda writer: [
                    searches.end(writer, user_id, Pace.LIVE, Outcome.MISSED, now) for user_id in late
                ]
            )

    async def _start(self, *pair: Search) -> None:
        seats = [
            Seat(await players.account_name(self._db, OPEN_CLUB, search.user_id) or "Player", search.user_id)
            for search in pair
        ]
        place = Place(STRANGERS, OPEN_CLUB, 0, listed=False)
        # As at any table, the deals depend on a number that Discord chose.
        source = DealSource(new_seed(), str(max(search.id for search in pair)))
        with suppress(SearchGone):
            await self._opener.open(place, Options(pace=pair[0].pace).resolve(), seats, source)
        self._notices.publish(SearchesChanged())
