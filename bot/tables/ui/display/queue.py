"""The order in which tables are drawn, which is all that changes under load.

A drawing builds its screen only when its turn comes, so whatever happens while it waits merges into it.
"""

import asyncio
import heapq
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from enum import IntEnum
from itertools import count

from bot.runtime.tasks import Tasks

# About as many busy tables as the bot's token can follow card by card.
BEHIND_TABLES = 200
# While the queue is behind, a detail is held back this long, by when something has usually replaced it.
HOLD_SECONDS = 20
_AT_ONCE = 8


class DrawPriority(IntEnum):
    """A drawing queues as if it had come this many seconds later, so even a detail is drawn in the end."""

    # A finished hand, and whatever play waits for.
    NEEDED = 0
    # A call that scores, or a spectator's copy.
    NEWS = 120
    # A card that scores nothing, or the hand of someone whose move it is not.
    DETAIL = 240


class Ticket:
    """A drawing's wait. It may join the queue again, and then goes at the earliest of its places."""

    def __init__(self) -> None:
        self.called: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.places: set[tuple[DrawPriority, bool]] = set()


class DrawingQueue:
    """Only a few drawings start in each turn of the event loop, so taps are answered first. One that is
    `paced`, because it needs the bot's own token, starts only when that has a call to spare."""

    def __init__(self, wait_for_room: Callable[[], Awaitable[None]], tasks: Tasks) -> None:
        self._lines = {False: _Line(_no_wait, _AT_ONCE, tasks), True: _Line(wait_for_room, 1, tasks)}
        self._started = 0
        # How many drawings each table has waiting.
        self._waiting: Counter[int] = Counter()

    @property
    def tables_waiting(self) -> int:
        return len(self._waiting)

    @property
    def behind(self) -> bool:
        return self.tables_waiting > BEHIND_TABLES

    def lets_through(self, priority: DrawPriority, *, paced: bool) -> bool:
        """Whether a drawing may start without joining the queue."""
        if paced or self._lines[False].moving or self._started == _AT_ONCE or self._holds_back(priority):
            return False
        if not self._started:
            asyncio.get_running_loop().call_soon(setattr, self, "_started", 0)
        self._started += 1
        return True

    def join(self, ticket: Ticket, priority: DrawPriority, *, paced: bool) -> None:
        if (priority, paced) in ticket.places:
            return
        ticket.places.add((priority, paced))
        if self._holds_back(priority):
            asyncio.get_running_loop().call_later(HOLD_SECONDS, self._lines[paced].add, ticket, priority)
        else:
            self._lines[paced].add(ticket, priority)

    async def wait(self, ticket: Ticket, game_id: int) -> None:
        self._waiting[game_id] += 1
        try:
            await ticket.called
        finally:
            self._waiting[game_id] -= 1
            if not self._waiting[game_id]:
                del self._waiting[game_id]

    def _holds_back(self, priority: DrawPriority) -> bool:
        return priority is DrawPriority.DETAIL and self.behind


class _Line:
    def __init__(self, wait_for_room: Callable[[], Awaitable[None]], at_once: int, tasks: Tasks) -> None:
        self._wait_for_room = wait_for_room
        self._at_once = at_once
        self._tasks = tasks
        self._heap: list[tuple[float, int, Ticket]] = []
        self._arrivals = count()
        self.moving = False

    def add(self, ticket: Ticket, priority: DrawPriority) -> None:
        if ticket.called.done():
            return
        heapq.heappush(self._heap, (time.monotonic() + priority, next(self._arrivals), ticket))
        if not self.moving:
            self.moving = True
            self._tasks.spawn(self._move(), "the queue of drawings")

    async def _move(self) -> None:
        try:
            while self._heap:
                await self._wait_for_room()
                room = self._at_once
                while self._heap and room:
                    if not (called := heapq.heappop(self._heap)[2].called).done():
                        called.set_result(None)
                        room -= 1
                # The drawing starts, and takes the room that there was.
                await asyncio.sleep(0)
        finally:
            self.moving = False


async def _no_wait() -> None:
    pass
