"""Keeping a server's results the same as its events' fixtures, inside the transaction that saves an event."""

from dataclasses import replace
from itertools import zip_longest

from bot.events.formats.qualifiers import Qualifiers
from bot.events.model import Basis, Event, Fixture, FixtureState
from bot.events.store import EventStore
from bot.players.people import Person
from bot.runtime.clock import Now
from bot.standings.changes import Results
from bot.standings.result import EventGame
from db import Transaction
from db.standings import reports
from db.standings import results as rows


class ResultRecorder:
    def __init__(self, store: EventStore, results: Results, qualifiers: Qualifiers, now: Now) -> None:
        self._store = store
        self._results = results
        self._qualifiers = qualifiers
        self._now = now

    async def save(self, tx: Transaction, before: Event, after: Event, by: Person | None = None) -> Event:
        """Save an event and update the server's results to match, logging changes under `by`."""
        for old, new in zip_longest(before.fixtures, after.fixtures):
            if new is not old and not new.open and _outcome(new) != (old and _outcome(old)):
                after = await self._follow(tx, after, old or replace(new, state=FixtureState.PAIRED), new, by)
        return await self._store.save(tx, before, await self._qualifiers.filled(tx, after))

    async def _follow(
        self, tx: Transaction, event: Event, old: Fixture, new: Fixture, by: Person | None
    ) -> Event:
        """Enter, void, restore or rate the server's result of a fixture that has gone from `old` to `new`."""
        guild_id, done = event.guild_id, new.state is FixtureState.DONE
        if old.open and event.plan.real_boards:
            await reports.delete_of_fixture(tx, event.id, new.number)
        if done and new.ended_at is None:
            event = event.with_fixture(new.number, ended_at=event.ended_at or self._now())
        if new.result and new.result.basis is Basis.REPORTED and new.game_id is None and new.second:
            return event.with_fixture(new.number, game_id=await self._enter(tx, event, old, new, by))
        if old.open:
            return event
        standing = await rows.of_event_game(tx, event.id, new.number)
        if standing and not (done and new.game_id == standing):
            await self._results.void(tx, guild_id, standing, by)
        elif done and new.game_id and old.state is FixtureState.VOID:
            await self._results.restore(tx, guild_id, new.game_id, by)
        elif standing and old.report.unconfirmed and not new.report.unconfirmed:
            await self._results.rate(tx, guild_id, standing)
        elif new.undone and not standing:
            # Its `game_id` is of a result that was voided earlier, and must stay void if this one returns.
            return event.with_fixture(new.number, game_id=None)
        return event

    async def _enter(
        self, tx: Transaction, event: Event, old: Fixture, fixture: Fixture, by: Person | None
    ) -> int:
        """Enter a real board's result. A corrected one is rated in the same order as the one it replaces."""
        assert fixture.score is not None
        people = [entrant.player for entrant in event.seated(fixture)]
        twin = await self._reported_alone(tx, event, fixture)
        replaces = await rows.latest_of_event_game(tx, event.id, fixture.number)
        if twin and replaces:
            await self._results.void(tx, event.guild_id, twin, by)
        replaced = await self._results.find(tx, event.guild_id, replaces or 0)
        # A game that a guest played stays unrated, though they have been linked to an account since.
        as_guest = replaced and not (replaced.ratable or old.report.unconfirmed)
        as_guest = as_guest and any(player.id != player.person_id for player in people)
        result = await self._results.report(
            tx,
            event.guild_id,
            event.plan.setup.rules,
            people,
            fixture.score.points,
            EventGame(event.id, fixture.number),
            replaces=replaces or twin,
            by=by,
            season=event.rated_season,
            rated=not (fixture.report.unconfirmed or as_guest),
            ended_at=fixture.ended_at or event.ended_at,
        )
        return result.game_id

    async def _reported_alone(self, tx: Transaction, event: Event, fixture: Fixture) -> int | None:
        """The same game, if its players reported it as a single one before the event had paired them."""
        assert fixture.score is not None
        points, seated = fixture.score.points, event.seated(fixture)
        game = {(entrant.user_id, points[seat % 2]) for seat, entrant in enumerate(seated)}
        user_id, since = seated[0].user_id or 0, event.started_at or 0
        for game_id in await rows.reported_since(tx, event.guild_id, user_id, points[0], since):
            other = await self._results.standing(tx, event.guild_id, game_id)
            if other.event is None and {(player.user_id, player.score) for player in other.players} == game:
                return game_id
        return None


def _outcome(fixture: Fixture) -> tuple[object, ...]:
    return fixture.state, fixture.score, fixture.game_id, fixture.report.unconfirmed
