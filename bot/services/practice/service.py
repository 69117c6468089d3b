"""Practice, wired together."""

from bot.services.coaching import Coach
from bot.services.erasure import Erasers
from bot.services.practice.drills import Drills
from bot.services.practice.progress import Progress
from bot.services.practice.questions import Questions
from bot.services.practice.reviewer import DELAY_SECONDS, Reviewer
from bot.services.practice.stock import PuzzleStock
from bot.services.runtime.clock import Now
from bot.services.runtime.notices import Notices
from bot.services.runtime.pool import WorkerPool
from bot.services.runtime.worker import WorkerLost
from bot.services.tables.store import TableStore
from db import Database, practice, progress


class Practice:
    def __init__(
        self,
        db: Database,
        store: TableStore,
        coach: Coach,
        workers: WorkerPool,
        notices: Notices,
        erasers: Erasers,
        now: Now,
    ) -> None:
        self._stock = PuzzleStock(db, workers, notices)
        self._reviewer = Reviewer(db, store, workers, notices, now)
        self.drills = Drills(db, Questions(db, store, coach, self._stock, self._reviewer), coach)
        self.progress = Progress(db, self._reviewer)
        erasers.add(person=practice.forget_user)
        erasers.add(person=progress.forget_user, server=progress.forget_server)

    async def work(self) -> float:
        """Do one piece of background work. Returns the seconds until the next."""
        try:
            return 0 if await self._stock.top_up() else await self._reviewer.review_next()
        except WorkerLost:
            return DELAY_SECONDS
