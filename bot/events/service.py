"""Events, as organisers and players ask for things."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.events import bracket, entry, progress, scoring
from bot.events.kinds import FORMATS, format_of
from bot.events.model import (
    LONGEST_NAME,
    MOST_OPEN_EVENTS,
    Candidate,
    Entrant,
    Event,
    EventKind,
    Plan,
    Stage,
    Stop,
)
from bot.events.model import Who as Who
from bot.events.night import Night
from bot.events.runner import Runner, blank, ratings
from bot.events.store import EventStore, load_plan
from bot.players.people import FORGOTTEN
from bot.runtime.clock import Now, TableClock
from bot.runtime.errors import Refused
from bot.runtime.limits import Throttle
from bot.tables.operations import Operations
from db import Database, Transaction, events

_NO_EVENT = (
    "There is no event here yet. Someone with Manage Events can make one with `/cribbage-event create`."
)


class Listed(NamedTuple):
    id: int
    stage: Stage
    plan: Plan


class EventService:
    def __init__(
        self,
        db: Database,
        store: EventStore,
        runner: Runner,
        operations: Operations,
        clock: TableClock,
        now: Now,
    ) -> None:
        self._db = db
        self._store = store
        self._runner = runner
        self._operations = operations
        self._clock = clock
        self._now = now
        self._creations = Throttle(now, burst=2 * MOST_OPEN_EVENTS, seconds_each=60)

    async def create(
        self,
        guild_id: int,
        channel_id: int,
        plan: Plan,
        starts_at: float | None,
        seeded: Sequence[Candidate] = (),
    ) -> Event:
        """`seeded` is the whole line for a knockout `from_season`, best first."""
        if len(plan.name) > LONGEST_NAME:
            raise Refused(f"An event's name can have {LONGEST_NAME} characters at most. Shorten it.")
        FORMATS[plan.kind].check(plan)
        event = blank(guild_id, channel_id, replace(plan, first_at=starts_at), starts_at, self._clock.read())
        if plan.night_id:
            event = replace(
                event, entrants=_qualifiers(await self.find(guild_id, channel_id, plan.night_id), plan)
            )
        if seeded:
            chosen = enumerate(seeded[: bracket.qualifiers(len(seeded))], 1)
            entrants = (
                Entrant(at, who.name, who.user_id, not who.user_id, seed=at) for at, (who, _) in chosen
            )
            event = replace(event, entrants=tuple(entrants))
        if starts_at is None and not FORMATS[plan.kind].together:
            event = progress.start(event, {}, self._now(), self._clock.read())
        async with self._db.transaction() as tx:
            if len(await events.open_in(tx, guild_id)) >= MOST_OPEN_EVENTS:
                raise Refused(
                    f"This server has {MOST_OPEN_EVENTS} events open, which is the most. "
                    "Finish one, or use `/cribbage-event end`."
                )
            if wait := self._creations.charge(guild_id):
                raise Refused(f"This server is making events very quickly. Try again in {wait} seconds.")
            return await self._store.insert(tx, event)

    async def get(self, event_id: int) -> Event:
        return await self._store.load(event_id)

    async def find(self, guild_id: int, channel_id: int, event_id: int | None = None) -> Event:
        """An event of this server by its number, or else the channel's newest."""
        if event_id is None:
            if not (here := await self.listed(guild_id, channel_id, 1)):
                elsewhere = await self.listed(guild_id, None, 1)
                raise Refused("This channel has no event. Pick one as `event`." if elsewhere else _NO_EVENT)
            event_id = here[0].id
        event = await self.get(event_id)
        if event.guild_id != guild_id:
            raise Refused(f"Event {event_id} is not from this server. Its number is on its post.")
        return event

    async def find_for(self, user_id: int, guild_id: int | None, channel_id: int) -> Event:
        """What a player means: the event that they are in, or else the newest here."""
        entered = await events.entered_by(self._db, user_id, only_open=guild_id is not None)
        own = [await self.get(row["id"]) for row in entered[:25] if guild_id in (None, row["guild_id"])]
        here = [event for event in own if channel_id in (event.channel_id, event.thread_id)]
        if guild_id and not here and await self.listed(guild_id, channel_id, 1):
            return await self.find(guild_id, channel_id)
        if own:
            return max(here or own, key=lambda event: (event.stage is Stage.RUNNING, event.open))
        if guild_id and (newest := await self.listed(guild_id, None, 1)):
            return await self.get(newest[0].id)
        raise Refused(_NO_EVENT if guild_id else "You are not in an event. Join one in a server first.")

    async def listed(self, guild_id: int, channel_id: int | None, limit: int) -> list[Listed]:
        """The events of a server or of one channel, newest first."""
        rows = await events.newest(self._db, guild_id, channel_id, limit)
        return [Listed(row["id"], Stage(row["stage"]), load_plan(row["plan"])) for row in rows]

    async def change(self, event_id: int, change: Callable[[Event], Event]) -> Event:
        """Apply a pure change under the event's lock. If it raises, nothing has happened."""
        return await self._store.change(event_id, change)

    async def start(self, event_id: int) -> Event:
        async with self._db.transaction() as tx:
            event = await self._store.load(event_id, tx)
            return await self._store.save(
                tx, event, progress.start(event, await ratings(tx, event), self._now(), self._clock.read())
            )

    async def end(self, event_id: int) -> Event:
        """Ending a weekly event before any game has finished ends the series."""

        def change(event: Event) -> Event:
            entry.require_open(event)
            if not format_of(event).has_result(event):
                return progress.end_for_good(event, Stop.CALLED_OFF)
            return progress.end(event, Stop.ENDED_EARLY)

        return await self._store.change(event_id, change)

    async def join(self, event_id: int, user_id: int, name: str) -> Event:
        def change(event: Event) -> Event:
            known = event.entrant_of(user_id)
            if known and known.removed and event.open:
                raise Refused("You were taken out of this event. Ask its organiser to add you again.")
            if event.plan.for_qualifiers and event.open and known is None:
                raise Refused("This knockout is for the top quarter of its night. Come to the next night!")
            return progress.join(event, user_id, name, self._clock.read())[0]

        return await self._store.change(event_id, change)

    async def add(self, event_id: int, who: Who, partner: Who | None = None) -> Event:
        def change(event: Event) -> Event:
            added = []
            for one in filter(None, (who, partner)):
                if one.user_id is None and not event.plan.real_boards:
                    raise Refused("A guest has no Discord account to be dealt to, so needs `real_boards`.")
                event, entrant = progress.join(event, *one, self._clock.read())
                added.append(entrant)
            return entry.partner(event, *added) if partner else event

        return await self._store.change(event_id, change)

    async def choose_partner(self, event_id: int, user_id: int, number: int) -> Event:
        def change(event: Event, own: Entrant) -> Event:
            chosen = next((one for one in entry.alone(event) if one.number == number), None)
            if chosen is None and own.partner != number:
                raise Refused("They are no longer looking for a partner. Press **Join** to see who is.")
            return entry.partner(event, own, chosen) if chosen else event

        return await self._change_own(event_id, user_id, change)

    async def leave(
        self, event_id: int, who: Who, *, at_once: bool, removed: bool = False, fixture: int | None = None
    ) -> Event:
        """Withdraw someone. `at_once` also forfeits the game that their side is playing."""

        def change(event: Event) -> Event:
            entry.require_open(event)
            entrant = entry.find(event, *who)
            if entrant is None or (entrant.withdrawn and not (at_once and event.current(entrant))):
                raise Refused("That player is not in this event. `/cribbage event` shows who is.")
            if fixture is not None:
                scoring.in_hand(event, entrant, fixture)
            return self._withdrawn(event, entrant, at_once=at_once).with_entrant(
                entrant.number, removed=removed
            )

        event = await self._store.change(event_id, change)
        entrant = entry.find(event, *who)
        game = event.current(entrant) if at_once and entrant else None
        if entrant and game and (table := (await self._runner.tables_of(event_id)).get(game.number)):
            for member in event.members(event.side_of(entrant)):
                await self._operations.forfeit(table.id, member.user_id or 0)
        return event

    async def set_break(self, event_id: int, user_id: int, *, wanted: bool) -> Event:
        step = entry.take_break if wanted else entry.end_break
        return await self._change_own(event_id, user_id, lambda e, own: step(e, own, self._clock.read()))

    async def claim_absent(self, event_id: int, user_id: int, fixture: int | None = None) -> Event:
        clock = self._clock.read()
        return await self._change_own(
            event_id, user_id, lambda e, own: scoring.claim_absent(e, own, clock, fixture)
        )

    async def turn_up(self, event_id: int, user_id: int, fixture: int | None = None) -> Event:
        return await self._change_own(event_id, user_id, lambda e, own: scoring.turn_up(e, own, fixture))

    async def note_messages(self, event_id: int, **ids: float | None) -> Event:
        """Store the ids of what has been made on Discord, by the names of `Event`'s fields."""
        return await self._store.change(event_id, lambda event: replace(event, **ids))  # type: ignore[arg-type]

    async def lose_place(self, guild_id: int, channel_id: int | None) -> None:
        """A channel or a thread is gone, or with None the whole server. An event outlives only its thread."""

        def change(event: Event) -> Event:
            if channel_id in (None, event.channel_id):
                return progress.end_for_good(event, Stop.CHANNEL_GONE)
            return replace(event, thread_id=0) if channel_id == event.thread_id else event

        for event_id in await events.open_in(self._db, guild_id):
            await self._store.change(event_id, change)

    async def _change_own(
        self, event_id: int, user_id: int, change: Callable[[Event, Entrant], Event]
    ) -> Event:
        return await self._store.change(event_id, lambda event: change(event, entry.own(event, user_id)))

    def _withdrawn(self, event: Event, entrant: Entrant, *, at_once: bool) -> Event:
        event = entry.withdraw(event, entrant)
        if at_once and event.plan.real_boards and (fixture := event.current(entrant)):
            side = fixture.sides.index(event.side_of(entrant))
            return scoring.forfeit(event, fixture, side, self._clock.read(), missed=False)
        return event

    async def withdraw_in(self, tx: Transaction, user_id: int, guild_id: int | None = None) -> None:
        for row in await events.entered_by(tx, user_id, only_open=True):
            if guild_id in (None, row["guild_id"]):
                event = await self._store.load(row["id"], tx)
                if entrant := event.entrant_of(user_id):
                    after = self._withdrawn(event, entrant, at_once=True).with_entrant(
                        entrant.number, removed=True
                    )
                    await self._store.save(tx, event, after)

    async def leave_all(self, user_id: int) -> None:
        async with self._runner.opening, self._db.transaction() as tx:
            await self.withdraw_in(tx, user_id)

    async def forget(self, tx: Transaction, user_id: int) -> None:
        """Leave a nameless entrant, so that everyone else's card stays whole."""

        def change(event: Event) -> Event:
            if entrant := event.entrant_of(user_id):
                event = format_of(event).forget(event, entrant)
                event = event.with_entrant(entrant.number, user_id=None, name=FORGOTTEN)
            corrections = (
                one._replace(user_id=None, name=FORGOTTEN) if one.user_id == user_id else one
                for one in event.corrections
            )
            return replace(event, corrections=tuple(corrections))

        await self.withdraw_in(tx, user_id)
        entered = (row["id"] for row in await events.entered_by(tx, user_id, only_open=False))
        for event_id in {*entered, *await events.corrected_by(tx, user_id)}:
            await self._store.change_in(tx, event_id, change)
        await events.forget_honours(tx, user_id)


def _qualifiers(night: Event, plan: Plan) -> tuple[Entrant, ...]:
    """The top quarter of a night, seeded by their places. One who cannot play makes way for the next."""
    if night.plan.kind is not EventKind.NIGHT or night.stage is not Stage.FINISHED:
        raise Refused(
            f"Event {night.id} is not a finished club night. Pick one from the list for `from_night`."
        )
    players = [night.entrant(placing.side) for placing in Night().placings(night)]
    able = [one for one in players if not one.removed and (one.user_id or (one.guest and plan.real_boards))]
    chosen = able[: bracket.qualifiers(len(players))]
    return tuple(
        Entrant(seed, one.name, one.user_id, one.guest, seed=seed) for seed, one in enumerate(chosen, 1)
    )
