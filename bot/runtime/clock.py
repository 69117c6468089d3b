"""The table clock, which stops while the bot is down, asleep or cut off from Discord."""

import math
from collections.abc import Callable
from typing import Self

from db import Database, Transaction
from db import settings as rows

# Seconds since the Unix epoch. Always injected, so that tests can move it.
Now = Callable[[], float]

_KEY = "table_clock"
# A busy process can be this late for a timer. Any later, and the machine slept or its clock was set.
_SLACK_SECONDS = 10


class TableClock:
    """A clock that resumes from its last saved reading, so a crash can only give a player more time."""

    def __init__(self, now: Now, reading: float) -> None:
        self.now = now
        self._offset = now() - reading
        self._latest = reading
        self._horizon = math.inf
        self._stopped_at: float | None = None

    @classmethod
    async def resume(cls, db: Database, now: Now) -> Self:
        return cls(now, float(await rows.meta(db, _KEY) or 0))

    @property
    def running(self) -> bool:
        return self._stopped_at is None

    def read(self) -> float:
        if self._stopped_at is not None:
            return self._stopped_at
        reading = self.now() - self._offset
        # A jump of the machine's clock, back or forward, is taken up by the offset.
        self._latest = max(self._latest, min(reading, self._horizon))
        self._offset += reading - self._latest
        if reading > self._horizon:
            self._horizon = math.inf
        return self._latest

    def expect_reading_in(self, seconds: float) -> None:
        """Say when the clock will next be read. Any time beyond that counts as sleep, and is skipped."""
        self._horizon = self.read() + seconds + _SLACK_SECONDS

    def stop(self) -> None:
        self._stopped_at = self.read()

    def start(self) -> None:
        self._offset, self._stopped_at = self.now() - self.read(), None

    async def save(self, tx: Transaction) -> None:
        await rows.set_meta(tx, _KEY, repr(self.read()))
