"""What the computer makes of a daily: its par, the best grid found, and a player's costliest placement."""

from dataclasses import dataclass

from bot.ai.square import Misplacement, best_found, costliest_placement, play_square
from bot.daily import calendar, scorer
from bot.daily.day import Day, day_from
from bot.daily.square import Square, square_from
from bot.rules import Cards, score_square
from bot.rules.cards import to_codes
from bot.rules.square import CELLS
from bot.runtime.clock import Now
from bot.runtime.errors import Refused
from bot.runtime.places import OPEN_CLUB
from bot.runtime.pool import WorkerPool
from bot.runtime.worker import WorkerLost
from db import Database
from db.daily import days, squares


@dataclass(frozen=True, slots=True)
class SquareReview:
    """A closed day, with the reader's finished game if they have one."""

    day: Day
    square: Square | None
    slip: Misplacement | None


class ParScores:
    """Works out each day's par: after the first finish in a server, and in the open club, whose results show
    it, as soon as the first Square is begun."""

    def __init__(self, db: Database, workers: WorkerPool, now: Now) -> None:
        self._db = db
        self._workers = workers
        self._now = now

    async def mark_next(self) -> Day | None:
        """Work out and store the par and the best grid of one day that needs them, if any does."""
        row = await days.begun_without_par(self._db, OPEN_CLUB) or await days.next_to_mark(self._db)
        if row is None:
            return None
        day = day_from(row)
        cards, starter = day.deal[:CELLS], day.deal[CELLS]

        def scored(grid: Cards) -> tuple[str, int]:
            return to_codes(grid), score_square(grid, starter).total

        par = scored(await self._workers.run_in_background(play_square, cards))
        best = scored(await self._workers.run_in_background(best_found, cards, starter))
        async with self._db.transaction() as tx:
            await days.set_marks(tx, day.id, par, best)
            await scorer.recount_month(tx, day, await squares.players(tx, day.id, ranked=True))
            if day.closes_at <= self._now():
                await days.touch(tx, day.guild_id, day.number)
        return day

    async def review(
        self, guild_id: int | None, day_id: int, user_id: int, tag: int | None = None
    ) -> SquareReview:
        """A closed day's review, for someone who knows its cards from finishing or from its post."""
        day = await calendar.by_id(self._db, day_id, tag=tag)
        row = await squares.of_user(self._db, user_id, day.id)
        square = square_from(row) if row and row["score"] is not None else None
        if self._now() < day.closes_at or not (square or (day.shown and guild_id == day.guild_id)):
            raise Refused("That deal is still secret. Its review opens once the day's result is in.")
        if square is None:
            return SquareReview(day, None, None)
        try:
            slip = await self._workers.run(costliest_placement, day.deal[:CELLS], square.cells)
        except WorkerLost:
            raise Refused("I am too busy to review that just now. Try again in a minute.") from None
        return SquareReview(day, square, slip)
