"""Entering what finished events gave their players, and entering it again after a correction."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from datetime import date

from bot.club.directory import Directory
from bot.club.model import Earned, Player
from bot.club.seasons import rewrite_boards
from bot.events.kinds import format_of
from bot.events.model import Entrant, Event, Stage
from bot.events.store import EventStore
from bot.players.people import Person
from bot.runtime.schedule import Schedule
from db import Database, Transaction
from db.club import cards

ZoneOf = Callable[[int], Awaitable[str | None]]

_BACKLOG_BATCH = 200


class Honours:
    def __init__(self, db: Database, events: EventStore, zone_of: ZoneOf) -> None:
        self._db = db
        self._events = events
        self._zone_of = zone_of

    async def event_saved(self, tx: Transaction, before: Event, after: Event) -> None:
        changed = (before.stage, before.fixtures) != (after.stage, after.fixtures)
        if changed and Stage.FINISHED in (before.stage, after.stage):
            await self.recount(tx, [after])

    async def take_up_backlog(self) -> None:
        """Put the players of events from before there was a roster on it."""
        while event_ids := await cards.backlog(self._db, _BACKLOG_BATCH):
            async with self._db.transaction() as tx:
                await self.recount(tx, [await self._events.load(event_id, tx) for event_id in event_ids])
                await cards.clear_backlog(tx, event_ids[-1])

    async def recount(self, tx: Transaction, events: Iterable[Event]) -> None:
        touched: defaultdict[int, set[int]] = defaultdict(set)
        for event in events:
            before = [*map(Earned.from_row, await cards.of_event(tx, event.id))]
            after = await self._earned(tx, event, before)
            was = {earned.player_id: earned.card for earned in before}
            for one in after:
                if one.card and was.get(one.player_id) not in (None, one.card):
                    # A correction is newer than the paper card that had replaced this one.
                    await cards.drop_imported(tx, one.player_id, one.day.isoformat(), one.card.played)
            await cards.drop_event(tx, event.id)
            await cards.add(tx, [earned.to_row(event.guild_id) for earned in after])
            touched[event.guild_id] |= {earned.season for earned in (*before, *after)}
        for guild_id, seasons in touched.items():
            await rewrite_boards(tx, guild_id, seasons)

    async def _earned(self, tx: Transaction, event: Event, before: list[Earned]) -> list[Earned]:
        directory = await Directory.read(tx, event.guild_id)
        # An entrant who has been erased since has no name to be found by.
        players = {earned.entrant: earned.player_id for earned in before}
        for entrant in event.entrants:
            if entrant.guest:
                players[entrant.number] = (await _guest(tx, directory, entrant)).id
        if event.stage is not Stage.FINISHED or event.season is None:
            return []
        day = before[0].day if before else await self._day(event)
        earned: dict[int, Earned] = {}
        for honour in format_of(event).honours(event):
            if user_id := (entrant := event.entrant(honour.entrant)).user_id:
                players[entrant.number] = (await directory.add_member(tx, Person(user_id, entrant.name))).id
            if player_id := players.get(entrant.number):
                where = Earned(
                    event.season, day, player_id, honour.card, event_id=event.id, entrant=entrant.number
                )
                given = where._replace(club_points=honour.club_points, title=honour.title, slam=honour.slam)
                earned.setdefault(player_id, given)
        return list(earned.values())

    async def _day(self, event: Event) -> date:
        zone = event.plan.zone if event.plan.zone != "UTC" else await self._zone_of(event.guild_id) or "UTC"
        moments = filter(None, (event.starts_at, event.ended_at))
        return Schedule(zone=zone).local_date(event.started_at or min(moments))


async def _guest(tx: Transaction, directory: Directory, entrant: Entrant) -> Player:
    known = directory.look_alike(entrant.name)
    if known is None or not directory.named_by_organiser(known):
        return await directory.add_guest(tx, entrant.name)
    await directory.spell(tx, known, entrant.name)
    return known
