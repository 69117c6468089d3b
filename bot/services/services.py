"""All the services, wired together."""

import logging
from pathlib import Path
from typing import Self

from bot.services.alerts import AlertLog
from bot.services.coaching import Coach
from bot.services.daily.calendar import Calendar
from bot.services.daily.discard import Discards
from bot.services.daily.par import ParScores
from bot.services.daily.posts import Posts
from bot.services.daily.square_play import Squares
from bot.services.erasure import Erasers
from bot.services.practice.service import Practice
from bot.services.preferences import Preferences
from bot.services.privacy import Privacy
from bot.services.runtime.clock import Now, TableClock
from bot.services.runtime.notices import Notices
from bot.services.runtime.pool import WorkerPool
from bot.services.standings import erasure as standings_erasure
from bot.services.standings.admin import Corrections
from bot.services.standings.changes import Results
from bot.services.standings.names import Names
from bot.services.standings.recount import Recounts
from bot.services.standings.reports import Reports
from bot.services.standings.service import Standings
from bot.services.tables.deadlines import Deadlines
from bot.services.tables.finder import Finder
from bot.services.tables.lobbies import Lobbies
from bot.services.tables.messages import Messages
from bot.services.tables.opener import Opener
from bot.services.tables.operations import Operations
from bot.services.tables.presenter import Presenter
from bot.services.tables.restoring import OnRestore, take_up_backup
from bot.services.tables.service import TableService
from bot.services.tables.store import TableStore
from bot.services.tournaments.service import Tournaments
from db import Database, StorageError

log = logging.getLogger(__name__)


class Services:
    def __init__(
        self, db: Database, clock: TableClock, presenter: Presenter | None, now: Now, pause: float
    ) -> None:
        self._closed = False
        self.db = db
        self.now = now
        self.clock = clock
        self.notices = Notices()
        self.erasers = Erasers()
        self.on_restore: list[OnRestore] = []
        self.workers = WorkerPool()
        self.preferences = Preferences(db, now)
        self.messages = Messages(db)
        self.alert_log = AlertLog(db, self.erasers, now)
        self.store = TableStore(db)
        self.tables = TableService(self.store, self.workers, presenter, clock, now, pause, self.notices)
        self.finder = Finder(db, self.tables)
        self.opener = Opener(db, self.tables, now)
        self.operations = Operations(self.tables, self.finder)
        self.coach = Coach(self.finder, self.workers, now)
        self.practice = Practice(db, self.store, self.coach, self.workers, self.notices, self.erasers, now)
        self.lobbies = Lobbies(db, self.tables, self.finder, now, self.opener)
        self.deadlines = Deadlines(db, self.tables, self.messages, presenter, clock)
        self.days = Calendar(db, now, self.notices)
        self.squares = Squares(db, self.days, now)
        self.discards = Discards(db, self.days, now, self.workers)
        self.posts = Posts(db, self.days, now)
        self.marks = ParScores(db, self.workers, now)
        self.standings = Standings(db, self.days, now)
        self.names = Names(db, self.notices)
        self.results = Results(self.names, now)
        self.recounts = Recounts(db)
        self.reports = Reports(db, self.results, self.notices, now)
        self.corrections = Corrections(db, self.results, self.recounts)
        self.store.on_finish.append(self.results.finish)
        self.erasers.add(person=standings_erasure.erase_person, server=standings_erasure.erase_server)
        self.tournaments = Tournaments(
            db,
            self.notices,
            self.erasers,
            self.store,
            self.tables,
            self.opener,
            self.operations,
            self.results,
            clock,
            now,
            pause,
        )
        self.coach.guards.append(self.tournaments.secrecy.withhold_advice)
        self.on_restore.append(self.tournaments.secrecy.take_up_backup)
        self.erasers.add(person=self.days.erase_person, server=self.days.erase_server)
        self.on_restore += [self.days.take_up_backup, self.discards.drop_spares]
        self.privacy = Privacy(db, self.tables, now, self.erasers)

    @property
    def thinker(self) -> WorkerPool:
        """The released name of `workers`."""
        return self.workers

    @property
    def records(self) -> Standings:
        """The released name of `standings`."""
        return self.standings

    @classmethod
    async def open(cls, path: Path, presenter: Presenter | None, now: Now, pause: float) -> Self:
        db = await Database.open(path)
        try:
            return cls(db, await TableClock.resume(db, now), presenter, now, pause)
        except BaseException:
            await db.close()
            raise

    async def start(self) -> None:
        """Call once every feature has subscribed, and before any request is taken."""
        if restored := await take_up_backup(self.db, self.on_restore, self.now()):
            self.notices.publish(restored)

    async def close(self) -> None:
        """Closing twice does nothing."""
        if self._closed:
            return
        self._closed = True
        await self.tables.close()
        await self.workers.close()
        try:
            await self.deadlines.checkpoint()
        except StorageError as error:
            log.warning("the table clock was not saved: %s", error)
        await self.db.close()
