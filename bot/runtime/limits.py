"""Limits that keep one person or server from crowding out the rest."""

import math

from cachetools import LRUCache

from bot.runtime.clock import Now

TABLES_PER_PERSON = 10
TABLES_PER_SERVER = 1000
REMEMBERED_PEOPLE = 20_000


class Throttle:
    """Lets each person do `burst` things at once, and then one every `seconds_each`."""

    def __init__(self, now: Now, burst: int, seconds_each: float) -> None:
        self._now = now
        self._each = seconds_each
        self._latest = 0.0
        self._credit = (burst - 1) * seconds_each
        # When each person's debt will have drained away.
        self._clear_at: LRUCache[int, float] = LRUCache(REMEMBERED_PEOPLE)

    def charge(self, user_id: int) -> int:
        """0 if the person may go ahead, or else the seconds until they may."""
        now = self._now()
        if now < self._latest:
            # The clock was set back, and every debt would last that much longer.
            self._clear_at.clear()
        self._latest = now
        clear_at = max(self._clear_at.get(user_id, now), now)
        wait = max(0, math.ceil(clear_at - now - self._credit))
        self._clear_at[user_id] = clear_at if wait else clear_at + self._each
        return wait

    def forgive(self, user_id: int) -> None:
        self._clear_at.pop(user_id, None)
