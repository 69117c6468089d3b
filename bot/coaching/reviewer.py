"""Reviewing finished games, one at a time. The queue is in the database, so a backlog takes no memory."""

import json
import logging
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from functools import partial

from bot.coaching.findings import Findings, find
from bot.coaching.notices import BackgroundWork
from bot.rules import Game
from bot.runtime.clock import Now
from bot.runtime.durations import DAY
from bot.runtime.errors import Refused
from bot.runtime.notices import Notices
from bot.runtime.pool import WorkerPool
from bot.runtime.worker import WorkerLost
from bot.tables.model import Status, Table
from bot.tables.notices import TableChanged
from bot.tables.store import TableStore
from db import Database, Transaction, Writer
from db.coaching import progress

log = logging.getLogger(__name__)

# Reviews wait this long, because the end of a game is a busy moment.
DELAY_SECONDS = 120
# The rest between reviews, so that a backlog never has a core to itself.
REST_SECONDS = 0.5

_Run = Callable[[Callable[[Game], list[Findings]], Game], Awaitable[list[Findings]]]


class Reviewer:
    def __init__(
        self, db: Database, store: TableStore, workers: WorkerPool, notices: Notices, now: Now
    ) -> None:
        self._db = db
        self._store = store
        self._workers = workers
        self._notices = notices
        self._now = now
        store.on_finish.append(self._queue)
        notices.subscribe(TableChanged, self._changed)

    async def review_next(self) -> float:
        """Review one game if one is due. Returns the seconds until it is worth calling again."""
        if (due := await progress.next_due(self._db)) is None:
            return DAY
        # A longer wait means that the clock has been set back.
        if 0 < (wait := float(due["due_at"]) - self._now()) <= DELAY_SECONDS:
            return wait
        if await self._review(due["game_id"], self._workers.run_in_background):
            return REST_SECONDS
        # Drop a review that failed, so that it holds up no others. It is queued again when a player needs it.
        await self._db.write(partial(progress.drop_due, game_id=due["game_id"]))
        return DELAY_SECONDS

    async def catch_up(self, user_id: int, *, wait: bool) -> int:
        """Put a person's games first, and with `wait` review the newest now. Returns how many remain."""
        count, newest = await progress.unreviewed(self._db, user_id)
        if wait and newest:
            count -= await self._review(newest, self._workers.run)
        if count:
            await self._db.write(partial(progress.hurry, user_id=user_id))
            self._notices.publish(BackgroundWork(0))
        return count

    async def _queue(self, tx: Transaction, table: Table) -> None:
        await progress.add_due(tx, table.id, self._now() + DELAY_SECONDS)

    def _changed(self, change: TableChanged) -> None:
        if change.table.status is Status.FINISHED and not change.table.sealed:
            self._notices.publish(BackgroundWork(DELAY_SECONDS))

    async def _review(self, game_id: int, run: _Run) -> bool:
        """Review one game and store the findings. Returns False if the worker was lost."""
        found = dict.fromkeys(await progress.people_in(self._db, game_id), Findings())
        try:
            # Straight from the store, so that old games never displace live ones from memory.
            table = await self._store.load(game_id)
        except Refused:
            table = None
        # Skip seats that the computer covered, as nothing says which moves were the person's own.
        if table and table.game.deal and (own := [seat for seat in found if not table.seat(seat).covered]):
            try:
                by_seat = await run(find, table.game)
            except WorkerLost:
                return False
            except Exception as error:
                # Only the type: an error's text could name a card.
                log.error("game %d could not be reviewed (%s)", game_id, type(error).__name__)
            else:
                found |= {seat: by_seat[seat] for seat in own}
        await self._db.write(partial(_save, game_id, found))
        return True


def _save(game_id: int, found: dict[int, Findings], writer: Writer) -> None:
    for seat, findings in found.items():
        row = asdict(findings) | {"game_id": game_id, "seat": seat, "habits": json.dumps(findings.habits)}
        progress.add_review(writer, row, findings.mistakes)
    progress.drop_due(writer, game_id)
