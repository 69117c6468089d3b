"""Telling when so many tables are playing that the process can barely keep up."""

import time
from collections.abc import Callable

# More than the largest event deals at once, so that one burst is not taken for a load.
TABLES = 70
WITHIN_SECONDS = 10
CORE_SHARE = 0.6
LASTS_SECONDS = 60


class LoadGauge:
    """It reads the processor's time whenever another `TABLES` different tables have changed."""

    def __init__(
        self, clock: Callable[[], float] = time.monotonic, processor: Callable[[], float] = time.process_time
    ) -> None:
        self._clock, self._processor = clock, processor
        self._tables: set[int] = set()
        self._since = self._used = self._high_until = 0.0

    @property
    def high(self) -> bool:
        return self._clock() < self._high_until

    def note(self, game_id: int) -> None:
        now = self._clock()
        if not self._tables or now > self._since + WITHIN_SECONDS:
            self._tables, self._since, self._used = set(), now, self._processor()
        self._tables.add(game_id)
        if len(self._tables) == TABLES:
            if self._processor() - self._used > CORE_SHARE * (now - self._since):
                self._high_until = now + LASTS_SECONDS
            self._tables.clear()
