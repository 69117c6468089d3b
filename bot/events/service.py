"""Events, as organisers and players ask for things."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.events import entry, leaving
from bot.events.formats.kinds import FORMATS, format_of
from bot.events.formats.qualifiers import Qualifiers
from bot.events.model import (
    LONGEST_NAME,
    MOST_OPEN_EVENTS,
    Entrant,
    Event,
    EventPlan,
    FixtureState,
    StopReason,
)
from bot.events.results import scoring
from bot.events.results.finisher import Commit, Finisher
from bot.events.scheduling import progress
from bot.events.scheduling.runner import blank, ratings
from bot.events.store import EventStore
from bot.players.directory import Directory
from bot.players.people import Person, Player
from bot.runtime.clock import Now, TableClock
from bot.runtime.errors import Refused
from bot.runtime.limits import Throttle
from db import Database, Transaction, events


class EventService:
    def __init__(
        self,
        db: Database,
        store: EventStore,
        finisher: Finisher,
        qualifiers: Qualifiers,
        clock: TableClock,
        now: Now,
    ) -> None:
        self._db = db
        self._store = store
        self._finisher = finisher
        self._qualifiers = qualifiers
        self._clock = clock
        self._now = now
        self._creations = Throttle(now, burst=2 * MOST_OPEN_EVENTS, seconds_each=60)

    async def create(
        self, guild_id: int, channel_id: int, plan: EventPlan, starts_at: float | None, by: int
    ) -> Event:
        if len(plan.name) > LONGEST_NAME:
            raise Refused(f"An event's name can have {LONGEST_NAME} characters at most. Shorten it.")
        FORMATS[plan.kind].check(plan)
        event = blank(guild_id, channel_id, replace(plan, first_at=starts_at), starts_at, self._clock.read())
        if starts_at is None and not FORMATS[plan.kind].together:
            event = progress.start(event, {}, self._now(), self._clock.read())
        async with self._db.transaction() as tx:
            if len(await events.open_in(tx, guild_id)) >= MOST_OPEN_EVENTS:
                raise Refused(
                    f"This server has {MOST_OPEN_EVENTS} events open, which is the most. "
                    "Finish one, or use `/cribbage-event end`."
                )
            event = await self._qualifiers.filled(tx, event)
            if wait := self._creations.charge(guild_id):
                raise Refused(f"This server is making events very quickly. Try again in {wait} seconds.")
            return await self._store.insert(tx, event.run_by(by))

    async def get(self, event_id: int) -> Event:
        return await self._store.load(event_id)

    async def change(self, event_id: int, change: Callable[[Event], Event]) -> Event:
        """Apply a pure change in one transaction. If it raises, nothing has happened."""
        return await self._finisher.change(event_id, change)

    async def start(self, event_id: int, by: int) -> Event:
        async def work(commit: Commit) -> Event:
            before = await commit.load(event_id)
            event = await self._qualifiers.filled(commit.tx, before)
            event = progress.start(event, await ratings(commit.tx, event), self._now(), self._clock.read())
            return await commit.save(before, event.run_by(by))

        return await self._finisher.commit(work)

    async def end(self, event_id: int) -> Event:
        """End an event now. If no game has finished it is called off, and so is its series."""

        def change(event: Event) -> Event:
            entry.require_open(event)
            if not format_of(event).has_result(event):
                return progress.end_for_good(event, StopReason.CALLED_OFF)
            return progress.end(event, StopReason.ENDED_EARLY)

        return await self._finisher.change(event_id, change)

    async def join(self, event_id: int, user_id: int, name: str) -> Event:
        async def work(commit: Commit) -> Event:
            event = await commit.load(event_id)
            known = event.entrant_of(user_id)
            if known and known.removed and event.open:
                raise Refused("You were taken out of this event. Ask its organiser to add you again.")
            if known is None and entry.is_spent(event, user_id):
                raise Refused("You have had your one attempt at this event. Come to the next one!")
            if event.plan.for_qualifiers and event.open and (known is None or known.displaced):
                source = "night" if event.plan.night_id else "season"
                raise Refused(
                    f"This knockout is for the top quarter of its {source}. "
                    "If you qualified under another name, ask the organiser to link your account."
                )
            player = await _on_roster(commit.tx, event, Player(0, name, user_id))
            return await commit.save(event, progress.join(event, player, self._clock.read())[0])

        return await self._finisher.commit(work)

    async def add(self, event_id: int, player: Player, partner: Player | None = None) -> Event:
        async def work(commit: Commit) -> Event:
            before = event = await commit.load(event_id)
            added = []
            for named in filter(None, (player, partner)):
                if named.user_id is None and not event.plan.real_boards:
                    raise Refused("A guest has no Discord account to be dealt to, so needs `real_boards`.")
                listed = await _on_roster(commit.tx, event, named)
                event, entrant = progress.join(event, listed, self._clock.read())
                if event.plan.for_qualifiers and not entrant.seed:
                    event = event.with_entrant(entrant.number, added=True)
                added.append(event.entrant(entrant.number))
            return await commit.save(before, entry.partner(event, *added) if partner else event)

        return await self._finisher.commit(work)

    async def choose_partner(self, event_id: int, user_id: int, number: int) -> Event:
        def change(event: Event, own: Entrant) -> Event:
            chosen = next((entrant for entrant in entry.alone(event) if entrant.number == number), None)
            if chosen is None and own.partner != number:
                raise Refused("They are no longer looking for a partner. Press **Join** to see who is.")
            return entry.partner(event, own, chosen) if chosen else event

        return await self._change_own(event_id, user_id, change)

    async def leave(
        self,
        event_id: int,
        player: Player,
        *,
        at_once: bool,
        removed: bool = False,
        fixture: int | None = None,
        begun: bool = True,
    ) -> Event:
        """Withdraw someone. `at_once` also forfeits the game in hand, which `fixture` may name.

        A game that they had not `begun` is dropped instead, and counts for nobody.
        """

        async def work(commit: Commit) -> Event:
            event, clock = await commit.load(event_id), self._clock.read()
            entry.require_open(event)
            entrant = event.find(player)
            if entrant is None or (entrant.withdrawn and not (at_once and event.current(entrant))):
                raise Refused("That player is not in this event. `/cribbage event` shows who is.")
            if fixture is not None:
                scoring.in_hand(event, entrant, fixture)
            if not begun and (game := event.current(entrant)):
                event = await commit.save(event, event.with_fixture(game.number, state=FixtureState.VOID))
            if at_once:
                return await leaving.take_out(commit, event, entrant, clock, removed=removed)
            after = leaving.withdrawn(event, entrant, clock, removed=removed, forfeit=False)
            return await commit.save(event, after)

        return await self._finisher.commit(work)

    async def set_break(self, event_id: int, user_id: int, *, wanted: bool) -> Event:
        step = entry.take_break if wanted else entry.end_break
        return await self._change_own(
            event_id, user_id, lambda event, own: step(event, own, self._clock.read())
        )

    async def claim_absent(self, event_id: int, user_id: int, fixture: int) -> Event:
        claim = partial(scoring.claim_absent, clock=self._clock.read(), number=fixture)
        return await self._change_own(event_id, user_id, claim)

    async def turn_up(self, event_id: int, user_id: int, fixture: int) -> Event:
        return await self._change_own(event_id, user_id, partial(scoring.turn_up, number=fixture))

    async def note_messages(self, event_id: int, **ids: float | None) -> Event:
        """Store the ids of what has been made on Discord, by the names of `Event`'s fields."""
        return await self._finisher.change(event_id, lambda event: replace(event, **ids))  # type: ignore[arg-type]

    async def lose_place(self, guild_id: int, channel_id: int | None) -> None:
        """End the events of a deleted channel, or with None of a server. A deleted thread ends none."""

        why = StopReason.CHANNEL_GONE if channel_id else StopReason.BOT_REMOVED

        def change(event: Event) -> Event:
            if channel_id in (None, event.channel_id):
                return progress.end(event, why)
            return replace(event, thread_id=0) if channel_id == event.thread_id else event

        for event_id in await events.open_in(self._db, guild_id):
            await self._finisher.change(event_id, change)

    async def stop_for_ban(self, guild_id: int) -> None:
        for event_id in await events.open_in(self._db, guild_id):
            await self.change(event_id, lambda event: progress.end(event, StopReason.SERVER_BANNED))

    async def _change_own(
        self, event_id: int, user_id: int, change: Callable[[Event, Entrant], Event]
    ) -> Event:
        return await self._finisher.change(event_id, lambda event: change(event, entry.own(event, user_id)))


async def _on_roster(tx: Transaction, event: Event, player: Player) -> Player:
    """The player as the roster has them now. An account that enters is entered by its own row."""
    directory = await Directory.read(tx, event.guild_id)
    if player.id or player.user_id is None:
        return directory.get(player.id)._replace(id=player.id)
    member = await directory.add_member(tx, Person(player.user_id, player.name))
    return member._replace(id=member.person_id)
