"""The parts of the club, and what they listen to."""

from bot.club.board import BoardDue, ClubBoard
from bot.club.changes import RosterChanges
from bot.club.drafts import Drafts
from bot.club.honours import Honours, ZoneOf
from bot.club.imports import Imports
from bot.club.roster import Roster
from bot.club.seasons import Seasons
from bot.club.store import ServerLocks
from bot.delivery.wiring import Delivery
from bot.events.wiring import Events
from bot.runtime.durations import DAY
from bot.runtime.erasure import PersonErased
from bot.runtime.wiring import Runtime
from bot.standings.wiring import Standings
from bot.tables.wiring import Tables
from db.club import cards


class Club:
    def __init__(
        self,
        runtime: Runtime,
        tables: Tables,
        standings: Standings,
        events: Events,
        seasons: Seasons,
        zone_of: ZoneOf,
    ) -> None:
        db, now, locks = runtime.db, runtime.now, ServerLocks()
        self._notices = runtime.notices
        self.board = board = ClubBoard(db, runtime.notices)
        self.roster = Roster(db, locks)
        self.seasons = seasons
        self.drafts = Drafts(db, zone_of, now)
        self.imports = Imports(db, self.drafts, board, locks, zone_of, now)
        self.changes = RosterChanges(
            db, events.player_changes, standings.results, board, locks, tables.service.refresh, now
        )
        self._honours = Honours(db, events.store, board, zone_of)
        events.store.on_save.append(self._honours.event_saved)
        runtime.erasers.add(server=cards.erase_server)
        runtime.erasers.of_restored_guests.append(self.changes.erase_again)

    async def start(self) -> None:
        """Finish any work that an upgrade or a shutdown left undone."""
        await self._honours.take_up_backlog()
        await self.imports.clear_unfinished()

    def connect(self, delivery: Delivery) -> None:
        job = delivery.add_job("club boards", self._count_boards)
        self._notices.subscribe(BoardDue, lambda _: job.wake_in(0))
        self._notices.subscribe(PersonErased, lambda _: job.wake_in(0))

    async def _count_boards(self) -> float:
        await self.board.catch_up()
        return DAY
