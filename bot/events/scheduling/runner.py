"""Taking an event's next steps. Each is worked out from what is stored, so none is lost or taken twice."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.events.formats.kinds import format_of
from bot.events.formats.qualifiers import Qualifiers
from bot.events.model import Event, EventPlan, Fixture, FixtureState, Stage, StopReason
from bot.events.results.finisher import Commit, Finisher
from bot.events.scheduling import progress, series
from bot.events.store import EventStore
from bot.runtime.bans import Bans
from bot.runtime.clock import Now, TableClock
from bot.runtime.errors import Refused
from bot.runtime.places import Origin
from bot.runtime.text import escape
from bot.standings import entries
from bot.standings.entries import Board, Rating
from bot.standings.rating import Skill
from bot.tables import opener, seating
from bot.tables.model import Seat, Table
from bot.tables.service import TableService
from db import Database, Transaction, departures, events
from db.reading import Source
from db.standings import results
from db.standings.listings import Listing
from db.tables import games

_NAME_IN_CAPTION = 24


def blank(guild_id: int, channel_id: int, plan: EventPlan, starts_at: float | None, clock: float) -> Event:
    """An event that is not saved yet."""
    tag = secrets.randbelow(10**9)
    return Event(0, guild_id, channel_id, plan, tag, opener.new_seed(), starts_at=starts_at, active_on=clock)


async def ratings(source: Source, event: Event) -> dict[int, int]:
    """Each member's rating this season, with a newcomer's for anyone who has none."""
    board = Board.RATING.in_pool(event.plan.setup.rules.definition.pool)
    listing = Listing(event.guild_id, board, await results.season(source, event.guild_id))
    found = {0: Skill().rating}
    for entrant in event.present:
        if entrant.user_id:
            rated = await entries.get(source, listing, Rating, entrant.person_id)
            found[entrant.user_id] = rated.rating if rated else found[0]
    return found


class Runner:
    def __init__(
        self,
        db: Database,
        store: EventStore,
        finisher: Finisher,
        qualifiers: Qualifiers,
        tables: TableService,
        tables_opener: opener.Opener,
        bans: Bans,
        clock: TableClock,
        now: Now,
    ) -> None:
        self._db = db
        self._store = store
        self._finisher = finisher
        self._qualifiers = qualifiers
        self._tables = tables
        self._opener = tables_opener
        self._bans = bans
        self._clock = clock
        self._now = now
        # Held while tables are opened, so that nobody is seated in the middle of being erased.
        self.opening = asyncio.Lock()
        # Checks that run before games are dealt. Each may withdraw someone who has been paired.
        self.before_dealing: list[Callable[[Event], Awaitable[object]]] = []

    async def step(self, event_id: int) -> Event:
        event = await self.advance(event_id)
        if any(fixture.state is FixtureState.PAIRED for fixture in event.fixtures):
            for check in self.before_dealing:
                await check(event)
            await self.open_games(event_id)
        return event

    async def advance(self, event_id: int) -> Event:
        """Start, pair, finish or repeat an event as it needs."""
        tables = await self.tables_of(event_id)
        replayed = partial(seating.close, note="The bot went back to a backup, so this game is replayed.")

        async def work(commit: Commit) -> Event:
            await commit.end_tables({table.id: replayed for table in tables.values() if table.restored})
            before = await commit.load(event_id)
            after = await self._with_next_in_series(commit.tx, await self._next(commit.tx, before, tables))
            return await commit.save(before, after)

        event = await self._finisher.commit(work)
        if format_of(event).sealed and not event.open:
            for game_id in await games.sealed_in(self._db, event_id):
                with suppress(Refused):
                    await self._tables.change(game_id, lambda table: replace(table, sealed=False))
        return event

    async def open_games(self, event_id: int) -> None:
        """Deal the games that have been paired. Over real boards, their players deal."""
        async with self.opening:
            event = await self._store.load(event_id)
            paired = [fixture for fixture in event.under_way if fixture.state is FixtureState.PAIRED]
            for fixture in () if event.plan.real_boards else paired:
                await self._open(event, fixture)

            def begun(event: Event) -> Event:
                for number in (fixture.number for fixture in paired):
                    if event.fixture(number).state is FixtureState.PAIRED:
                        event = event.with_fixture(number, state=FixtureState.PLAYING)
                return event

            await self._finisher.change(event_id, begun)

    async def tables_of(self, event_id: int) -> dict[int, Table]:
        """The tables in play, by the event's number for each."""
        tables = {}
        for number, game_id in (await events.open_tables(self._db, event_id)).items():
            with suppress(Refused):
                tables[number] = await self._tables.get(game_id)
        return tables

    async def drawn(self, event_id: int, version: int) -> None:
        async with self._db.transaction() as tx:
            await events.mark_drawn(tx, event_id, version)

    async def _next(self, tx: Transaction, event: Event, tables: dict[int, Table]) -> Event:
        now, clock = self._now(), self._clock.read()
        if event.guild_id in await departures.left(self._db):
            return progress.end(event, StopReason.BOT_REMOVED)
        if self._bans.has(event.guild_id):
            # The next of a series can be made just after a ban has stopped the server's open events.
            return progress.end(event, StopReason.SERVER_BANNED)
        if event.stage is Stage.ENTRY:
            event = await self._qualifiers.filled(tx, event)
            due = event.starts_at is not None and event.starts_at <= now
            event = progress.await_start(event, await ratings(tx, event) if due else {}, now, clock)
        if event.stage is not Stage.RUNNING:
            return event
        if not event.plan.real_boards:
            # A table closes in the commit that saves its result, so a game with neither is damaged.
            playing = await events.open_tables(tx, event.id)
            for fixture in event.under_way:
                if fixture.state is FixtureState.PLAYING and fixture.number not in playing:
                    event = event.with_fixture(fixture.number, state=FixtureState.VOID)
        return progress.play_on(event, clock, tables)

    async def _with_next_in_series(self, tx: Transaction, event: Event) -> Event:
        """If an event of a series has ended, make the next one. Returns the ended event, linked to it."""
        plan = event.plan
        if event.open or event.next_id or progress.lost_its_series(event):
            return event
        if not (plan.repeats and plan.first_at):
            return event
        starts_at = series.following(plan, max(self._now(), event.starts_at or 0))
        following = blank(event.guild_id, event.channel_id, plan, starts_at, self._clock.read())
        following = replace(following, organisers=event.organisers)
        if not format_of(event).together:
            following = replace(following, starts_at=None)
            following = progress.start(following, {}, self._now(), self._clock.read())
        return replace(event, next_id=(await self._store.insert(tx, following)).id)

    async def _open(self, event: Event, fixture: Fixture) -> None:
        form, seated = format_of(event), event.seated(fixture)
        seats = [Seat(entrant.name, entrant.user_id) for entrant in seated]
        name = f"{escape(event.plan.name, _NAME_IN_CAPTION)}: " if form.together else ""
        captions = [name + form.caption(event, fixture, event.side_of(entrant)) for entrant in seated]
        while len(seats) < 2:
            seats.append(Seat(f"{form.computer.title()} Bot", level=form.computer))
            captions.append("" if seated else form.caption(event, fixture, fixture.first))
        origin = Origin(event.id, fixture.number, tuple(captions))
        setup, source = form.setup(event, fixture), form.deal_source(event, fixture)
        await self._opener.open(form.place(event), setup, seats, source, origin)
