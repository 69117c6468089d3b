"""Limits that keep one person or server from crowding out the rest."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.runtime.clock import Now
from bot.runtime.errors import Refused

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
        # When each person's charges so far will have worn off.
        self._clear_at: LRUCache[int, float] = LRUCache(REMEMBERED_PEOPLE)

    def charge(self, user_id: int) -> int:
        """Count one use. Returns 0 if the person may go ahead, or else the seconds until they may.

        >>> throttle = Throttle(lambda: 0, burst=2, seconds_each=10)
        >>> [throttle.charge(user_id=1) for _ in range(3)]
        [0, 0, 10]
        """
        now = self._now()
        if now < self._latest:
            # The clock was set back, and every debt would last that much longer.
            self._clear_at.clear()
        self._latest = now
        clear_at = max(self._clear_at.get(user_id, now), now)
        wait = max(0, math.ceil(clear_at - now - self._credit))
        self._clear_at[user_id] = clear_at if wait else clear_at + self._each
        return wait

    def refund(self, user_id: int) -> None:
        """Take back one charge."""
        if user_id in self._clear_at:
            self._clear_at[user_id] -= self._each

    def forgive(self, user_id: int) -> None:
        self._clear_at.pop(user_id, None)


class SharedWork:
    """Costly work that everyone queues for. Each person, and each server, gets a limited share of it."""

    def __init__(self, called: str, people: Throttle, servers: Throttle) -> None:
        self._called = called
        self._people = people
        self._servers = servers
        # By the id of a person or a server.
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, user_id: int, guild_id: int | None) -> AsyncIterator[None]:
        """Raises `Refused` past a limit.

        A person's requests run one at a time, and so do a server's. So however many they send at once, anyone
        else waits for only one of them.
        """
        if wait := self._people.charge(user_id):
            raise Refused(f"That is a lot of {self._called} at once. Wait {wait} s and try again.")
        if guild_id and (wait := self._servers.charge(guild_id)):
            raise Refused(f"This server has had a lot of {self._called}. Wait {wait} s and try again.")
        async with self._turn_of(user_id), self._turn_of(guild_id) if guild_id else nullcontext():
            yield

    def _turn_of(self, discord_id: int) -> asyncio.Lock:
        return self._turns.setdefault(discord_id, asyncio.Lock())


class Limits:
    def __init__(self, now: Now) -> None:
        # Enough for a hint before every card, or a step through every choice of a game.
        self.questions = SharedWork(
            "questions for the coach", Throttle(now, 60, 3), Throttle(now, 600, 1 / 2)
        )
        self.downloads = SharedWork("requests for files", Throttle(now, 40, 5), Throttle(now, 400, 1))
