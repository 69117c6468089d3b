"""Every change to a table: lock, decide, commit, and only then publish `TableChanged`."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.ai import choose
from bot.rules import Phase
from bot.runtime.clock import Now, TableClock
from bot.runtime.errors import BrokenGame, Refused
from bot.runtime.notices import Notices
from bot.runtime.pool import WorkerPool
from bot.runtime.tasks import Tasks
from bot.runtime.worker import WorkerLost
from bot.tables import ahead_changes, last_cards, seating, steps, timing
from bot.tables.model import Status, Table
from bot.tables.notices import DeadlineSet, TableBroken, TableChanged
from bot.tables.setup import Pace
from bot.tables.store import TableStore
from db import StorageError, Transaction

log = logging.getLogger(__name__)

CACHED_TABLES = 1500
# Enough for the taps that follow a game: Review, Record and Rematch.
CACHED_CLOSED_TABLES = 30
RETRY_SECONDS = 10
# The show is longer to read than a card is.
PAUSES_AFTER_SHOW = 4


class HeldTables(NamedTuple):
    game_ids: frozenset[int]
    change: Callable[[Transaction, int, Callable[[Table], Table]], Awaitable[None]]


class TableService:
    def __init__(
        self,
        store: TableStore,
        workers: WorkerPool,
        clock: TableClock,
        now: Now,
        pause: float,
        notices: Notices,
    ) -> None:
        self._store = store
        self._workers = workers
        self.notices = notices
        self._clock = clock
        self._now = now
        self._pause = pause
        self._open: LRUCache[int, Table] = LRUCache(CACHED_TABLES)
        self._closed: LRUCache[int, Table] = LRUCache(CACHED_CLOSED_TABLES)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._tasks = Tasks()
        self._steps_taken: dict[int, asyncio.Task[None]] = {}
        # The games whose automatic steps are being taken.
        self.driving: set[int] = set()

    def wake_in(self, seconds: float) -> None:
        self.notices.publish(DeadlineSet(seconds))

    def seconds_until(self, reading: float) -> float:
        """The seconds until the table clock reaches `reading`."""
        return reading - self._clock.read()

    def deadline(self, table: Table) -> float | None:
        """The Unix time when a table's awaited players run out of time, if the bot stays up until then."""
        left = timing.time_left(table, self._clock.read())
        return None if left is None else self._now() + left

    async def at_rest(self, game_id: int) -> Table:
        """The table once the automatic steps that are under way have been taken."""
        if steps_taken := self._steps_taken.get(game_id):
            await asyncio.wait([steps_taken])
        return await self.get(game_id)

    async def get(self, game_id: int) -> Table:
        if table := self._cached(game_id):
            return table
        async with self._lock(game_id):
            return await self._load(game_id)

    async def add(self, table: Table) -> Table:
        table = await self._store.insert(
            replace(timing.with_clock_set(None, table, self._clock.read()), version=1)
        )
        log.info("game %d opened", table.id)
        self._saved(None, table)
        return table

    async def change(self, game_id: int, change: Callable[[Table], Table]) -> Table:
        """Apply a change and save it. If it raises or cannot be saved, nothing has happened."""
        async with self._lock(game_id):
            before = await self._load(game_id)
            if (after := self._changed(before, change)) is before:
                return before
            try:
                await self._store.update(before, after)
            except BaseException:
                # The commit may or may not have happened, so the table must be read again.
                self.evict([game_id])
                raise
            self._saved(before, after)
            return after

    @asynccontextmanager
    async def holding(self, game_ids: Collection[int]) -> AsyncIterator[HeldTables]:
        """Lock some tables, to change them in a transaction that begins and ends inside this block."""
        tables: dict[int, Table] = {}
        saved: list[tuple[Table, Table]] = []

        async def change(tx: Transaction, game_id: int, change: Callable[[Table], Table]) -> None:
            if (before := tables.get(game_id)) and (after := self._changed(before, change)) is not before:
                await self._store.update_in(tx, before, after)
                tables[game_id] = after
                saved.append((before, after))

        async with AsyncExitStack() as locks:
            for game_id in sorted(game_ids):
                await locks.enter_async_context(self._lock(game_id))
                # Reading a damaged table closes it.
                with suppress(BrokenGame):
                    tables[game_id] = await self._load(game_id)
            try:
                yield HeldTables(frozenset(game_ids), change)
            except BaseException:
                self.evict(before.id for before, _ in saved)
                raise
            for before, after in saved:
                self._saved(before, after)

    async def move(
        self, game_id: int, user_id: int, move: Callable[[Table, int], Table], deal: int | None = None
    ) -> Table:
        """Make a person's move, which also takes their seat back. A button passes its own `deal`."""

        def change(table: Table) -> Table:
            seat = seating.require_seat(table, user_id)
            seating.require_playing(table)
            if deal not in (None, table.game.deal):
                raise Refused("That button is from an earlier hand. Use `/cribbage hand` for this one.")
            return move(seating.come_back(table, user_id), seat)

        return await self.change(game_id, change)

    def drive(self, table: Table) -> None:
        """Take the table's automatic steps, if it has any and they are not already being taken."""
        if table.id not in self.driving and steps.has_step(table):
            self.driving.add(table.id)
            if task := self._tasks.spawn(self._drive(table.id), f"game {table.id}: a step"):
                self._steps_taken[table.id] = task

    async def give_up(self, game_id: int, error: Exception) -> None:
        """Close a table that would otherwise hang for ever on a fault of ours."""
        log.error("game %d cannot go on", game_id, exc_info=error)
        await self.change(game_id, lambda table: seating.close(table, seating.FAULT))

    def evict(self, game_ids: Iterable[int] | None = None) -> None:
        """Drop some tables, or all, from memory after something else has changed their rows."""
        for game_id in [*self._open, *self._closed] if game_ids is None else game_ids:
            self._open.pop(game_id, None)
            self._closed.pop(game_id, None)

    async def refresh(self, game_ids: Iterable[int]) -> None:
        """Like `evict`, but first waits for any load under way, which would cache the old rows again."""
        for game_id in game_ids:
            async with self._lock(game_id):
                self.evict([game_id])

    async def close(self) -> None:
        await self._tasks.close()

    def _lock(self, game_id: int) -> asyncio.Lock:
        return self._locks.setdefault(game_id, asyncio.Lock())

    async def _load(self, game_id: int) -> Table:
        if table := self._cached(game_id):
            return table
        try:
            table = await self._store.load(game_id)
        except BrokenGame as error:
            if error.newly:
                self.notices.publish(TableBroken(game_id, str(error)))
            raise
        self._remember(table)
        return table

    def _cached(self, game_id: int) -> Table | None:
        return self._open.get(game_id) or self._closed.get(game_id)

    def _remember(self, table: Table) -> None:
        self.evict([table.id])
        (self._open if table.open else self._closed)[table.id] = table

    def _changed(self, before: Table, change: Callable[[Table], Table]) -> Table:
        if (after := change(before)) is before:
            return before
        after = seating.end_holidays(steps.stopped_if_dealt_out(after), self._now())
        after = ahead_changes.without_spent(after)
        if after.game.phase is Phase.OVER:
            after = replace(after, status=Status.FINISHED)
        return replace(
            timing.with_clock_set(before, after, self._clock.read()),
            version=before.version + 1,
            ended_at=None if after.open else before.ended_at or self._now(),
        )

    def _saved(self, before: Table | None, table: Table) -> None:
        self._remember(table)
        self.notices.publish(TableChanged(before, table))
        if before and before.open and not table.open:
            log.info("game %d %s", table.id, table.status)
        self.drive(table)
        if table.due_at is not None:
            self.wake_in(self.seconds_until(table.due_at))

    async def _drive(self, game_id: int) -> None:
        try:
            while (seat := steps.stepping_seat(table := await self.get(game_id))) is not None:
                await self._step(table, seat)
        except Refused:
            log.info("game %d went away during a step", game_id)
        except (StorageError, WorkerLost) as error:
            log.warning("game %d will try its step again: %s", game_id, error)
            self.wake_in(RETRY_SECONDS)
        except Exception as error:
            await self.give_up(game_id, error)
        finally:
            self.driving.discard(game_id)
            del self._steps_taken[game_id]

    async def _step(self, table: Table, seat: int) -> None:
        game = table.game
        # Nobody watches a relaxed game, and its mover should see all that follows in the same visit.
        if self._pause and table.setup.pace is Pace.LIVE and game.deal and game.phase is not Phase.DISCARD:
            await asyncio.sleep(self._pause * (PAUSES_AFTER_SHOW if game.phase is Phase.DEAL else 1))
        cards = None
        if steps.needs_thought(table, seat):
            view, level = table.view(seat), steps.level_of(table, seat)
            # If the expert is slow, `workers.choose` lets medium move. In a duplicate that would be unfair.
            cards = await (
                self._workers.run(choose, view, level) if table.sealed else self._workers.choose(view, level)
            )

        def change(current: Table) -> Table:
            # An answer to an outdated position is dropped.
            if len(current.game.events) != len(game.events) or steps.stepping_seat(current) != seat:
                return current
            if not cards and steps.needs_thought(current, seat):
                # The player has just left, so the card that they chose with Play ahead is gone.
                return current
            if last_cards.are_next(current):
                return last_cards.played_out(current)
            return steps.choose_for(current, seat, cards) if cards else steps.routine_step(current, seat)

        await self.change(table.id, change)
