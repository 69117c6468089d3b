"""Loading and saving events. An event changes only inside a transaction, which is its lock."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from bot.events import storing
from bot.events.model import Event
from bot.runtime.clock import Now
from bot.runtime.errors import Refused
from bot.runtime.notices import Notices
from db import Database, Transaction, events
from db.reading import Source
from db.standings import results

Change = Callable[[Event], Event]
_T = TypeVar("_T")


class EventChanged(NamedTuple):
    event_id: int


class EventStore:
    def __init__(self, db: Database, notices: Notices, now: Now) -> None:
        self._db = db
        self._notices = notices
        self._now = now
        # Each is given the event before and after, inside the transaction that saves it.
        self.on_save: list[Callable[[Transaction, Event, Event], Awaitable[object]]] = []

    async def load(self, event_id: int, source: Source | None = None) -> Event:
        stored = await events.load(source or self._db, event_id)
        if stored is None:
            raise Refused("That event is no longer stored. `/cribbage event` shows this channel's newest.")
        return storing.load_event(*stored)

    async def insert(self, tx: Transaction, event: Event) -> Event:
        event = replace(await self._with_season(tx, event), version=1)
        event = replace(event, id=await events.insert(tx, storing.event_row(event)))
        await _save_parts(tx, replace(event, entrants=(), organisers=()), event)
        return event

    async def change_in(self, tx: Transaction, event_id: int, change: Change) -> Event:
        """Change an event without touching any result. Everything else goes through the `Finisher`."""
        before = await self.load(event_id, tx)
        return await self.save(tx, before, change(before))

    async def redraw(self, tx: Transaction, event_id: int) -> None:
        """Have an event redrawn though it is unchanged, as when an entrant gets a new name or account."""
        await events.raise_version(tx, event_id)
        self._db.after_commit(partial(self._notices.publish, EventChanged(event_id)))

    async def save(self, tx: Transaction, before: Event, after: Event) -> Event:
        if after == before:
            return before
        after = replace(await self._with_season(tx, after), version=before.version + 1)
        if before.open and not after.open:
            after = replace(after, due_on=None, spent=(), ended_at=self._now())
        elif after.open and not before.open:
            after = replace(after, ended_at=None, reopened=after.reopened + 1)
        await events.update(tx, storing.event_row(after))
        await _save_parts(tx, before, after)
        for hook in self.on_save:
            await hook(tx, before, after)
        self._db.after_commit(partial(self._notices.publish, EventChanged(after.id)))
        return after

    async def _with_season(self, tx: Transaction, event: Event) -> Event:
        """An event's season is fixed when it begins. A playoff takes the one that seeded it."""
        if event.season or event.started_at is None:
            return event
        plan = event.plan
        seeded = (await self.load(plan.night_id, tx)).season if plan.night_id else plan.from_season
        return replace(event, season=seeded or await results.season(tx, event.guild_id))


def _changed(before: Sequence[_T], after: Sequence[_T]) -> Iterator[tuple[int, _T]]:
    return ((at + 1, part) for at, part in enumerate(after) if at >= len(before) or part != before[at])


async def _save_parts(tx: Transaction, before: Event, after: Event) -> None:
    await events.save_parts(
        tx,
        after.id,
        [storing.entrant_row(entrant) for _, entrant in _changed(before.entrants, after.entrants)],
        [storing.fixture_row(fixture) for _, fixture in _changed(before.fixtures, after.fixtures)],
        [storing.correction_row(*made) for made in _changed(before.corrections, after.corrections)],
    )
    if after.organisers != before.organisers:
        await events.set_organisers(tx, after.id, after.organisers)
