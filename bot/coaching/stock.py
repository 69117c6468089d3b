"""The stock of discards to practise. They are worked out ahead, so that a question waits for no worker."""

import secrets
from functools import partial

from bot.coaching.coach import think
from bot.coaching.notices import BackgroundWork
from bot.coaching.puzzles import Puzzle, find_puzzle
from bot.runtime.notices import Notices
from bot.runtime.pool import WorkerPool
from db import Database
from db.coaching import practice

# From the easiest: how far behind the best the nearest wrong throw is, at least and at most,
# and whether it is wrong to keep the most points.
LEVELS = ((0.04, 1, False), (0.02, 0.04, False), (0.01, 0.02, False), (0.015, 1, True), (0.01, 0.015, True))
# How many of a level are kept ready beyond the furthest that anyone has got, and how many are kept in all.
AHEAD = 5
KEPT = 500


class PuzzleStock:
    def __init__(self, db: Database, workers: WorkerPool, notices: Notices) -> None:
        self._db = db
        self._workers = workers
        self._notices = notices
        # For each level that may be running short, the id of the last puzzle that someone has had.
        self._reached: dict[int, int] = {}

    async def take(self, level: int, seen: list[int]) -> tuple[int, Puzzle]:
        """A level's next puzzle, with its id. `seen` has the last id that the person had at each level."""
        if not (rows := await practice.puzzles_after(self._db, level, seen[level], 1)):
            await self._add(
                level, await think(self._workers, find_puzzle, secrets.token_hex(), *LEVELS[level])
            )
            rows = await practice.puzzles_after(self._db, level, seen[level], 1)
        for near in range(max(level - 1, 0), min(level + 2, len(LEVELS))):
            self._reached[near] = max(
                self._reached.get(near, 0), rows[0]["id"] if near == level else seen[near]
            )
        self._notices.publish(BackgroundWork(0))
        return rows[0]["id"], Puzzle.loads(rows[0]["puzzle"])

    async def top_up(self) -> bool:
        """Add one puzzle to the level that is shortest. Returns whether any was short."""
        reached, self._reached = self._reached, {}
        ready = {
            level: len(await practice.puzzles_after(self._db, level, last, AHEAD))
            for level, last in reached.items()
        }
        short = [level for level in ready if ready[level] < AHEAD]
        if not short:
            return False
        self._reached = {level: reached[level] for level in short} | self._reached
        level = min(short, key=ready.__getitem__)
        await self._add(
            level, await self._workers.run_in_background(find_puzzle, secrets.token_hex(), *LEVELS[level])
        )
        return True

    async def _add(self, level: int, puzzle: Puzzle) -> None:
        await self._db.write(partial(practice.add_puzzle, level=level, puzzle=puzzle.dumps(), keep=KEPT))
