"""Giving each event its night when it begins, and its cards when it ends or is corrected."""

from collections.abc import Awaitable, Callable

from bot.club.board import ClubBoard
from bot.events.formats.kinds import final_honours
from bot.events.model import Event, EventKind, Stage
from bot.events.scheduling.series import local_day
from bot.events.store import EventStore
from db import Database, Transaction
from db.club import cards

ZoneOf = Callable[[int], Awaitable[str | None]]
_BACKLOG_BATCH = 200


class Honours:
    def __init__(self, db: Database, events: EventStore, board: ClubBoard, zone_of: ZoneOf) -> None:
        self._db = db
        self._events = events
        self._board = board
        self._zone_of = zone_of

    async def event_saved(self, tx: Transaction, before: Event, after: Event) -> None:
        corrected = after.stage is Stage.FINISHED and before.fixtures != after.fixtures
        if corrected or before.stage is not after.stage:
            await self._enter(tx, after)
        if before.stage is not Stage.FINISHED and after.stage is Stage.FINISHED:
            await cards.note_replaced(tx, await cards.night_of_event(tx, after.id) or 0)

    async def take_up_backlog(self) -> None:
        """Enter the events that an upgrade found without a night."""
        while event_ids := await cards.backlog(self._db, _BACKLOG_BATCH):
            async with self._db.transaction() as tx:
                for event_id in event_ids:
                    await self._enter(tx, await self._events.load(event_id, tx))
                await cards.clear_backlog(tx, event_ids[-1])

    async def _enter(self, tx: Transaction, event: Event) -> None:
        if event.season is None or event.started_at is None:
            return
        if not (night_id := await cards.night_of_event(tx, event.id)):
            # An event with no time zone given has "UTC", which may not be the club's.
            undated = event.plan.zone == "UTC"
            zone = await self._zone_of(event.guild_id) if undated else event.plan.zone
            day = local_day(event.started_at, zone or "UTC").isoformat()
            games = event.plan.games if event.plan.kind is EventKind.NIGHT else 0
            night_id = await cards.add_night(
                tx, event.guild_id, event.season, day, undated=undated, event_id=event.id, games=games
            )
        rows = [
            (event.entrant(entrant).player_id, *(card or (None,) * 4), club_points, title, slam)
            for entrant, title, card, club_points, slam in final_honours(event)
        ]
        await cards.set_event_cards(tx, night_id, rows)
        await self._board.outdate(tx, event.guild_id, [event.season])
