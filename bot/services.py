"""The list of features. Each builds its own parts in its `wiring.py`."""

import logging
from pathlib import Path
from typing import Self

from bot.banning import Banning
from bot.club.seasons import Seasons
from bot.club.wiring import Club
from bot.coaching.wiring import Coaching
from bot.daily.calendar import Calendar
from bot.daily.wiring import Daily
from bot.delivery.wiring import Delivery
from bot.events.wiring import Events
from bot.finding.wiring import Finding
from bot.home.wiring import Home
from bot.learn.wiring import Learn
from bot.players.dm_permission import DmPermission
from bot.players.open_club import OpenClub
from bot.players.preferences import Preferences
from bot.privacy import Privacy
from bot.reminders.wiring import Reminding
from bot.runtime.clock import Now, TableClock
from bot.runtime.wiring import Runtime
from bot.standings.wiring import Standings
from bot.tables.restoring import take_up_backup
from bot.tables.wiring import Tables
from db import Database, StorageError

log = logging.getLogger(__name__)


class Services(Runtime):
    """Everything works without Discord until `connect` is called."""

    def __init__(
        self, db: Database, clock: TableClock, now: Now, pause: float, *, open_club: bool = True
    ) -> None:
        super().__init__(db, clock, now, pause)
        self._closed = False
        self.preferences = Preferences(db)
        self.open_club = OpenClub(db, on=open_club)
        self.dm_permission = DmPermission(self, self.preferences)
        self.tables = Tables(self, self.open_club)
        # The standings file some boards by the dailies' calendar.
        days = Calendar(db, now, self.notices)
        self.coaching = Coaching(self, self.tables)
        self.standings = Standings(self, days)
        # A playoff is seeded from the club's season.
        seasons = Seasons(db)
        self.events = Events(self, self.tables, self.standings, self.coaching, seasons.seeds)
        self.club = Club(self, self.tables, self.standings, self.events, seasons, self.zone_of)
        self.daily = Daily(self, days, self.standings, open_club=open_club)
        self.finding = Finding(self, self.open_club, self.tables)
        self.learn = Learn(self)
        self.home = Home(self, self.tables, self.daily, self.coaching, self.finding)
        self.reminding = Reminding(self, self.daily, self.home)
        self.banning = Banning(self, self.tables.service, self.events, self.finding.membership)
        self.privacy = Privacy(db, self.tables.service, now, self.erasers)

    async def zone_of(self, guild_id: int) -> str | None:
        """A server's time zone: that of its dailies, or else that of its newest event which has one."""
        events = sorted(await self.events.listings.of_server(guild_id), key=lambda event: -event.id)
        zones = (await self.daily.days.zone(guild_id), *(event.plan.zone for event in events))
        return next((zone for zone in zones if zone not in (None, "UTC")), None)

    def connect(self, delivery: Delivery) -> None:
        """Give every feature its displays and its jobs."""
        self.tables.connect(
            delivery,
            self.preferences,
            self.standings.boards.rating_changes,
            self.standings.boards.rivalries.between,
        )
        self.coaching.connect(delivery)
        self.standings.connect(delivery)
        self.events.connect(delivery, self.preferences)
        self.club.connect(delivery)
        self.daily.connect(delivery)
        self.finding.connect(delivery)
        self.reminding.connect(delivery)

    @classmethod
    async def open(cls, path: Path, now: Now, pause: float, *, open_club: bool = True) -> Self:
        db = await Database.open(path)
        try:
            return cls(db, await TableClock.resume(db, now), now, pause, open_club=open_club)
        except BaseException:
            await db.close()
            raise

    async def start(self) -> None:
        """Call once every feature has subscribed, and before any request is taken."""
        await take_up_backup(self.db, self.on_restore, self.now())
        await self.club.start()
        await self.finding.start()
        await self.privacy.catch_up()
        await self.banning.catch_up()
        await self.club.board.catch_up()

    async def close(self) -> None:
        """Stop everything and close the database. Closing twice does nothing."""
        if self._closed:
            return
        self._closed = True
        await self.events.scheduler.close()
        await self.tables.service.close()
        await self.workers.close()
        try:
            await self.tables.deadlines.checkpoint()
        except StorageError as error:
            log.warning("the table clock was not saved: %s", error)
        await self.db.close()
