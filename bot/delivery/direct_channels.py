"""The bot's DM with each person: opened once, and slowly, because Discord blocks a bot that opens many."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import TTLCache

from bot.delivery.faults import DmsPaused, Fault, Undelivered
from bot.delivery.sender import CALL_SECONDS, PacedSender
from bot.players.preferences import DirectMessages, Preferences
from bot.runtime.erasure import Erasers
from bot.runtime.errors import StorageError
from bot.runtime.tasks import Tasks
from db import Database, Transaction, Writer, direct_channels

_T = TypeVar("_T")

# `BURST` DMs may be opened at once. After that each costs the time of `CALLS_EACH` calls: 3 s, at Discord's
# usual 50 a second.
BURST = 8
CALLS_EACH = 150
# A message waits this long for its DM to be opened. After that the channel is quicker.
PATIENCE_SECONDS = 4


class DirectChannels:
    def __init__(self, sender: PacedSender, db: Database, preferences: Preferences, erasers: Erasers) -> None:
        self._sender = sender
        self._db = db
        self._preferences = preferences
        self._gap = CALLS_EACH / sender.calls_a_second
        # When the pace will have caught up with the DMs opened so far.
        self._clear_at = 0.0
        self._tasks = Tasks()
        # Those whose DM is to be opened ahead of need, oldest first.
        self._queued: dict[int, None] = {}
        self._preparing = False
        self._one_try: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # A message to someone just erased may still be on its way, and must not store their DM again.
        self._erased: TTLCache[int, None] = TTLCache(1000, 2 * CALL_SECONDS, time.monotonic)
        erasers.add(person=self._erase, server=direct_channels.forget_unseated)

    def prepare(self, user_id: int) -> None:
        """Open this person's DM soon, if they take DMs and it has never been opened. Returns at once."""
        self._erased.pop(user_id, None)
        self._queued[user_id] = None
        if not self._preparing:
            self._preparing = True
            self._tasks.spawn(self._open_queued(), "opening DMs")

    async def note(self, user_id: int, channel_id: int) -> None:
        """Store the DM that a person has just used, so that it need never be opened."""
        self._erased.pop(user_id, None)
        await self._db.write(lambda writer: self._save(writer, user_id, channel_id))

    async def is_open(self, user_id: int) -> bool:
        return await direct_channels.find(self._db, user_id) is not None

    async def use(self, user_id: int, post: Callable[[int], Awaitable[_T]]) -> _T:
        """Call `post` with the id of the person's DM. Raises `Fault.DMS_PAUSED` if none can be opened now.

        Every DM passes here, so this is the last check that the person has used the bot.
        """
        if await self._preferences.dms(user_id) is DirectMessages.UNASKED:
            raise DmsPaused(0)
        if channel_id := await direct_channels.find(self._db, user_id):
            try:
                return await post(channel_id)
            except Undelivered as failure:
                # The database has been handed to another bot, whose DMs are its own.
                if failure.fault not in (Fault.CHANNEL_GONE, Fault.FORBIDDEN):
                    raise
        return await post(await self._open(user_id, instead_of=channel_id))

    async def close(self) -> None:
        await self._tasks.close()

    def _wait(self) -> float:
        """The seconds until another DM may be opened."""
        return max(self._clear_at - time.perf_counter() - (BURST - 1) * self._gap, 0)

    async def _open(self, user_id: int, instead_of: int | None = None) -> int:
        async with self._one_try.setdefault(user_id, asyncio.Lock()):
            try:
                known = await direct_channels.find(self._db, user_id)
                if known and known != instead_of:
                    return known
                channel_id = await self._open_in_turn(user_id)
                with suppress(StorageError):
                    await self._db.write(lambda writer: self._save(writer, user_id, channel_id))
                return channel_id
            except Undelivered as failure:
                if failure.fault is Fault.DMS_PAUSED and user_id not in self._erased:
                    self.prepare(user_id)
                raise

    async def _open_in_turn(self, user_id: int) -> int:
        if (wait := max(self._wait(), self._sender.dms_paused_for)) > PATIENCE_SECONDS:
            raise DmsPaused(wait)
        self._clear_at = max(self._clear_at, time.perf_counter()) + self._gap
        await asyncio.sleep(wait)
        return await self._sender.open_dm(user_id)

    def _save(self, writer: Writer, user_id: int, channel_id: int) -> None:
        if user_id not in self._erased:
            direct_channels.save(writer, user_id, channel_id)

    async def _open_queued(self) -> None:
        """Open the queued DMs one by one, whenever the pace has room to spare."""
        try:
            while self._queued and not self._sender.quarantined:
                if wait := max(self._wait(), self._sender.dms_paused_for):
                    await asyncio.sleep(wait)
                    continue
                user_id = next(iter(self._queued))
                with suppress(Undelivered, StorageError):
                    wanted = await self._preferences.dms(user_id) is DirectMessages.ON
                    if wanted and user_id in self._queued:
                        await self._open(user_id)
                if not self._sender.dms_paused_for:
                    self._queued.pop(user_id, None)
        finally:
            self._queued.clear()
            self._preparing = False

    async def _erase(self, tx: Transaction, user_id: int) -> None:
        self._erased[user_id] = None
        self._queued.pop(user_id, None)
        await direct_channels.forget_user(tx, user_id)
