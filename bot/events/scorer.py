"""How results reach an event: from its tables, from reports, and from corrections.

Each shares the transaction that enters it in the server's records, so the two cannot disagree.
"""

from dataclasses import replace

from bot.events import cards, scoring
from bot.events.kinds import format_of
from bot.events.model import Basis, Correction, Event, Fixture, Score, State
from bot.events.store import EventStore
from bot.players.people import Person
from bot.runtime.clock import TableClock
from bot.runtime.errors import Refused
from bot.standings.changes import Pairing, Results, Sides
from bot.standings.result import EventGame, Guest, Result, Source, check_scores
from bot.tables.model import Table
from bot.tables.store import TableStore
from db import Database, Transaction, events


class Scorer:
    def __init__(
        self,
        db: Database,
        store: EventStore,
        table_store: TableStore,
        results: Results,
        clock: TableClock,
        pause: float,
    ) -> None:
        self._db = db
        self._store = store
        self._results = results
        self._clock = clock
        self._pause = pause
        table_store.on_finish.append(self._table_finished)
        results.on_enter.append(self._entered)
        results.on_void.append(self._voided)
        results.pairings.append(self._pairing)

    async def enter(self, event_id: int, number: int, points: tuple[int, int], by: Person) -> Event:
        """Enter or correct a game's scores, which are by side."""
        async with self._db.transaction() as tx:
            event, fixture = await self._correctable(tx, event_id, number)
            rules = event.plan.setup.rules
            check_scores(points, rules.target)
            score = cards.played_out(rules, Basis.REPORTED, points)
            if fixture.second is None:
                return await self._overrule(tx, event, fixture, score, by)
            people = [
                Person(one.user_id, one.name) if one.user_id else Guest(one.name)
                for one in event.seated(fixture)
            ]
            replaces, game = await self._recorded(tx, event, fixture), EventGame(event.id, number)
            await self._results.report(tx, event.guild_id, rules, people, points, game, replaces, by)
            before = fixture.score if fixture.state is State.DONE else None
            made = Correction(by.id, by.name, number, before, score)
            return await self._store.change_in(
                tx, event.id, lambda e: replace(e, corrections=(*e.corrections, made))
            )

    async def forfeit(self, event_id: int, number: int, loser: int, by: Person) -> Event:
        async with self._db.transaction() as tx:
            event, fixture = await self._correctable(tx, event_id, number)
            return await self._overrule(
                tx, event, fixture, cards.forfeited(event.plan.setup.rules, 1 - loser), by
            )

    async def void(self, event_id: int, number: int, by: Person) -> Event:
        async with self._db.transaction() as tx:
            event = await self._store.load(event_id, tx)
            if (fixture := event.fixture(number)).state is State.VOID:
                raise Refused(f"Game {number} of this event is already void.")
            return await self._overrule(tx, event, fixture, None, by)

    async def _correctable(self, tx: Transaction, event_id: int, number: int) -> tuple[Event, Fixture]:
        event = await self._store.load(event_id, tx)
        fixture = event.fixture(number)
        if format_of(event).sealed:
            raise Refused("A duplicate's hands are scored by the bot alone. One can only be voided.")
        if fixture.state is State.VOID and not format_of(event).has_room_for(event, fixture):
            raise Refused(
                f"Game {number} was voided, and another has taken its place. Correct that one instead."
            )
        return event, fixture

    async def _recorded(self, tx: Transaction, event: Event, fixture: Fixture) -> int | None:
        """The number of the game that stands for this one in the server's records."""
        result = await self._results.find(tx, event.guild_id, fixture.game_id or 0)
        return result.game_id if result and not result.voided else None

    async def _overrule(
        self, tx: Transaction, event: Event, fixture: Fixture, score: Score | None, by: Person
    ) -> Event:
        """Give a game a result that only the event keeps, or none."""
        if recorded := await self._recorded(tx, event, fixture):
            await self._results.void(tx, event.guild_id, recorded, by)
        # This replaces the change that voiding has just made, so that the list shows one correction.
        after = scoring.correct(event, fixture.number, score, by, self._clock.read())
        return await self._store.save(tx, await self._store.load(event.id, tx), after)

    async def _table_finished(self, tx: Transaction, table: Table) -> None:
        if origin := table.origin:
            event = await self._store.load(origin.event_id, tx)
            rest = self._pause * format_of(event).pauses_between_games
            await self._store.save(
                tx, event, scoring.settle_table(event, table, origin.number, self._clock.read(), rest)
            )

    async def _entered(self, tx: Transaction, result: Result) -> None:
        if result.event is None or result.source is not Source.REPORTED:
            return
        number = result.event.number

        def change(event: Event) -> Event:
            first = {member.user_id for member in event.members(event.fixture(number).first)}
            # A report puts its reporter's side first.
            in_order = {player.user_id for player in result.on_side(0)} == first
            one, other = result.scores if in_order else result.scores[::-1]
            score = cards.played_out(event.plan.setup.rules, Basis.REPORTED, (one, other))
            event = event.with_fixture(number, game_id=result.game_id)
            return scoring.settle(event, number, score, self._clock.read())

        await self._store.change_in(tx, result.event.event_id, change)

    async def _voided(self, tx: Transaction, result: Result, by: Person) -> None:
        assert result.event is not None
        number, clock = result.event.number, self._clock.read()

        def change(event: Event) -> Event:
            fixture = event.fixture(number)
            counted = fixture.state is State.DONE and fixture.game_id == result.game_id
            return scoring.correct(event, number, None, by, clock) if counted else event

        await self._store.change_in(tx, result.event.event_id, change)

    async def _pairing(self, tx: Transaction, guild_id: int, sides: Sides) -> Pairing | None:
        for row in await events.entered_by(tx, min(sides[0]), only_open=True):
            event = await self._store.load(row["id"], tx)
            if event.guild_id != guild_id or not event.plan.real_boards:
                continue
            for fixture in event.under_way:
                people = [frozenset(one.user_id for one in event.members(side)) for side in fixture.sides]
                if set(people) == set(sides):
                    caption = format_of(event).caption(event, fixture, fixture.first)
                    return Pairing(EventGame(event.id, fixture.number), event.plan.setup.rules, caption)
        return None
