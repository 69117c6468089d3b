"""A person's progress page: what their reviews add up to, and who may see it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.ai import Level
from bot.coaching.habits import Habit
from bot.coaching.reviewer import Reviewer
from bot.runtime.errors import Refused
from db import Database, Row
from db.coaching import practice, progress
from db.standings import results

# The figures and the habit come from the latest games, and the chart from more.
RECENT_GAMES = 20
CHART_GAMES = 200
CHART_POINTS = 20
# With more unreviewed games than this, the page does not wait for one more review.
_WORTH_WAITING = 3


class Loss(NamedTuple):
    """The chance of winning lost per decision, over some games, and when the last of them ended."""

    discards: float
    pegging: float
    games: int
    until: float


class CostlyHabit(NamedTuple):
    habit: Habit
    times: int
    cost_a_game: float


class Luck(NamedTuple):
    """What the cards were worth, in wins. `season` is 0 for all of a person's games."""

    wins: float
    games: int
    season: int


@dataclass(frozen=True, slots=True)
class ProgressPage:
    user_id: int
    recent: Loss | None
    # The games before the recent ones.
    earlier: Loss | None
    # Oldest first.
    trend: tuple[Loss, ...]
    habit: CostlyHabit | None
    luck: Luck
    # Wins and losses.
    computers: dict[Level, tuple[int, int]]
    mistakes: int
    unreviewed: int
    shared: bool


class Private(Refused):
    """The page's owner has not shared it here."""


class Progress:
    def __init__(self, db: Database, reviewer: Reviewer) -> None:
        self._db = db
        self._reviewer = reviewer

    async def page(self, user_id: int, reader_id: int, guild_id: int, season: int) -> ProgressPage:
        """Skill is judged from games anywhere, and luck from a server's season: by default, this one."""
        db = self._db
        shared = await progress.is_shared(db, user_id, guild_id)
        if reader_id != user_id and not shared:
            raise Private("That progress page is private. Only its owner can share it.")
        season = (season or await results.season(db, guild_id)) if guild_id else 0
        waiting, _ = await progress.unreviewed(db, user_id)
        first = not await progress.latest_reviews(db, user_id, 1)
        waiting = await self._reviewer.catch_up(user_id, wait=first or waiting <= _WORTH_WAITING)
        reviews = await progress.latest_reviews(db, user_id, CHART_GAMES)
        recent, earlier = reviews[:RECENT_GAMES], reviews[RECENT_GAMES : 2 * RECENT_GAMES]
        records = {
            row["level"]: (row["wins"], row["losses"])
            for row in await progress.against_computers(db, user_id)
        }
        return ProgressPage(
            user_id=user_id,
            recent=_loss(recent) if recent else None,
            earlier=_loss(earlier) if len(earlier) >= RECENT_GAMES // 4 else None,
            trend=_trend(reviews),
            habit=_costliest(recent),
            luck=Luck(*await progress.luck(db, user_id, guild_id, season), season),
            computers={level: records[level] for level in Level if level in records},
            mistakes=await practice.count_mistakes(db, user_id),
            unreviewed=waiting,
            shared=shared,
        )

    async def share(self, user_id: int, guild_id: int, shared: bool) -> None:
        await self._db.write(partial(progress.set_shared, user_id=user_id, guild_id=guild_id, shared=shared))


def _loss(reviews: Sequence[Row]) -> Loss:
    def each(loss: str, decisions: str) -> float:
        return float(sum(row[loss] for row in reviews) / max(sum(row[decisions] for row in reviews), 1))

    return Loss(
        each("discard_loss", "discards"), each("play_loss", "plays"), len(reviews), reviews[0]["ended_at"]
    )


def _trend(reviews: Sequence[Row]) -> tuple[Loss, ...]:
    """The games in runs of nearly equal length, a point for each run."""
    count, points = len(reviews), min(len(reviews), CHART_POINTS)
    return tuple(
        _loss(reviews[n * count // points : (n + 1) * count // points]) for n in reversed(range(points))
    )


def _costliest(reviews: Sequence[Row]) -> CostlyHabit | None:
    totals: dict[str, tuple[int, float]] = {}
    for row in reviews:
        for habit, (times, cost) in json.loads(row["habits"]).items():
            before = totals.get(habit, (0, 0.0))
            totals[habit] = (before[0] + times, before[1] + cost)
    # Once is not a habit.
    repeated = [
        CostlyHabit(Habit(habit), n, cost / len(reviews)) for habit, (n, cost) in totals.items() if n > 1
    ]
    return max(repeated, key=lambda found: found.cost_a_game, default=None)
