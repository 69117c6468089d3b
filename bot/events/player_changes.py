"""Updating the events of a player who is renamed, linked, unlinked or erased."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from bot.events import entry, leaving
from bot.events.formats.kinds import format_of
from bot.events.model import Event
from bot.events.results.finisher import Commit, Finisher
from bot.events.scheduling.runner import Runner
from bot.events.store import EventStore
from bot.players.people import FORGOTTEN
from bot.runtime.clock import TableClock
from db import Transaction, events, players
from db.reading import Source
from db.standings import reports


class PlayerChanges:
    def __init__(self, store: EventStore, finisher: Finisher, runner: Runner, clock: TableClock) -> None:
        self._store = store
        self._finisher = finisher
        self._runner = runner
        self._clock = clock

    async def of_person(self, source: Source, person_id: int) -> list[Event]:
        event_ids = await events.of_person(source, person_id)
        return [await self._store.load(event_id, source) for event_id in event_ids]

    async def changed(self, tx: Transaction, person_id: int, moved: Collection[int] = ()) -> None:
        """Redraw a person's open events. Rows in `moved` have a new account, so lose their reports."""
        for event in await self.of_person(tx, person_id):
            if event.open:
                after = event
                for entrant in event.entrants:
                    if entrant.player_id in moved and (fixture := event.current(entrant)):
                        await reports.delete_of_fixture(tx, event.id, fixture.number)
                        after = after.with_report(fixture.number, reported=None, absent=None)
                await self._store.save(tx, event, after)
                await self._store.redraw(tx, event.id)

    async def leave_all(self, user_id: int) -> None:
        """Take an account out of every open event before it is erased, so that nothing deals it in again."""

        async def work(commit: Commit) -> None:
            for row in await events.entered_by(commit.tx, user_id, only_open=True):
                event = await commit.load(row["id"])
                if entrant := event.entrant_of(user_id):
                    await leaving.take_out(commit, event, entrant, self._clock.read(), removed=False)

        async with self._runner.opening:
            await self._finisher.commit(work)

    async def erase(self, tx: Transaction, person_id: int) -> None:
        """Take a person out of their events, just before their name is erased. Others' cards are kept."""
        for event_id in await events.of_person(tx, person_id):
            await self._store.change_in(tx, event_id, partial(self._without, person_id))
            await self._store.redraw(tx, event_id)

    async def forget(self, tx: Transaction, user_id: int) -> None:
        for account in await players.accounts(tx, user_id):
            await self.erase(tx, account["id"])
        for event_id in await events.run_by(tx, user_id):
            await self._store.change_in(tx, event_id, partial(_without_organiser, user_id))

    def _without(self, person_id: int, event: Event) -> Event:
        for entrant in event.entrants:
            # A knockout that is over can reopen, and must not pair them then.
            if entrant.person_id == person_id and (event.open or format_of(event).reopens):
                real = event.plan.real_boards
                event = leaving.withdrawn(event, entrant, self._clock.read(), removed=False, forfeit=real)
                event = entry.bar_reentry(event, entrant)
        return event


def _without_organiser(user_id: int, event: Event) -> Event:
    corrections = (
        made._replace(user_id=None, name=FORGOTTEN) if made.user_id == user_id else made
        for made in event.corrections
    )
    organisers = (organiser for organiser in event.organisers if organiser != user_id)
    return replace(event, corrections=tuple(corrections), organisers=tuple(organisers))
