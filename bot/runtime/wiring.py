"""What every feature's wiring starts from."""

from collections.abc import Awaitable, Callable

from bot.runtime.bans import Bans
from bot.runtime.clock import Now, TableClock
from bot.runtime.erasure import Erasers
from bot.runtime.limits import Limits
from bot.runtime.notices import Notices
from bot.runtime.pool import WorkerPool
from db import Database, Transaction

# Runs in the transaction that clears a restored backup's mark, so it happens exactly once.
OnRestore = Callable[[Transaction], Awaitable[object]]


class Runtime:
    def __init__(self, db: Database, clock: TableClock, now: Now, pause: float) -> None:
        self.db = db
        self.clock = clock
        self.now = now
        # The seconds between a table's automatic steps.
        self.pause = pause
        self.notices = Notices()
        self.bans = Bans(db)
        self.erasers = Erasers()
        self.on_restore: list[OnRestore] = []
        self.limits = Limits(now)
        self.workers = WorkerPool()
