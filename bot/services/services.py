"""All the services, wired together."""

import logging
from pathlib import Path
from typing import Self

from bot.services.clock import Now, TableClock
from bot.services.coaching import Coach
from bot.services.deadlines import Deadlines
from bot.services.finder import Finder
from bot.services.lobbies import Lobbies
from bot.services.messages import Messages
from bot.services.preferences import Preferences
from bot.services.presenter import Presenter
from bot.services.records.privacy import Privacy
from bot.services.records.recorder import record
from bot.services.records.records import Records
from bot.services.square.days import Days
from bot.services.square.marks import Marks
from bot.services.square.posts import Posts
from bot.services.square.squares import Squares
from bot.services.store import TableStore
from bot.services.tables import Tables
from bot.services.thinker import Thinker
from db import Database, StorageError

log = logging.getLogger(__name__)


class Services:
    def __init__(self, db: Database, clock: TableClock, presenter: Presenter, now: Now, pause: float) -> None:
        self._closed = False
        self.db = db
        self.now = now
        self.clock = clock
        self.thinker = Thinker()
        self.preferences = Preferences(db)
        self.messages = Messages(db)
        self.store = TableStore(db)
        self.tables = Tables(self.store, self.thinker, presenter, clock, now, pause)
        self.finder = Finder(db, self.tables)
        self.coach = Coach(self.finder, self.thinker, now)
        self.lobbies = Lobbies(db, self.tables, self.finder, now)
        self.deadlines = Deadlines(db, self.tables, self.messages, presenter, clock)
        self.days = Days(db, now)
        self.squares = Squares(db, self.days, now)
        self.posts = Posts(db, self.days, now)
        self.marks = Marks(db, self.thinker, now)
        self.records = Records(db, self.days, now)
        self.privacy = Privacy(db, self.tables, now)
        self.store.on_finish.append(record)

    @classmethod
    async def open(cls, path: Path, presenter: Presenter, now: Now, pause: float) -> Self:
        db = await Database.open(path)
        try:
            return cls(db, await TableClock.resume(db, now), presenter, now, pause)
        except BaseException:
            await db.close()
            raise

    async def close(self) -> None:
        """Closing twice does nothing."""
        if self._closed:
            return
        self._closed = True
        await self.tables.close()
        await self.thinker.close()
        try:
            await self.deadlines.checkpoint()
        except StorageError as error:
            log.warning("the table clock was not saved: %s", error)
        await self.db.close()
