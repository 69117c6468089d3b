"""How every game ends. One commit writes its result, settles its fixture and closes its table."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import TypeVar

from bot.events.formats.kinds import format_of
from bot.events.model import Event, Fixture, FixtureState
from bot.events.results import scoring
from bot.events.results.recording import ResultRecorder
from bot.events.store import Change, EventStore
from bot.players.people import Person
from bot.runtime.clock import TableClock
from bot.standings.changes import Results
from bot.tables import seating
from bot.tables.model import Table
from bot.tables.service import HeldTables, TableService
from db import Database, Transaction, events

_T = TypeVar("_T")


class _NotHeld(Exception):
    """Raised to begin a commit again, holding the locks of the tables that it turned out to need."""

    def __init__(self, game_ids: set[int]) -> None:
        self.game_ids = game_ids


class _OnlyTried(Exception):
    """Raised to roll back the transaction of a trial."""


class Commit:
    """One transaction, in which results, events and tables change together."""

    def __init__(self, tx: Transaction, store: EventStore, records: ResultRecorder, held: HeldTables) -> None:
        self.tx = tx
        self._store = store
        self._records = records
        self._held = held

    async def load(self, event_id: int) -> Event:
        return await self._store.load(event_id, self.tx)

    async def save(self, before: Event, after: Event, by: Person | None = None) -> Event:
        """Save an event, bring the server's results into line with it, and stop the tables that it drops."""
        event = await self._records.save(self.tx, before, after, by)
        endings = {}
        for number, game_id in (await events.open_tables(self.tx, event.id)).items():
            if not (fixture := event.fixture(number)).open:
                endings[game_id] = partial(seating.close, note=_why_stopped(event, fixture))
        await self.end_tables(endings)
        return event

    async def end_tables(self, endings: Mapping[int, Callable[[Table], Table]]) -> None:
        if missing := endings.keys() - self._held.game_ids:
            raise _NotHeld(missing)
        for game_id, ending in endings.items():
            await self._held.change(self.tx, game_id, ending)


class Finisher:
    def __init__(
        self,
        db: Database,
        store: EventStore,
        records: ResultRecorder,
        results: Results,
        tables: TableService,
        clock: TableClock,
        pause: float,
    ) -> None:
        self._db = db
        self._store = store
        self._records = records
        self._results = results
        self._tables = tables
        self._clock = clock
        self._pause = pause

    async def commit(self, work: Callable[[Commit], Awaitable[_T]], *, trial: bool = False) -> _T:
        """Do all of `work` or none. A `trial` is undone, and only shows what would follow.

        A table is locked before the database, and which tables must end is known only inside the transaction.
        So work that turns out to need some is undone and begun again with them, and must change nothing else.
        """
        needed: set[int] = set()
        while True:
            try:
                async with self._tables.holding(needed) as held, self._db.transaction() as tx:
                    outcome = await work(Commit(tx, self._store, self._records, held))
                    if trial:
                        raise _OnlyTried
            except _NotHeld as short:
                needed |= short.game_ids
                continue
            except _OnlyTried:
                pass
            return outcome

    async def change(self, event_id: int, change: Change) -> Event:
        """Load an event, change it and save it: `change(7, lambda event: event.with_entrant(1, seed=2))`."""

        async def work(commit: Commit) -> Event:
            before = await commit.load(event_id)
            return await commit.save(before, change(before))

        return await self.commit(work)

    async def table_finished(self, tx: Transaction, table: Table) -> None:
        """Runs in the transaction of a table's last move, be that a card, a resignation or its clock."""
        if (origin := table.origin) is None:
            await self._results.finish(tx, table)
            return
        event = await self._store.load(origin.event_id, tx)
        # A table can be dealt in the moment that its game is given another result.
        if event.fixture(origin.number).open:
            await self._results.finish(tx, table, event.rated_season)
            rest = self._pause * format_of(event).pauses_between_games
            after = scoring.settle_table(event, table, origin.number, self._clock.read(), rest)
            await self._records.save(tx, event, after)


def _why_stopped(event: Event, fixture: Fixture) -> str:
    if fixture.state is FixtureState.DONE:
        return "An organiser has given this game its result in the event."
    return "Its event no longer needs this game." if event.open else "Its event has ended."
