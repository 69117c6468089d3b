"""The parts of the standings, and what they listen to."""

from bot.delivery.wiring import Delivery
from bot.players.account_names import AccountNames
from bot.runtime.durations import DAY
from bot.runtime.wiring import Runtime
from bot.standings import erasure
from bot.standings.changes import RecountDue, Results
from bot.standings.days import Days
from bot.standings.members import Members
from bot.standings.recount import Recounts
from bot.standings.reports import Reports
from bot.standings.service import Boards


class Standings:
    def __init__(self, runtime: Runtime, days: Days) -> None:
        db, now, notices = runtime.db, runtime.now, runtime.notices
        self._notices = notices
        self.boards = Boards(db, days, now)
        self.names = AccountNames(db, notices)
        self.results = Results(db, self.names, notices, now)
        self.recounts = Recounts(db)
        self.reports = Reports(db, self.results, now)
        self.members = Members(db)
        runtime.erasers.add(person=erasure.erase_person, server=erasure.erase_server)

    def connect(self, delivery: Delivery) -> None:
        job = delivery.add_job("recounts", self._recount)
        self._notices.subscribe(RecountDue, lambda _: job.wake_in(0))

    async def _recount(self) -> float:
        await self.recounts.run_due()
        return DAY
