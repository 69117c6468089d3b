"""The parts of the coach and of practice, and their job."""

from bot.coaching.coach import Coach
from bot.coaching.drills import Drills
from bot.coaching.notices import BackgroundWork
from bot.coaching.progress import Progress
from bot.coaching.questions import Questions
from bot.coaching.reviewer import DELAY_SECONDS, Reviewer
from bot.coaching.reviews import Reviews
from bot.coaching.stock import PuzzleStock
from bot.delivery.wiring import Delivery
from bot.runtime.wiring import Runtime
from bot.runtime.worker import WorkerLost
from bot.tables.wiring import Tables
from db.coaching import practice, progress


class Coaching:
    def __init__(self, runtime: Runtime, tables: Tables) -> None:
        db, now, workers, store = runtime.db, runtime.now, runtime.workers, tables.store
        self._notices = notices = runtime.notices
        self.coach = coach = Coach(tables.finder, workers, tables.computer_ratings)
        self.reviews = Reviews(db, workers, now)
        self._stock = PuzzleStock(db, workers, notices)
        self._reviewer = Reviewer(db, store, workers, notices, now)
        self.drills = Drills(db, Questions(db, store, coach, self._stock, self._reviewer), coach)
        self.progress = Progress(db, self._reviewer)
        runtime.erasers.add(person=practice.forget_user)
        runtime.erasers.add(person=progress.forget_user, server=progress.forget_server)

    def connect(self, delivery: Delivery) -> None:
        job = delivery.add_job("practice", self.work)
        self._notices.subscribe(BackgroundWork, lambda work: job.wake_in(work.seconds))

    async def work(self) -> float:
        """Do one piece of background work. Returns the seconds until the next."""
        try:
            return 0 if await self._stock.top_up() else await self._reviewer.review_next()
        except WorkerLost:
            return DELAY_SECONDS
