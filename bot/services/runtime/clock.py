"""The table clock, which stops while the bot is down or cut off from Discord."""

from collections.abc import Callable
from typing import Self

from db import Database, Transaction
from db import settings as rows

# Seconds since the Unix epoch. Always injected, so that tests can move it.
Now = Callable[[], float]

_KEY = "table_clock"


class TableClock:
    """It resumes from its last saved reading, so a crash can only give a player more time."""

    def __init__(self, now: Now, reading: float) -> None:
        self._now = now
        self._offset = now() - reading
        self._stopped_at: float | None = None

    @classmethod
    async def resume(cls, db: Database, now: Now) -> Self:
        return cls(now, float(await rows.meta(db, _KEY) or 0))

    @property
    def running(self) -> bool:
        return self._stopped_at is None

    def read(self) -> float:
        return self._now() - self._offset if self._stopped_at is None else self._stopped_at

    def stop(self) -> None:
        self._stopped_at = self.read()

    def start(self) -> None:
        self._offset, self._stopped_at = self._now() - self.read(), None

    async def save(self, tx: Transaction) -> None:
        await rows.set_meta(tx, _KEY, repr(self.read()))
